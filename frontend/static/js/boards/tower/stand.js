import { prefersStillness, svg } from "../../ui/dom.js";
import { HEAD_START_MS } from "../drawing.js";

/** @import { Pegs } from "./rules.js" */
/** @import { Point } from "../types.js" */

/** The shape inlaid in each ball, for a ball of radius 50. */
const INLAYS = [
  "M0-27 26 18H-26Z",
  "M-19-19H19V19H-19Z",
  "M0-25A25 25 0 1 0 0 25 25 25 0 1 0 0-25ZM0-16A16 16 0 1 1 0 16 16 16 0 1 1 0-16Z",
  "M0-29 8-10 28-9 12 5 17 24 0 13-17 24-12 5-28-9-8-10Z",
  "M-5-26H5V-5H26V5H5V26H-5V5H-26V-5H-5Z",
];

/**
 * @param {number} ball
 * @param {number} size
 */
function drawBall(ball, size) {
  const parts = svg(
    "g",
    { transform: `scale(${size / 100})` },
    svg("circle", { r: 49, class: "tower__shell" }),
    svg("path", { d: "M44-21A49 49 0 0 1-36 33 54 54 0 0 0 44-21Z", class: "tower__shade" }),
    svg("path", { d: INLAYS[ball] ?? "", class: "tower__inlay" }),
  );
  return svg(
    "g",
    { class: `tower__ball tower__ball--${ball}`, "data-mark": `ball:${ball}` },
    parts,
  );
}

/** @param {Point} point */
function translate({ x, y }) {
  return `translate(${x}px, ${y}px)`;
}

/** Three pegs on a base with their balls, at any size: the goal picture or the player's own. */
export class Stand {
  element = svg("g", { class: "tower__stand" });
  /** @type {Map<number, SVGGElement>} */
  #balls = new Map();
  /** @type {Map<number, Animation>} */
  #flights = new Map();

  /**
   * @param {number[]} heights
   * @param {{centre: number, floor: number, pitch: number, size: number}} layout
   *   The middle peg's x, the base's y, the distance between pegs and a ball's diameter.
   */
  constructor(heights, layout) {
    this.heights = heights;
    this.layout = layout;
    const { centre, floor, pitch } = layout;
    const base = { x: centre - pitch * 1.45, y: floor, width: pitch * 2.9, height: pitch * 0.11 };
    this.element.append(
      ...heights.map((_, peg) => this.#drawPeg(peg)),
      svg("rect", { ...base, rx: base.height / 2, class: "tower__base" }),
    );
  }

  /**
   * The centre of a ball at `level` on a peg, counted from 0 at the bottom.
   * @param {number} peg
   * @param {number} level
   * @returns {Point}
   */
  slot(peg, level) {
    const { centre, floor, pitch, size } = this.layout;
    return { x: centre + (peg - 1) * pitch, y: floor - (level + 0.5) * size };
  }

  /**
   * Where a lifted ball hovers.
   * @param {number} peg
   */
  above(peg) {
    return this.slot(peg, this.heights[peg] + 0.25);
  }

  /** @param {Pegs} pegs */
  show(pegs) {
    pegs.forEach((balls, peg) => {
      for (const [level, ball] of balls.entries()) this.place(ball, this.slot(peg, level));
    });
  }

  /**
   * Sends a ball along a path from wherever it is drawn now, so no move waits for another.
   * @param {number} ball
   * @param {Point[]} path
   * @param {number} duration
   */
  fly(ball, path, duration) {
    const element = this.ball(ball);
    // Asking where it is drawn costs a restyle, and a ball at rest is where it was put.
    const { transform: from } = this.#isFlying(ball) ? getComputedStyle(element) : element.style;
    this.place(ball, path[path.length - 1]);
    if (prefersStillness()) return;
    const transform = [from, ...path.map(translate)];
    const timing = { duration, delay: -HEAD_START_MS, easing: "ease-out" };
    this.#flights.set(ball, element.animate({ transform }, timing));
  }

  /** @param {number} ball */
  ball(ball) {
    const element =
      this.#balls.get(ball) ?? this.element.appendChild(drawBall(ball, this.layout.size));
    this.#balls.set(ball, element);
    return element;
  }

  /**
   * @param {number} ball
   * @param {Point} point
   */
  place(ball, point) {
    const element = this.ball(ball);
    this.#flights.get(ball)?.cancel();
    element.style.transform = translate(point);
  }

  /** @param {number} ball */
  #isFlying(ball) {
    return this.#flights.get(ball)?.playState === "running";
  }

  /**
   * A rod with a knot for each ball that it holds, so that free places can be counted.
   * @param {number} peg
   */
  #drawPeg(peg) {
    const { floor, size } = this.layout;
    const width = size * 0.15;
    const height = size * (this.heights[peg] + 0.1);
    const knots = Array.from({ length: this.heights[peg] }, (_, level) => {
      const { x, y } = this.slot(peg, level);
      return svg("circle", { cx: x, cy: y, r: width * 0.95 });
    });
    const x = this.slot(peg, 0).x - width / 2;
    const rod = svg("rect", {
      x,
      y: floor - height,
      width,
      height: height + width / 2,
      rx: width / 2,
    });
    return svg("g", { class: "tower__peg" }, rod, ...knots);
  }
}
