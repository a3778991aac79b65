// Numbers as people type them.

/** Digits and nothing else. @param {string} text */
export const wholeNumber = (text) => (/^\d{1,9}$/.test(text.trim()) ? +text : null);
