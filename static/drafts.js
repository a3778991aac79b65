// Rounds that this phone holds and the server does not: half entered, or waiting to be sent.
// A draft's key is kind:game:slot. Where storage is refused, it lasts as long as the page.

const PREFIX = "round:";
const unstored = new Map();

function stored() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => JSON.parse(localStorage[key]));
  } catch {
    return [];
  }
}

export function all() {
  const drafts = [...unstored.values(), ...stored().filter((draft) => !unstored.has(draft.key))];
  return drafts.filter((draft) => draft.book === document.body.dataset.book);
}

export const find = (key) => all().find((draft) => draft.key === key);

export function keep(draft) {
  try {
    localStorage[PREFIX + draft.key] = JSON.stringify(draft);
    unstored.delete(draft.key);
  } catch {
    unstored.set(draft.key, draft);
  }
}

export function drop(key) {
  unstored.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {}
}

export const asForm = (draft) => new URLSearchParams({ ...draft.values, ...draft.basis });
