// Players' names: what is kept of the typing, and when two are the same person.

export const LONGEST_NAME = 30;

// Control codes, lone surrogates, zero-width spaces and marks that reorder the text around them.
const UNWANTED = /[\p{Cc}\p{Cs}\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu;

/**
 * The name as it will be shown; empty if nothing in it can be seen.
 * @param {string} text
 */
export function tidy(text) {
  const words = text.split(/\p{White_Space}/u).map((word) => word.replace(UNWANTED, ""));
  const name = words.filter(Boolean).join(" ").normalize("NFC");
  return fold(name) && name;
}

/**
 * Equal for " anna" and "Anna", but not for "Nicolo" and "Nicolò".
 * @param {string} name
 */
export const fold = (name) =>
  name
    .replace(/\p{Cf}|\ufe0f/gu, "")
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replaceAll("ς", "σ")
    .trim();

/**
 * As `fold`, and equal for D'Amico and D’Amico, as an iPhone types it.
 * @param {string} name
 */
export const loosely = (name) => fold(name.replace(/[‘’ʼ´′\x60]/g, "'"));

/**
 * Whom a typed name means.
 * @type {(players: Player[], name: string) => Player | undefined}
 */
export const playerCalled = (players, name) =>
  players.find((player) => fold(player.name) === fold(name)) ??
  players.find((player) => loosely(player.name) === loosely(name));

/**
 * A name cut to about `room` letters, in the first way that no other name shares.
 * @type {(name: string, everyone: string[], room: number) => string}
 */
export function toldApart(name, everyone, room) {
  const letters = [...name];
  if (letters.length <= room) return name;
  const others = everyone.filter((other) => other !== name).map((other) => [...other]);
  const sharedStarts = others.map((other) => letters.findIndex((one, at) => one !== other[at]));
  const ways = waysToShorten(room, Math.max(0, ...sharedStarts));
  const way = ways.find((shorten) => others.every((other) => shorten(other) !== shorten(letters)));
  return way ? way(letters) : name;
}

/**
 * @param {number} room
 * @param {number} shared how many of its first letters the name shares with another
 * @returns {((letters: string[]) => string)[]} the most natural first
 */
function waysToShorten(room, shared) {
  /** @param {string[]} letters */
  const start = (letters) =>
    letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : letters.join("");
  /** @param {string[]} letters */
  const firstWord = (letters) => start([...letters.join("").split(" ")[0]]);
  /** @param {string[]} letters */
  function initialAndLastWord(letters) {
    const space = letters.lastIndexOf(" ");
    return start(space < 0 ? letters : [letters[0], ".", ...letters.slice(space)]);
  }
  /** @param {string[]} letters */
  const initialAndEnd = (letters) => `${letters[0]}…${letters.slice(2 - room).join("")}`;
  /** @param {string[]} letters */
  const initialAndDifference = (letters) =>
    `${letters[0]}…${letters.slice(Math.max(1, shared - 1), shared + room - 3).join("")}`;
  return [firstWord, start, initialAndLastWord, initialAndEnd, initialAndDifference];
}
