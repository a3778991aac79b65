// Ids: random ones, and those that two phones arrive at separately, so that they make one edit.

/** 96 random bits. Plain HTTP has no `crypto.randomUUID`. */
export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

/**
 * A 64-bit FNV-1a hash, since a page on plain HTTP is given no hash function.
 * @param {string[]} parts
 */
export function derivedId(...parts) {
  let number = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(parts.join(" "))) {
    number = BigInt.asUintN(64, (number ^ BigInt(byte)) * 0x100000001b3n);
  }
  return number.toString(16).padStart(16, "0");
}

/** @param {string} phone its id, whose first letters begin each of its edits */
const signatureOf = (phone) => `${phone.slice(0, 4)}_`;

/** @type {(phone: string, number: number) => string} a phone numbers its edits */
export const newEditId = (phone, number) => `${signatureOf(phone)}${number}_${newId().slice(-4)}`;

/** @type {(phone: string, game: Game) => number} its number, or 0 if the game has none */
export function lastEditBy(phone, { edits }) {
  const own = edits.filter((edit) => edit.startsWith(signatureOf(phone)));
  return Math.max(0, ...own.map((edit) => Number(edit.split("_")[1])));
}
