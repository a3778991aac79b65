// Filling a template from plain data, in place, so that focus and a finger keep their elements.
// Each of these attributes names a key of the data:
//
//   :if      the element only for a true value      :each    the element once for each item
//   :text    its text                               :screen  as :if, for the screen of that name
//   :do      its click                              :typed   its input, with the text
//   :value   an input's text                        :--xyz   the custom property --xyz
//   .xyz     the class xyz, for a true value        :xyz     any other attribute, xyz
//
// Inside :if, :screen and :each, an object's own keys are added to the data. Any other item is `it`.

/** @typedef {(scope: Scope) => void} Update */

/** @type {Record<string, (scope: Scope, key: string) => unknown[]>} an element is shown for each */
const ITEMS = {
  ":if": (scope, key) => onceIfTrue(valueIn(scope, key)),
  ":screen": (scope, name) => onceIfTrue(scope[`${name}Screen`]),
  ":each": valueIn,
};

/** @type {(element: HTMLElement) => Update} */
export function bind(element) {
  const repeater = Object.keys(ITEMS).find((attribute) => element.hasAttribute(attribute));
  if (repeater) return repeated(element, repeater);
  const children = [...element.children].map((child) => bind(/** @type {HTMLElement} */ (child)));
  const bindings = element.getAttributeNames().filter((name) => /^[:.]/.test(name));
  const updates = [...children, ...bindings.map((binding) => bindAttribute(element, binding))];
  return (scope) => {
    for (const update of updates) update(scope);
  };
}

/** @param {unknown} value */
const onceIfTrue = (value) => (value ? [value] : []);

/**
 * A key that the screen does not supply is a fault in it, and fails the tests.
 * @type {(scope: Scope, key: string) => any}
 */
function valueIn(scope, key) {
  if (!(key in scope)) reportError(new Error(`The screen does not supply "${key}".`));
  return scope[key];
}

/** @type {(model: HTMLElement, attribute: string) => Update} */
function repeated(model, attribute) {
  const key = model.getAttribute(attribute) ?? "";
  const end = new Comment();
  /** @type {{ element: HTMLElement, update: Update }[]} */
  const made = [];
  model.removeAttribute(attribute);
  model.replaceWith(end);
  return (scope) => {
    const items = ITEMS[attribute](scope, key);
    for (const { element } of made.slice(items.length)) element.remove();
    for (const [place, item] of items.entries()) {
      if (!made[place]) {
        const element = document.importNode(model, true);
        made.push({ element, update: bind(element) });
      }
      const { element, update } = made[place];
      update(Object.assign(Object.create(scope), typeof item === "object" ? item : { it: item }));
      if (!element.parentNode) end.before(element);
    }
  };
}

/** @type {(element: HTMLElement, binding: string) => Update} */
function bindAttribute(element, binding) {
  const key = element.getAttribute(binding) ?? "";
  element.removeAttribute(binding);
  /** @type {unknown} */
  let shown = Symbol("nothing yet");
  return (scope) => {
    const value = valueIn(scope, key);
    // Typing changes a box behind our back, so its text is compared each time.
    if (value !== shown || binding === ":value") show(element, binding, value);
    shown = value;
  };
}

/** @type {(element: HTMLElement, binding: string, value: any) => void} */
function show(element, binding, value) {
  const name = binding.slice(1);
  const input = /** @type {HTMLInputElement} */ (element);
  if (binding[0] === ".") element.classList.toggle(name, !!value);
  else if (name === "text") element.textContent = value ?? "";
  else if (name === "do") element.onclick = () => void value();
  else if (name === "typed") element.oninput = () => value(input.value);
  else if (name === "value") showInBox(input, value);
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/**
 * Setting the same text again would move the caret.
 * @type {(input: HTMLInputElement, text: string) => void}
 */
function showInBox(input, text) {
  if (input.value !== text) input.value = text;
}
