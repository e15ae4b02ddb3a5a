import { announce } from "../js/ui/announce.js";
import { find, setText } from "../js/ui/dom.js";
import { gettext, ngettext } from "../js/ui/language.js";

/** @import { Run } from "./types.js" */

const TICK_MS = 100;
const LOW_MS = 5000;
const WARNING_SECONDS = 10;

/** The draining time bar. It counts down from what the server says and never reads the date. */
export class Clock {
  #deadline = Infinity;
  #limit = 1;
  #number = 0;
  #seconds = 0;
  #ticker = 0;
  #root;
  #bar;
  #label;
  #onOut;
  /** Whether the time of the puzzle in play has run out. */
  isOut = false;

  /**
   * @param {HTMLElement} root
   * @param {() => void} onOut
   */
  constructor(root, onOut) {
    this.#onOut = onOut;
    this.#root = root;
    this.#bar = find(".clock__bar", root);
    this.#label = find(".clock__seconds", root);
  }

  /** @param {Run} run A state that has just arrived. */
  set(run) {
    this.stop();
    this.isOut = false;
    if (run.remaining_ms === null) return;
    // The credit covers the trip here and back, so it is not the player's to spend.
    const deadline = performance.now() + run.remaining_ms - (run.credit_ms ?? 0);
    // Network delay can only make a deadline look later, so keep the earliest one heard.
    this.#deadline = run.number === this.#number ? Math.min(this.#deadline, deadline) : deadline;
    this.#number = run.number;
    this.#limit = run.time_limit_ms ?? run.remaining_ms;
    this.#root.classList.add("is-timed");
    this.#ticker = setInterval(() => this.#draw(), TICK_MS);
    this.#draw();
  }

  stop() {
    clearInterval(this.#ticker);
  }

  #draw() {
    const left = Math.max(0, this.#deadline - performance.now());
    const seconds = Math.ceil(left / 1000);
    if (seconds === WARNING_SECONDS && this.#seconds > seconds)
      announce(ngettext("%(count)s second left.", "%(count)s seconds left.", seconds));
    this.#seconds = seconds;
    this.#bar.style.scale = `${Math.min(1, left / this.#limit)} 1`;
    this.#root.classList.toggle("is-low", left < LOW_MS);
    setText(this.#label, gettext("%(seconds)s s", { seconds }));
    if (left > 0 || this.isOut) return;
    this.isOut = true;
    this.#onOut();
  }
}
