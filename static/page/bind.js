// Filling a template from plain data, in place, so that focus and a finger keep their elements.
//
//   :if, :each   the element once for a true value, or once for each item; an object adds its keys
//   :text        its text          :html    markup that the server has escaped
//   :do          its click         :typed   its input, with the text
//   :value       an input's text   :--name  a custom property
//   .name        a class           :name    any other attribute

/** @typedef {(scope: Scope) => void} Update */

/**
 * @param {HTMLElement} element
 * @returns {Update}
 */
export function bind(element) {
  const repeat = [":if", ":each"].find((name) => element.hasAttribute(name));
  if (repeat) return repeated(element, repeat);
  const updates = [...element.children].map((child) => bind(/** @type {HTMLElement} */ (child)));
  for (const { name, value: key } of [...element.attributes]) {
    if (!/^[:.]/.test(name)) continue;
    element.removeAttribute(name);
    const set = setter(element, name);
    let last = /** @type {unknown} */ (set);
    updates.push((scope) => {
      if (last !== scope[key] || name === ":value") set(scope[key]);
      last = scope[key];
    });
  }
  return (scope) => {
    for (const update of updates) update(scope);
  };
}

/**
 * @param {HTMLElement} model
 * @param {string} attribute
 * @returns {Update}
 */
function repeated(model, attribute) {
  const [key, end] = [model.getAttribute(attribute) ?? "", new Comment()];
  /** @type {{ element: HTMLElement, update: Update }[]} */
  const copies = [];
  model.removeAttribute(attribute);
  model.replaceWith(end);
  return (scope) => {
    const items = [scope[key] || []].flat();
    for (const { element } of copies.slice(items.length)) element.remove();
    for (const [index, item] of items.entries()) {
      if (!copies[index]) {
        const element = document.importNode(model, true);
        copies.push({ element, update: bind(element) });
      }
      const { element, update } = copies[index];
      update(Object.assign(Object.create(scope), typeof item === "object" ? item : { it: item }));
      if (!element.parentNode) end.before(element);
    }
  };
}

/**
 * @param {HTMLElement} element
 * @param {string} binding
 * @returns {(value: any) => void}
 */
function setter(element, binding) {
  const [name, input] = [binding.slice(1), /** @type {HTMLInputElement} */ (element)];
  return (value) => {
    if (binding[0] === ".") element.classList.toggle(name, !!value);
    else if (name === "text") element.textContent = value ?? "";
    else if (name === "html") element.innerHTML = value ?? "";
    else if (name === "do") element.onclick = value ? () => void value() : null;
    else if (name === "typed") element.oninput = () => value(input.value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "value") {
      if (input.value !== value) input.value = value;
    } else if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
  };
}
