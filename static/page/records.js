// Runs on the pages of the record book, which the server draws.

import { ask } from "../book/sync.js";
import { guardLinks } from "./links.js";
import { shareText } from "./share.js";
import { guardTaps } from "./taps.js";

const { home } = document.body.dataset;
const away = /** @type {HTMLElement} */ (document.getElementById("away"));

async function reachable() {
  const answer = await ask(`${home}sync`);
  away.hidden = !!answer;
  if (!answer) setTimeout(reachable, 1000);
  return !!answer;
}

for (const link of document.querySelectorAll("a")) {
  if (link.dataset.table) link.href = `${home}table#${link.dataset.table}`;
}
for (const button of document.querySelectorAll("button")) {
  const source = document.getElementById(button.dataset.share ?? "");
  button.hidden &&= !source;
  if (!source) continue;
  button.onclick = async () => {
    if (await shareText(source.textContent ?? "")) button.textContent = button.dataset.done ?? "";
  };
}
guardTaps();
guardLinks(reachable, () => away.scrollIntoView({ block: "nearest" }));
// biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store API
document.cookie = `utc-offset=${-new Date().getTimezoneOffset()};path=/;samesite=lax`;
