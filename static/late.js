// A draft whose round is no longer the next one is compared with it, never carried over.
import * as drafts from "./drafts.js";
import { $, announce, ask } from "./page.js";

const asked = new WeakMap();

// Call only on a page that is known to be up to date.
export async function settleLateDrafts() {
  const box = $("#late");
  const form = $("form.round");
  const { version } = document.body.dataset;
  if (!box || asked.get(box) === version) return;
  let html = "";
  for (const draft of drafts.all()) {
    const ours = draft.key.startsWith(`new:${box.dataset.game}:`);
    if (!ours || draft.waiting || draft.key === form?.dataset.key) continue;
    if (form && +draft.basis.slot > +form.elements.slot.value && !drafts.find(form.dataset.key)) {
      announce("adopt", draft.key); // a round was removed: this is still the next one
      continue;
    }
    if (document.hidden) return;
    const answer = JSON.parse((await ask(`${box.dataset.compare}?${drafts.asForm(draft)}`)).text);
    if (answer.settled) drafts.drop(draft.key);
    if (!answer.settled) html += answer.html;
    else $(".dock")?.insertAdjacentHTML("afterbegin", answer.html);
  }
  box.innerHTML = html;
  asked.set(box, version);
}

addEventListener("click", ({ target }) => {
  const { discard, adopt } = target.closest("[data-discard], [data-adopt]")?.dataset ?? {};
  if (discard) drafts.drop(discard);
  if (adopt) announce("adopt", adopt);
  if (discard || adopt) target.closest(".late")?.remove();
});
