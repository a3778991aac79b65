// Numbers as people type them.

/**
 * Digits and nothing else, in any script, as Python takes them: "٢٣" is 23.
 * @param {string} text
 */
export function wholeNumber(text) {
  const digits = text.trim();
  if (!/^\p{Nd}{1,9}$/u.test(digits)) return null;
  return Number(digits.replace(/[^0-9]/gu, (digit) => `${digitValue(digit)}`));
}

/**
 * Unicode has each script's digits in a row, from 0 to 9.
 * @param {string} digit
 */
function digitValue(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero -= 1;
  return (code - zero) % 10;
}
