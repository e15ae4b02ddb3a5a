/** Moves a scanned card's code from the address into the form, which still waits for a tap. */

import { find, setText } from "../js/ui/dom.js";
import { gettext } from "../js/ui/language.js";

const input = /** @type {HTMLInputElement} */ (find("[name=card_password]"));

function takeCode() {
  const code = /^#([0-9A-Z]{4})([0-9A-Z]{4})([0-9A-Z]{4})/.exec(location.hash);
  if (!code) return;
  input.value = code.slice(1).join("-");
  history.replaceState(null, "", location.pathname + location.search);
  const prompt = document.querySelector("[data-prompt]");
  if (prompt instanceof HTMLElement) setText(prompt, gettext("Your card is read. Tap Sign in."));
}

takeCode();
addEventListener("hashchange", takeCode);
// The next pupil at this computer must not find the code by going back.
addEventListener("pagehide", () => {
  input.value = "";
});
