/** What the games' views have in common. */

import { prefersStillness, svg } from "../ui/dom.js";

/** Animations begin this far in, so that the first frame after a tap already shows movement. */
export const HEAD_START_MS = 16;

/**
 * A rectangle that can be tapped, focused and pressed by a screen reader.
 * @param {string} spot
 * @param {string} label
 * @param {{x: number, y: number, width: number, height: number}} box
 */
export function spotButton(spot, label, box) {
  return svg("rect", {
    ...box,
    rx: 12,
    class: "board__spot",
    role: "button",
    tabindex: 0,
    "data-spot": spot,
    "aria-label": label,
  });
}

/**
 * Shakes an element briefly, to show that a move was refused.
 * @param {Element} element
 */
export function shake(element) {
  flourish(element, { translate: ["-5px", "5px", "-3px", "2px", "0px"] }, 220);
}

/**
 * An animation that nothing depends on, and that reduced motion leaves out.
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} frames
 * @param {number} duration
 */
export function flourish(element, frames, duration, delay = 0) {
  if (!prefersStillness()) element.animate(frames, { duration, delay });
}
