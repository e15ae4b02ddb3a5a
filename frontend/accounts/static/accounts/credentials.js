/** Help with forms that take a password. They all work without it. */

import { html, setText } from "../js/ui/dom.js";

/**
 * A password is typed only once, so its owner must be able to check it.
 * @param {HTMLInputElement} input
 */
function offerToShow(input) {
  const verb = html("span", {}, "Show");
  const noun = html("span", { class: "visually-hidden" }, " password");
  const button = html("button", { type: "button", class: "button button--quiet" }, verb, noun);
  const row = html("div", { class: "password" });
  const hadFocus = document.activeElement === input;
  input.replaceWith(row);
  row.append(input, button);
  if (hadFocus) input.focus();

  const show = (/** @type {boolean} */ shown) => {
    input.type = shown ? "text" : "password";
    setText(verb, shown ? "Hide" : "Show");
  };
  button.addEventListener("click", () => show(input.type === "password"));
  // Browsers remember what was sent from a text field.
  input.form?.addEventListener("submit", () => show(false));
}

for (const input of document.querySelectorAll("input")) {
  if (input.type === "password") offerToShow(input);
}
