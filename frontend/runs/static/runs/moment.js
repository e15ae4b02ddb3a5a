/** Plays the celebration of `runs/_moment.html`, once for each key on a device. */

import { find, prefersStillness } from "../js/ui/dom.js";
import { recall, remember } from "../js/ui/storage.js";
import { CELEBRATIONS, Stage } from "./celebrations.js";
import { playTune } from "./feedback.js";

const KEPT_KEYS = 500;

const root = find("[data-moment]");
const { moment = "", key = "" } = root.dataset;

/** Notes the key, and returns whether it was new. */
function claimKey() {
  /** @type {string[]} */
  const seen = recall("localStorage", "moments") ?? [];
  if (seen.includes(key)) return false;
  remember("localStorage", "moments", [key, ...seen].slice(0, KEPT_KEYS));
  return true;
}

function celebrate() {
  // A tab that was opened in the background keeps its moment until it is looked at.
  if (document.hidden)
    return document.addEventListener("visibilitychange", celebrate, { once: true });
  if (!(moment in CELEBRATIONS)) throw new Error(`There is no moment "${moment}"`);
  if (!claimKey()) return;
  const { tune, centre, perform } = CELEBRATIONS[moment];
  root.parentElement?.classList.add("has-moment");
  root.hidden = false;
  playTune(tune);
  if (prefersStillness()) return;
  const stage = new Stage(root, centre);
  perform(stage);
  // Going back may restore this very page, which would carry on from where it was.
  addEventListener("pagehide", () => stage.finish());
}

celebrate();
