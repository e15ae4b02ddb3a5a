/** @import { Controls, Press } from "../types.js" */
/** @import { TowerView } from "./view.js" */

/** A hurried tap slides, so only a press that goes this far is a drag. Pegs are 112 apart. */
const DRAG = 44;
const TREMOR = 8;

/**
 * Whether the player dragged last. Such a player may leave one ball in the air and reach for
 * another, so for them a press on a ball is a drop only once it has ended as a tap.
 */
let prefersDragging = false;

/** A press is a tap at once. If it then travels, it carries the top ball of its peg. */
export class Drag {
  /** @type {{press: Press, peg: number, mayDrop: boolean} | null} */
  #held = null;
  #view;
  #controls;

  /**
   * @param {TowerView} view
   * @param {Controls} controls
   */
  constructor(view, controls) {
    this.#view = view;
    this.#controls = controls;
  }

  /** @param {Press} press */
  down(press) {
    // A second finger is the next tap, unless the first is in the middle of a drag.
    if (!press.spot || (this.#held?.press.reach ?? 0) >= DRAG) return;
    if (this.#held) this.up(this.#held.press);
    const { lifted } = this.#view;
    const peg = Number(press.spot.split(":")[1]);
    const mayDrop = lifted !== null && lifted !== peg;
    if (this.#view.hasBall(peg) && (!mayDrop || prefersDragging))
      this.#held = { press, peg, mayDrop };
    if (mayDrop && !this.#held) prefersDragging = false;
    if (!mayDrop || !this.#held) this.#tap(peg);
  }

  /** @param {Press} press */
  move(press) {
    if (press !== this.#held?.press || press.reach < TREMOR) return;
    const { peg } = this.#held;
    if (press.reach >= DRAG && this.#view.lifted !== peg) {
      this.#putBack();
      this.#tap(peg);
    }
    const grip = Math.min(1, (press.reach - TREMOR) / (DRAG - TREMOR));
    if (this.#view.lifted === peg) this.#view.carry(peg, press.to, grip, this.#target(press, peg));
  }

  /** @param {Press} press */
  up(press) {
    if (press !== this.#held?.press) return;
    const { peg, mayDrop } = this.#held;
    this.#held = null;
    if (press.reach >= DRAG) {
      prefersDragging = true;
      const target = this.#target(press, peg);
      if (target !== null) this.#tap(target);
      this.#putBack();
    } else if (mayDrop) {
      prefersDragging = false;
      this.#tap(peg);
    } else this.#view.letGo();
  }

  /** @param {Press} [press] */
  cancel(press) {
    if (!this.#held || (press && press !== this.#held.press)) return;
    this.#held = null;
    this.#putBack();
  }

  /**
   * @param {Press} press
   * @param {number} own
   */
  #target({ from, to }, own) {
    const peg = this.#view.pegAt(to);
    return peg !== own && Math.abs(to.x - from.x) >= DRAG ? peg : null;
  }

  #putBack() {
    if (this.#view.lifted !== null) this.#tap(this.#view.lifted);
  }

  /** @param {number} peg */
  #tap(peg) {
    this.#controls.tap(`start:${peg}`);
  }
}
