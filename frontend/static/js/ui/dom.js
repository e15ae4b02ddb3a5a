/** Small helpers for finding and building elements. Text is only ever added as text. */

/** @typedef {Record<string, string | number>} Attributes */

/**
 * The element that a page's template promises to have.
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {HTMLElement}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/**
 * The value that a template wrote with `json_script`.
 * @param {string} id
 * @returns {any}
 */
export function readJson(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "");
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = setAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return setAttributes(element, attributes);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    // Setting an equal value would still cost a restyle.
    if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
  return element;
}

/**
 * Leaves equal text alone, which spares a layout and keeps live regions from repeating it.
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== `${text}`) element.textContent = `${text}`;
}

/**
 * Puts off for a moment work that nobody sees, so that it does not hold up the frame that answers a tap.
 * @param {() => void} work
 */
export function defer(work) {
  setTimeout(work, 50);
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function prefersStillness() {
  return reducedMotion.matches;
}
