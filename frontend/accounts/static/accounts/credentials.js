/** Help with forms that take a password. They all work without it. */

import { html, setText } from "../js/ui/dom.js";
import { gettext, pgettext } from "../js/ui/language.js";

/**
 * A password is typed only once, so its owner must be able to check it.
 * @param {HTMLInputElement} input
 */
function offerToShow(input) {
  const verb = html("span", { "aria-hidden": "true" });
  const name = html("span", { class: "visually-hidden" });
  const button = html("button", { type: "button", class: "button button--quiet" }, verb, name);
  const row = html("div", { class: "password" });
  const hadFocus = document.activeElement === input;
  input.replaceWith(row);
  row.append(input, button);
  if (hadFocus) input.focus();

  const show = (/** @type {boolean} */ shown) => {
    input.type = shown ? "text" : "password";
    // Translators: a small button inside the field. Keep it short.
    setText(verb, shown ? pgettext("password", "Hide") : pgettext("password", "Show"));
    setText(name, shown ? gettext("Hide password") : gettext("Show password"));
  };
  show(false);
  button.addEventListener("click", () => show(input.type === "password"));
  // Browsers remember what was sent from a text field.
  input.form?.addEventListener("submit", () => show(false));
}

for (const input of document.querySelectorAll("input")) {
  if (input.type === "password") offerToShow(input);
}
