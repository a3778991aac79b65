// Handing over text or a file. Plain HTTP has no share sheet and no clipboard API.

/**
 * Resolves to whether the text was copied rather than shared.
 * @param {string} text
 */
export async function shareText(text) {
  if (await shared({ text })) return false;
  const [box, focused] = [document.createElement("textarea"), document.activeElement];
  Object.assign(box, { value: text, readOnly: true, className: "unseen" });
  document.body.append(box);
  box.select();
  box.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/** @type {Device["shareFile"]} */
export async function shareFile(file) {
  // Android's Chrome offers to share a JSON file, and then refuses.
  const outcome = navigator.canShare?.({ files: [file] }) && (await shared({ files: [file] }));
  if (outcome) return outcome === "shared";
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  return true;
}

/** @param {ShareData} data */
async function shared(data) {
  if (!navigator.share) return undefined;
  const failure = await navigator.share(data).catch((error) => error);
  if (!failure) return "shared";
  return failure.name === "AbortError" ? "cancelled" : undefined;
}
