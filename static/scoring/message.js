// Sentences with gaps. The server translates the text in each call before it sends the script.

/** @type {(text: string, values?: Record<string, Value>) => Message} */
export const say = (text, values = {}) => ({ text, values });

/** @type {(one: string, many: string, num: number, values?: Record<string, Value>) => Message} */
export const sayN = (text, plural, num, values = {}) => ({
  text,
  plural,
  number: num,
  values: { num, ...values },
});

/**
 * A sentence whose verb agrees with a side: "Anna has", "Anna & Carla have".
 * @type {(player: string, team: string, values: Record<string, Value>) => Message}
 */
export const sayOf = (text, plural, values) => ({ text, plural, values });

/** @param {number} side to be shown as its players' names */
export const Side = (side) => ({ side });

/** @param {string} word a row's name, to be shown as the word that the preset uses for it */
export const Word = (word) => ({ word });

/** @type {(message: Message, field: string, unfinished?: boolean) => Problem} */
export const problemAt = (message, field, unfinished = false) => ({ message, field, unfinished });
