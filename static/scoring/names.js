// Players' names: what is kept of the typing, and when two are the same person.

export const LONGEST_NAME = 30;

// Control codes, lone surrogates, zero-width spaces and marks that reorder the text around them.
const UNWANTED = /[\p{Cc}\p{Cs}\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu;

/** The name as it will be shown; empty if nothing in it can be seen. @param {string} text */
export function tidy(text) {
  const words = text.split(/\p{White_Space}/u).map((word) => word.replace(UNWANTED, ""));
  const name = words.filter(Boolean).join(" ").normalize("NFC");
  return fold(name) && name;
}

/** Equal for " anna" and "Anna", but not for "Nicolo" and "Nicolò". @param {string} name */
export const fold = (name) =>
  name
    .replace(/\p{Cf}|\ufe0f/gu, "")
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replaceAll("ς", "σ")
    .trim();

/** As `fold`, and equal for D'Amico and D’Amico, as an iPhone types it. @param {string} name */
const loosely = (name) => fold(name.replace(/[‘’ʼ´′\x60]/g, "'"));

/** @type {(players: Player[], name: string) => Player | undefined} Whom a typed name means. */
export const playerCalled = (players, name) =>
  [fold, loosely].flatMap((key) => players.filter((one) => key(one.name) === key(name)))[0];

/** @type {(one: Player, other: Player) => boolean} A phone's id for a name may not be the first. */
export const samePlayer = (one, other) =>
  one.id === other.id || fold(one.name) === fold(other.name);

/**
 * A name cut to about `room` letters, in the first way that no other name shares.
 * @type {(name: string, everyone: string[], room: number) => string}
 */
export function toldApart(name, everyone, room) {
  /** @type {(letters: string[]) => string} */
  const cut = (all) => (all.length > room ? `${all.slice(0, room - 1).join("")}…` : all.join(""));
  const letters = [...name];
  const others = everyone.filter((other) => other !== name);
  const shared = Math.max(0, ...others.map((o) => letters.findIndex((c, at) => c !== [...o][at])));
  /** @type {((letters: string[]) => string)[]} */
  const ways = [
    (all) => cut([...all.join("").split(" ")[0]]),
    cut,
    (all) => cut(all.includes(" ") ? [all[0], ".", ...all.slice(all.lastIndexOf(" "))] : all),
    (all) => `${all[0]}…${all.slice(2 - room).join("")}`,
    (all) => `${all[0]}…${all.slice(Math.max(1, shared - 1), shared + room - 3).join("")}`,
  ];
  const apart = ways.find((way) => others.every((other) => way([...other]) !== way(letters)));
  return letters.length > room && apart ? apart(letters) : name;
}
