import { announce } from "../js/ui/announce.js";
import { setText } from "../js/ui/dom.js";
import { formatClock } from "../js/ui/format.js";
import { gettext } from "../js/ui/language.js";

const WARNING_MS = 10 * 60 * 1000;

/** Warns the player that their run's day or event is about to close. */
export class ClosingWarning {
  #closesAt = Infinity;
  #line;
  #what;

  /**
   * @param {HTMLElement} line
   * @param {string} what
   */
  constructor(line, what) {
    this.#what = what;
    this.#line = line;
    setInterval(() => this.#draw(), 1000);
  }

  /** @param {number | null} closesInMs What the server has just said. */
  set(closesInMs) {
    this.#closesAt = performance.now() + (closesInMs ?? Infinity);
    this.#draw();
  }

  #draw() {
    const left = this.#closesAt - performance.now();
    const appears = this.#line.hidden && left <= WARNING_MS;
    this.#line.hidden = left > WARNING_MS;
    if (this.#line.hidden) return;
    const duration = formatClock(left);
    const words =
      this.#what === "event"
        ? gettext("The event closes in %(duration)s, and this run ends with it.", { duration })
        : gettext("The day closes in %(duration)s, and this run ends with it.", { duration });
    setText(this.#line, words);
    if (appears) announce(words);
  }
}
