// Sends saved drafts until the server has answered. Their one-time ids make repeats harmless.
import * as drafts from "./drafts.js";
import { $, announce, ask, parse, show } from "./page.js";

export let sending = false;
let freshToken;

export async function deliver() {
  if (sending) return;
  sending = true;
  try {
    for (const draft of drafts.all()) {
      if (draft.waiting && !document.hidden) await send(draft);
    }
  } finally {
    sending = false;
    const elsewhere = (draft) => draft.waiting && draft.key !== $("form.round")?.dataset.key;
    $("#unsent").hidden = !drafts.all().some(elsewhere);
  }
}

async function send(draft) {
  const { home, book } = document.body.dataset;
  const body = drafts.asForm(draft);
  body.set("csrf_token", freshToken ?? $("[name=csrf_token]").value);
  body.set("waited", Math.round((Date.now() - draft.waiting) / 1000));
  const reply = await ask(home + draft.path, { method: "POST", body }, 6).catch(() => null);
  const page = parse(reply?.text ?? "");
  const status = page.body.dataset.book === book ? reply.status : 0;
  const now = drafts.find(draft.key);
  if (status && (!now || `${drafts.asForm(now)}` !== `${drafts.asForm(draft)}`)) {
    return; // edited or settled meanwhile: the answer is about numbers that are gone
  }
  if (status === 200) {
    drafts.drop(draft.key);
    const form = $("form.round");
    if (form?.dataset.key === draft.key) {
      show(page, reply.url);
      $("#notice")?.focus({ preventScroll: true });
    }
  } else if ([404, 409, 413, 422].includes(status)) {
    const sides = $(".round [name=sides]", page)?.value ?? draft.basis.sides; // told once is enough
    drafts.keep({ ...draft, basis: { ...draft.basis, sides }, waiting: false });
    show(page, reply.url);
    $(".problems")?.focus();
  } else {
    if (status === 400) freshToken = $("[name=csrf_token]", page).value;
    announce("unsent", status ? $(".problems", page)?.textContent.trim() : "");
  }
}
