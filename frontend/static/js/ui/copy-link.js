import { find, setText } from "./dom.js";
import { gettext } from "./language.js";

const button = find("[data-copy]");
const link = /** @type {HTMLInputElement} */ (find("#link"));

async function copy() {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    setText(find("[data-copied]"), gettext("Copied."));
  } catch {
    // Plain HTTP has no clipboard API.
    setText(find("[data-copied]"), gettext("It is selected, ready to copy."));
  }
}

button.addEventListener("click", copy);
button.hidden = false;
