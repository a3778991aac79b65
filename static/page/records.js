// Runs on the pages of the record book, which the server draws.
import { guardLinks } from "./links.js";
import { shareText } from "./share.js";
import { guardTaps } from "./taps.js";

const { home } = document.body.dataset;

for (const link of document.querySelectorAll("a")) {
  if (link.dataset.table) link.href = `${home}table#${link.dataset.table}`;
}
for (const button of document.querySelectorAll("button")) {
  const source = document.getElementById(button.dataset.share ?? "");
  if (!source) continue;
  button.hidden = false;
  button.onclick = async () => {
    if (await shareText(source.textContent ?? "")) button.textContent = button.dataset.done ?? "";
  };
}
guardTaps();
guardLinks(`${home}sync`);
// biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store API
document.cookie = `utc-offset=${-new Date().getTimezoneOffset()};path=/;samesite=lax`;
