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

/** @param {File} file */
export async function shareFile(file) {
  if (navigator.canShare?.({ files: [file] }) && (await shared({ files: [file] }))) return;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
}

/** @param {ShareData} data */
async function shared(data) {
  if (!navigator.share) return false;
  const failure = await navigator.share(data).catch((error) => error);
  return !failure || failure.name === "AbortError";
}
