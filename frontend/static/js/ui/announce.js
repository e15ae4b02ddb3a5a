import { defer, html } from "./dom.js";
import { gettext } from "./language.js";

const KEPT_LINES = 4;

// Made at load, because screen readers only watch a region that was there before it changed.
// Styled here, because the admin's pages use it without the site's stylesheets.
const region = html("div", { role: "log", "aria-label": gettext("Announcements") });
region.style.cssText =
  "position:fixed;top:0;width:1px;height:1px;contain:strict;white-space:nowrap;opacity:0";
(document.querySelector("main") ?? document.body).append(region);

/**
 * Says something to screen readers, after whatever was said before it.
 * @param {string} text
 */
export function announce(text) {
  defer(() => {
    region.append(html("p", {}, text));
    if (region.childElementCount > KEPT_LINES) region.firstElementChild?.remove();
  });
}
