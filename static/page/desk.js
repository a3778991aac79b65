// Runs on the pages of the desk, which the server draws.
import { callServer } from "../book/call.js";
import { enterBy, noteDeleting, ONCE_FORGOTTEN, rememberLink } from "./door.js";
import { handOver, isIphonesIcon } from "./files.js";
import { guardLinks, tell } from "./links.js";
import { shareText } from "./share.js";
import { guardTaps } from "./taps.js";

const { home = "", scorebook = "", demo } = document.body.dataset;

for (const link of document.querySelectorAll("a")) {
  if (link.dataset.table) link.href = `${home}table#${link.dataset.table}`;
}
for (const button of document.querySelectorAll("button")) {
  const source = document.getElementById(button.dataset.share ?? "");
  if (!source) continue;
  button.hidden = false;
  button.onclick = async () => {
    const outcome = await shareText(source.textContent ?? "");
    if (outcome === "copied") button.textContent = button.dataset.done ?? "";
  };
}

/** An invitation that is left open must not go on showing a link that has been replaced. */
async function watchInvitation() {
  const reply = document.hidden ? undefined : await callServer(`${home}sync`, {});
  if (reply?.link) location.replace(`${reply.link}invite`);
  else if (reply?.scorekeeper === 404) location.reload();
  else setTimeout(watchInvitation, 1000);
}

/**
 * A file from the computer, for a browser that cannot download it. An error is shown as its page.
 * @param {string} href
 */
async function fetchAndHandOver(href) {
  const reply = await fetch(href);
  const name = reply.headers.get("Content-Disposition")?.split('"')[1];
  if (!name) return location.assign(href);
  const content = await reply.blob();
  await handOver(new File([content], name, { type: content.type }));
}

if (document.querySelector(".qr")) watchInvitation();
if (!demo && enterBy(scorebook, home, () => location.replace(ONCE_FORGOTTEN))) {
  rememberLink(scorebook, home);
}
document.getElementById("delete")?.addEventListener("submit", () => {
  if (document.querySelector("#sure:checked")) noteDeleting(scorebook);
});
guardTaps();
guardLinks(`${home}sync`, (link) => {
  if (isIphonesIcon && "file" in link.dataset) fetchAndHandOver(link.href).catch(() => tell());
  else location.assign(link.href);
});
