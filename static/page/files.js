// The one way of handing over a file: a backup, a picture or an export.
import { copyText, shared } from "./share.js";

/** It may save nothing from a download, and it has a share sheet only under HTTPS. */
export const isIphonesIcon = !!Reflect.get(navigator, "standalone");

/** @type {Device["handOver"]} */
export async function handOver(file) {
  // Android's Chrome offers to share a JSON file, and then refuses.
  const outcome = navigator.canShare?.({ files: [file] }) && (await shared({ files: [file] }));
  if (outcome) return outcome;
  const href = URL.createObjectURL(file);
  if (isIphonesIcon) await showInstead(file, href);
  else Object.assign(document.createElement("a"), { href, download: file.name }).click();
  return isIphonesIcon ? "shown" : "saved";
}

/**
 * Nothing says whether what was copied is ever pasted, so this does not count as saving it.
 * @type {(file: File, href: string) => Promise<void>}
 */
async function showInstead(file, href) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("no-file"));
  const image = /** @type {HTMLImageElement} */ (dialog.querySelector("img"));
  const [copy, close] = dialog.querySelectorAll("button");
  const isPicture = file.type.startsWith("image/");
  const text = isPicture ? "" : await file.text();
  if (isPicture) image.src = href;
  dialog.className = isPicture ? "picture" : "text";
  copy.onclick = () => dialog.classList.toggle("copied", copyText(text));
  close.onclick = () => dialog.close();
  addEventListener("popstate", () => dialog.close(), { once: true });
  if (!dialog.open) dialog.showModal();
}
