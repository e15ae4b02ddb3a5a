/**
 * gettext for scripts. A page in any language but English first loads Django's catalogue script
 * for that language alone, which sets the global `django`. The messages must be plain string
 * literals, or they are not found for the catalogues.
 */

/** @typedef {Record<string, string | number>} Values */

/** @type {any} */
const catalogue = Reflect.get(globalThis, "django") ?? {};
const PLACEHOLDER = /%\((\w+)\)s/g;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * @param {string} text
 * @param {Values} values Any that is left out keeps its placeholder, for `withNodes`.
 */
function fill(text, values) {
  return text.replace(PLACEHOLDER, (placeholder, name) => `${values[name] ?? placeholder}`);
}

/**
 * @param {string} message
 * @param {Values} [values]
 */
export function gettext(message, values = {}) {
  return fill(catalogue.gettext?.(message) ?? message, values);
}

/**
 * @param {string} context
 * @param {string} message
 * @param {Values} [values]
 */
export function pgettext(context, message, values = {}) {
  return fill(catalogue.pgettext?.(context, message) ?? message, values);
}

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} count It fills `%(count)s`.
 * @param {Values} [values]
 */
export function ngettext(singular, plural, count, values = {}) {
  const text = catalogue.ngettext?.(singular, plural, count) ?? (count === 1 ? singular : plural);
  return fill(text, { count: formatNumber(count), ...values });
}

/**
 * A translated sentence as children for an element, with a node for each placeholder.
 * @param {string} text
 * @param {Record<string, Node | string>} nodes
 */
export function withNodes(text, nodes) {
  return text.split(PLACEHOLDER).map((part, index) => (index % 2 ? nodes[part] : part));
}

/**
 * A user's text for a plain sentence, fenced so that it cannot reorder the words around it.
 * @param {string} name
 */
export function isolate(name) {
  return document.dir === "rtl" || RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

/** @param {string[]} items */
export function joined(items) {
  return items.join(pgettext("between the items of a list", ", "));
}

/**
 * With the server's separators, so that a live figure looks like the one that it replaces.
 * @param {number} value
 */
export function formatNumber(value, decimals = 0) {
  const [whole, fraction] = value.toFixed(decimals).split(".");
  const { THOUSAND_SEPARATOR = ",", DECIMAL_SEPARATOR = "." } = catalogue.formats ?? {};
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, THOUSAND_SEPARATOR);
  return fraction ? grouped + DECIMAL_SEPARATOR + fraction : grouped;
}
