// Keeping the screen awake while a score is on it, where the browser allows that.

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/**
 * Called with each redraw and tap. A browser lets go when the page is hidden, and Safari refuses until
 * there has been a tap; either way the next call asks again.
 * @param {boolean} wanted
 */
export function stayAwake(wanted) {
  if (!wanted) lock?.then((held) => held?.release());
  else if (!document.hidden) lock ??= navigator.wakeLock?.request().then(watch, forget);
}

/** @param {WakeLockSentinel} held */
function watch(held) {
  held.addEventListener("release", forget);
  return held;
}

function forget() {
  lock = undefined;
  return undefined;
}
