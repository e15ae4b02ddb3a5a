/** @import { Controls, Press } from "../types.js" */
/** @import { DieView } from "./view.js" */

/** A tap stays within the first distance and a swipe passes the second. A square is 68 wide. */
const TAP = 23;
const SWIPE = 31;
/** How many times as far along one axis as the other a swipe goes. */
const STRAIGHTNESS = 1.3;
/** Presses that begin within this time are two thumbs tapping in turn. */
const OVERLAP_MS = 300;

/**
 * The roll that a press would make if it ended now. One in doubt makes none, as every roll costs.
 * @param {Press} press
 */
function rollOf({ from, to, reach, spot }) {
  if (reach < TAP) return spot;
  const [x, y] = [to.x - from.x, to.y - from.y];
  const [along, across] = [Math.abs(x), Math.abs(y)].sort((a, b) => b - a);
  if (along < TAP || along < across * STRAIGHTNESS) return null;
  const direction = along === Math.abs(x) ? (x > 0 ? "E" : "W") : y > 0 ? "S" : "N";
  return along >= SWIPE || direction === spot ? direction : null;
}

/** Only its end tells a tap from a swipe, so a press shows its roll at once and makes it then. */
export class Swipe {
  /** @type {Press[]} Oldest first. */
  #presses = [];
  #view;
  #controls;

  /**
   * @param {DieView} view
   * @param {Controls} controls
   */
  constructor(view, controls) {
    this.#view = view;
    this.#controls = controls;
  }

  /** @param {Press} press */
  down(press) {
    this.#presses.push(press);
    this.move();
  }

  move() {
    this.#view.aim(this.#presses.map(rollOf).find(Boolean) ?? null);
  }

  /** @param {Press} press */
  up(press) {
    const index = this.#presses.indexOf(press);
    const before = this.#presses[index - 1];
    const isTap = press.reach < TAP;
    // Taps count in the order in which they began, whichever thumb lifts first.
    if (isTap && before?.reach < TAP && press.at - before.at < OVERLAP_MS) this.up(before);
    if (!this.#presses.includes(press)) return;
    this.cancel(press);
    const roll = rollOf(press);
    const swiping = this.#presses.filter(({ reach }) => reach >= TAP);
    // Fingers that travel together are one swipe, and a pinch or a stray touch is none.
    if (!isTap) swiping.forEach(this.cancel, this);
    const objects = (/** @type {Press} */ other) =>
      isTap ? other.at < press.at && other.reach >= SWIPE : rollOf(other) !== roll;
    if (!roll || swiping.some(objects)) return;
    this.#controls.tap(roll);
    // The next thumb aimed beside where the die is now. A finger that only rests taps nothing.
    for (const other of this.#presses)
      other.spot = isTap && other.at >= press.at ? this.#view.spotAt(other.from) : null;
    this.move();
  }

  /** @param {Press} [press] */
  cancel(press) {
    this.#presses = this.#presses.filter((other) => press && other !== press);
    this.move();
  }
}
