/** Keeps the code to paste, and a preview of it, in step with the choices above them. */
import { find, html, setText } from "../js/ui/dom.js";
import { pgettext } from "../js/ui/language.js";

const box = find("[data-snippet]");
const details = /** @type {HTMLDetailsElement} */ (box.closest("details"));
const code = /** @type {HTMLInputElement} */ (find("#link", box));
const theme = /** @type {HTMLSelectElement} */ (find("#embed-theme"));
const rows = /** @type {HTMLSelectElement} */ (find("#embed-rows"));

function show() {
  if (!details.open) return;
  const src = `${box.dataset.snippet}?theme=${theme.value}&limit=${rows.value}`;
  const height = rows.selectedOptions[0].dataset.height ?? "";
  code.value = code.defaultValue
    .replace(/ src="[^"]*"/, ` src="${src.replace("&", "&amp;")}"`)
    .replace(/ height="\d+"/, ` height="${height}"`);
  setText(find("[data-copied]", box), "");
  // A new frame each time, because changing one's address would add a step for the Back button.
  const frame = html("iframe", { src, height, title: pgettext("noun", "Preview") });
  find("[data-part=preview]", box).replaceChildren(frame);
}

box.addEventListener("change", show);
details.addEventListener("toggle", show);
find("[data-part=choices]", box).hidden = false;
show();
