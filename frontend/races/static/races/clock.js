import { setText } from "../js/ui/dom.js";
import { formatClock } from "../js/ui/format.js";

const TICK_MS = 100;
const LOW_MS = 30000;

/** The race's clock. It counts down what the server says is left, whatever the device's time. */
export class RaceClock {
  #startsAt = 0;
  #endsAt = 0;

  /**
   * @param {HTMLElement} face
   * @param {(startsInMs: number) => void} [onTick]
   */
  constructor(face, onTick) {
    setInterval(() => {
      const now = performance.now();
      const left = this.#endsAt - Math.max(now, this.#startsAt);
      setText(face, formatClock(left));
      face.classList.toggle("is-low", left < LOW_MS);
      onTick?.(Math.max(0, this.#startsAt - now));
    }, TICK_MS);
  }

  /** @param {{starts_in_ms?: number | null, ends_in_ms: number | null}} times */
  set({ starts_in_ms, ends_in_ms }) {
    if (ends_in_ms === null) return;
    this.#startsAt = performance.now() + (starts_in_ms ?? 0);
    this.#endsAt = performance.now() + ends_in_ms;
  }
}
