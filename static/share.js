// Share or copy some text. Plain HTTP has no share sheet and no clipboard API.

addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-share]");
  if (!button) return;
  const source = document.getElementById(button.dataset.share);
  const text = source.textContent;
  if (navigator.share) {
    const failure = await navigator.share({ text }).catch((error) => error);
    if (!failure || failure.name === "AbortError") return;
  }
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.className = "unseen";
  button.after(box);
  box.select();
  box.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  box.remove();
  button.focus();
  if (copied) return (button.textContent = button.dataset.done);
  source.closest("details")?.setAttribute("open", "");
  getSelection().selectAllChildren(source);
  source.select?.();
});
