/** What each moment of `runs/_moment.html` looks and sounds like. */

import { html } from "../js/ui/dom.js";

/** @import { Tune } from "./feedback.js" */

const FIGURE = ".result__figure";
const MARK = "[data-moment-mark]";
const EASE_OUT = "cubic-bezier(0.15, 0.7, 0.3, 1)";

/** Pieces that appear around one element of the card, each gone when its animation ends. */
export class Stage {
  /** @type {Animation[]} */
  #animations = [];
  #window = html("div", { class: "moment__window" });
  #root;
  #card;
  #centre;

  /**
   * @param {HTMLElement} root It covers the card.
   * @param {string} centre A selector. A card that has no such element uses what it has.
   */
  constructor(root, centre) {
    this.#root = root;
    root.append(this.#window);
    this.#card = root.parentElement ?? root;
    const subject =
      this.#card.querySelector(centre) ?? this.#card.querySelector(`${FIGURE}, ${MARK}`);
    const frame = root.getBoundingClientRect();
    const box = subject?.getBoundingClientRect() ?? new DOMRect(frame.x, frame.y, frame.width, 160);
    this.#centre = {
      left: `${box.x + box.width / 2 - frame.x}px`,
      top: `${box.y + box.height / 2 - frame.y}px`,
    };
  }

  /**
   * @param {string} shape
   * @param {PropertyIndexedKeyframes} frames
   * @param {KeyframeAnimationOptions} timing
   * @param {boolean} [overWindow] Whether it starts from the window's corner, and may leave the card.
   */
  add(shape, frames, timing, overWindow = false) {
    const piece = html("i", { class: `moment__piece moment__piece--${shape}` });
    if (!overWindow) Object.assign(piece.style, this.#centre);
    (overWindow ? this.#window : this.#root).append(piece);
    const animation = piece.animate(frames, { easing: EASE_OUT, ...timing });
    animation.onfinish = () => piece.remove();
    this.#animations.push(animation);
  }

  /**
   * Animates the card's own elements.
   * @param {string} selector
   * @param {(most: number) => PropertyIndexedKeyframes} frames Given the largest scale that fits.
   * @param {number} duration
   */
  move(selector, frames, duration) {
    const card = this.#card.getBoundingClientRect();
    for (const element of this.#card.querySelectorAll(selector)) {
      const { left, right, width } = element.getBoundingClientRect();
      const room = Math.min(left - card.left, card.right - right);
      const most = Math.min(1.22, 1 + room / (width || 1));
      this.#animations.push(element.animate({ ...frames(most), easing: "ease-in-out" }, duration));
    }
  }

  finish() {
    for (const animation of this.#animations) animation.finish();
  }
}

/**
 * @param {number} low
 * @param {number} high
 */
function between(low, high) {
  return low + Math.random() * (high - low);
}

/**
 * @param {number} turns Clockwise from the top.
 * @param {number} distance
 */
function outwards(turns, distance) {
  return `rotate(${turns}turn) translateY(${-distance}px)`;
}

/**
 * A ring and sparks that fly outwards.
 * @param {Stage} stage
 * @param {number} reach
 * @param {number} delay
 */
function burst(stage, reach, delay) {
  stage.add("ring", { scale: [0.4, reach / 50], opacity: [1, 0] }, { duration: 1100, delay });
  for (let index = 0; index < 16; index++) {
    const transform = [40, reach * (index % 2 ? 0.8 : 1.1)].map((far) => outwards(index / 16, far));
    stage.add("spark", { transform, opacity: [1, 1, 1, 0] }, { duration: 1300, delay });
  }
}

/** @param {Stage} stage */
function best(stage) {
  stage.move(FIGURE, (most) => ({ scale: [1, 0.85, most, 0.97, 1] }), 800);
  burst(stage, 130, 250);
}

/** @param {Stage} stage */
function medal(stage) {
  const spin = [1, 0, 1, 0, 1].map((width) => `${width} 1`);
  stage.move(MARK, (most) => ({ scale: [...spin, `${most}`, "1"] }), 1200);
  for (let index = 0; index < 9; index++) {
    const transform = [36, between(56, 84)].map((far) => outwards(index * 0.38, far));
    const timing = { duration: 900, delay: 450 + index * 110, easing: "ease-out" };
    stage.add("star", { transform, opacity: [0, 1, 1, 0] }, timing);
  }
}

/** @param {Stage} stage */
function promotion(stage) {
  const translate = ["0 0", "0 10px", "0 -22px", "0 -18px", "0 0"];
  stage.move(MARK, (most) => ({ translate, scale: [1, 0.85, most, most, 1] }), 1400);
  for (let index = 0; index < 20; index++) {
    const x = [-70, 125, -125, 70][index % 4];
    const frames = { translate: [`${x}px 170px`, `${x}px -110px`], opacity: [0, 0.9, 0.9, 0] };
    stage.add("chevron", frames, { duration: 1100, delay: index * 55, easing: "ease-in-out" });
  }
  stage.add("ring", { scale: [0.4, 2], opacity: [1, 0] }, { duration: 1000, delay: 650 });
}

/** @param {Stage} stage */
function perfect(stage) {
  const beats = (/** @type {number} */ most) => ({ scale: [1, most, 1, most, 1, most, most, 1] });
  stage.move(`${FIGURE}, ${MARK}`, beats, 1900);
  const rays = { rotate: ["0deg", "70deg"], opacity: [0, 0.4, 0.4, 0.4, 0] };
  stage.add("rays", rays, { duration: 4200, easing: "linear" });
  for (const index of [0, 1, 2]) burst(stage, 130 + index * 45, 200 + index * 540);
  for (let index = 0; index < 90; index++) {
    const x = between(0, 100);
    const frames = {
      translate: [`${x}vw -3vh`, `${x + between(-14, 14)}vw 103vh`],
      transform: ["rotate(0) scaleY(1)", `rotate(${between(-3, 3)}turn) scaleY(-1)`],
      opacity: [1, 1, 1, 1, 0],
    };
    const timing = { duration: between(1900, 3000), delay: between(0, 1600), easing: "ease-in" };
    stage.add("confetti", frames, timing, true);
  }
}

/** @type {Record<string, {centre: string, perform: (stage: Stage) => void, tune: Tune}>} */
export const CELEBRATIONS = {
  best: {
    centre: FIGURE,
    perform: best,
    tune: { notes: [523, 659, 784, [784, 1047]], beat: 0.1, ring: 0.9, buzz: [20, 60, 60] },
  },
  medal: {
    centre: MARK,
    perform: medal,
    tune: { notes: [1319, 1568, 1319, 1568, [], [1047, 2093]], ring: 1.2, buzz: [15, 90, 15] },
  },
  promotion: {
    centre: MARK,
    perform: promotion,
    tune: {
      notes: [392, 440, 494, 587, 659, 740, [494, 587, 784]],
      beat: 0.11,
      ring: 1.2,
      buzz: [15, 80, 30, 80, 80],
    },
  },
  perfect: {
    centre: FIGURE,
    perform: perfect,
    tune: {
      notes: [392, 392, [392, 523], [], 523, 523, [523, 659], [], 659, 784, [262, 523, 784, 1047]],
      beat: 0.135,
      ring: 2.4,
      buzz: [30, 240, 60, 480, 60, 480, 200],
    },
  },
};
