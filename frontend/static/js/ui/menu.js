/** The phone's menu opens and closes without this. Here it also gives way, as menus do. */

import { find } from "./dom.js";

const toggle = /** @type {HTMLDetailsElement} */ (find(".site-menu-switch"));
const button = find("summary", toggle);
const menu = find("#site-menu");

function showState() {
  button.setAttribute("aria-expanded", `${toggle.open}`);
}

/** @param {Event} event */
function closeIfElsewhere(event) {
  const path = event.composedPath();
  if (!path.includes(toggle) && !path.includes(menu)) toggle.open = false;
}

showState();
toggle.addEventListener("toggle", showState);
document.addEventListener("pointerdown", closeIfElsewhere);
document.addEventListener("focusin", closeIfElsewhere);
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !toggle.open) return;
  toggle.open = false;
  button.focus();
});
// Otherwise Back would return to a page that the menu still covers.
addEventListener("pagehide", () => {
  toggle.open = false;
});
