// Runs on the pages of the desk, which the server draws.
import { callServer } from "../book/sync.js";
import { rememberLink } from "./door.js";
import { guardLinks } from "./links.js";
import { shareText } from "./share.js";
import { guardTaps } from "./taps.js";

const { home = "" } = document.body.dataset;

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

/** An invitation that is left open must not go on showing a link that has been replaced. */
async function watchInvitation() {
  const answer = document.hidden ? undefined : await callServer(`${home}sync`, {});
  if (answer?.link) location.replace(`${answer.link}invite`);
  else if (answer?.scorekeeper === 404) location.reload();
  else setTimeout(watchInvitation, 1000);
}

if (document.querySelector(".qr")) watchInvitation();
rememberLink(home);
guardTaps();
guardLinks(`${home}sync`);
