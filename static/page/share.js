// Handing over text. Plain HTTP has no share sheet and no clipboard API.

/** @type {Device["shareText"]} */
export async function shareText(text) {
  return (await shared({ text })) ?? (copyText(text) ? "copied" : "failed");
}

/** @param {string} text */
export function copyText(text) {
  const [box, focused] = [document.createElement("textarea"), document.activeElement];
  Object.assign(box, { value: text, readOnly: true, className: "unseen" });
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.select();
  box.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/** @param {ShareData} data */
export async function shared(data) {
  if (!navigator.share) return undefined;
  const failure = await navigator.share(data).catch((error) => error);
  if (!failure) return "shared";
  return failure.name === "AbortError" ? "cancelled" : undefined;
}
