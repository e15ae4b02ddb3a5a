import { find, setText } from "../js/ui/dom.js";

/** @typedef {"plain" | "hint" | "good" | "bad"} Tone */

/** @param {string} name */
export function part(name) {
  return find(`[data-part="${name}"]`);
}

/**
 * Puts words in the coach's box, which a screen reader reads out.
 * @param {Tone} tone
 * @param {string} title
 * @param {string} text
 */
export function say(tone, title, text) {
  part("coach").dataset.tone = tone;
  setText(part("coach-title"), title);
  setText(part("coach-text"), text);
}
