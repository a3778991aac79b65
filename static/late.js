// A draft whose round is no longer the next one is compared with it, never carried over.
import * as drafts from "./drafts.js";
import { $, $$, announce, ask } from "./page.js";

const asked = new WeakMap();

// Call only on a page that is known to be up to date.
export async function settleLateDrafts() {
  const box = $("#late");
  const form = $("form.round");
  const { version, home } = document.body.dataset;
  if (!box || asked.get(box) === version) return;
  let html = "";
  for (const draft of drafts.all()) {
    if (!draft.key.startsWith("new:") || draft.waiting || draft.key === form?.dataset.key) continue;
    if (document.hidden) return;
    const here = draft.basis.game === form?.elements.game.value;
    const reply = await ask(
      `${home}${draft.path}/compare?${drafts.asForm(draft)}${here ? "" : "&elsewhere"}`,
    );
    if (reply.status === 404) continue; // its game went with a restored backup
    const answer = JSON.parse(reply.text);
    if (answer.settled) {
      drafts.drop(draft.key);
      if (here) $(".dock")?.insertAdjacentHTML("afterbegin", answer.html);
    } else if (!answer.still_next || (here && drafts.find(form.dataset.key))) html += answer.html;
    else if (here) announce("adopt", draft.key); // the round saved in its place was taken back
  }
  box.innerHTML = html;
  if (drafts.find(form?.dataset.key)) $$("[data-adopt]").forEach((button) => button.remove());
  asked.set(box, version);
}

addEventListener("click", ({ target }) => {
  const { discard, adopt } = target.closest("[data-discard], [data-adopt]")?.dataset ?? {};
  if (discard) drafts.drop(discard);
  if (adopt) announce("adopt", adopt);
  if (discard || adopt) target.closest(".late")?.remove();
});
