// What Python has built in.

/** @param {number} length */
export function range(length, first = 0) {
  const numbers = []; // `Array.from` takes several times as long, which shows in the standings
  for (let index = 0; index < length; index++) numbers.push(first + index);
  return numbers;
}

/** @param {(number | null)[]} numbers */
export const sum = (numbers) => numbers.reduce((/** @type {number} */ all, n) => all + (n ?? 0), 0);

/** @type {<T>(items: T[]) => T[]} */
export const unique = (items) => [...new Set(items)];

/** @type {<T>(items: T[], size: number) => T[][]} */
export function combinations(items, size) {
  if (!size) return [[]];
  return items.flatMap((first, place) =>
    combinations(items.slice(place + 1), size - 1).map((rest) => [first, ...rest]),
  );
}

/** @type {(one: unknown, other: unknown) => boolean} Equal as data, whatever the order of keys. */
export function equal(one, other) {
  if (one === other) return true;
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return false;
  const keys = unique([...Object.keys(one), ...Object.keys(other)]);
  return keys.every((key) => equal(Reflect.get(one, key), Reflect.get(other, key)));
}

/** @type {<T>(record: Record<string, T>, names: string[]) => Record<string, T>} */
export const without = (record, names) =>
  Object.fromEntries(Object.entries(record).filter(([name]) => !names.includes(name)));

/** @type {<K extends object, V>(work: (key: K) => V) => (key: K) => V} */
export function cached(work) {
  const known = new WeakMap();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key);
  };
}
