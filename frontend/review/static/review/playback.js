/** A clock that says which step is due, for playing moves back at the pace they were made. */
export class Playback {
  speed = 1;
  #frame = 0;
  #onTick;

  /** @param {(ms: number) => void} onTick Called on every frame with the time reached. */
  constructor(onTick) {
    this.#onTick = onTick;
  }

  get running() {
    return this.#frame !== 0;
  }

  /** @param {number} fromMs */
  start(fromMs) {
    this.stop();
    let ms = fromMs;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      // A hidden tab gets no frames. Capping the gap resumes it where the viewer left off.
      ms += Math.min(now - before, 1000) * this.speed;
      before = now;
      this.#frame = requestAnimationFrame(tick);
      this.#onTick(ms);
    };
    this.#frame = requestAnimationFrame(tick);
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
  }
}
