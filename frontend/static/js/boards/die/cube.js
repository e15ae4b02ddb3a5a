/**
 * The die as a cube of six flat faces, which lies over the grid. A roll only changes transforms,
 * so the browser plays it with no script, layout or painting. The style sheet places the faces.
 */

import { html, setAttributes, setText, svg } from "../../ui/dom.js";
import { HEAD_START_MS } from "../drawing.js";

/** @import { Faces } from "./rules.js" */
/** @typedef {{row: number, column: number}} Square */

export const ROLL_MS = 230;

const TIMING = { duration: ROLL_MS, delay: -HEAD_START_MS, easing: "cubic-bezier(.3,.42,.7,1)" };

/**
 * The side that looks south is the one a roll north raises.
 * @type {Record<string, (die: Faces) => number>}
 */
const VALUES = {
  top: ([top]) => top,
  south: ([, north]) => north,
  north: ([, north]) => 7 - north,
  west: ([, , east]) => east,
  east: ([, , east]) => 7 - east,
  bottom: ([top]) => 7 - top,
};

/** The pips of each number, as places on a three by three grid in reading order. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * One dot a pip: a line of no length with round ends.
 * @param {number} value
 */
function pipPath(value) {
  const dot = (/** @type {number} */ at) =>
    `M${((at % 3) - 1) * 9 - 2} ${(Math.floor(at / 3) - 1) * 9 + 2}h0`;
  return [...(PIPS[value] ?? "")].map(Number).map(dot).join("");
}

/** @param {string} side */
function drawFace(side) {
  const pips = svg("path", { class: "die__pips" });
  const plate = svg("rect", { x: -25.75, y: -25.75, width: 51.5, height: 51.5, rx: 7.5 });
  const picture = svg("svg", { viewBox: "-26.5 -26.5 53 53" }, plate, pips);
  return { side, pips, picture, element: html("div", { "data-side": side }, picture) };
}

/** @param {Square} square */
function over({ row, column }) {
  return `translate(${100 * column}%, ${100 * row}%)`;
}

export class Cube {
  #faces = Object.keys(VALUES).map(drawFace);
  #north = svg("text", { x: -2, y: -17.5 });
  #east = svg("text", { x: 18.5, y: 2 });
  #body = html("div", { class: "die__body" }, ...this.#faces.map(({ element }) => element));
  /** @type {Animation[]} */
  #rolling = [];
  /** It is the size of a square. */
  element = html("div", { class: "die__cube" }, html("div", { class: "die__lean" }, this.#body));
  overlay = html("div", { class: "die__overlay", "aria-hidden": "true" }, this.element);

  /** @param {{rows: number, columns: number}} grid */
  constructor(grid) {
    this.#faces[0].picture.append(svg("g", { class: "die__digits" }, this.#north, this.#east));
    new ResizeObserver(([{ contentRect }]) => this.#fit(grid, contentRect)).observe(this.overlay);
  }

  /** @param {Square & {die: Faces}} position */
  show(position) {
    for (const animation of this.#rolling.splice(0)) animation.cancel();
    for (const { side, pips } of this.#faces)
      setAttributes(pips, { d: pipPath(VALUES[side](position.die)) });
    setText(this.#north, position.die[1]);
    setText(this.#east, position.die[2]);
    this.element.style.display = position.row < 0 ? "none" : "";
    this.element.style.transform = over(position);
  }

  /**
   * Once it shows its new faces, tips it back to where it came from and lets it fall into place.
   * So a roll can be cut short by the next one at any moment.
   * @param {Square} to
   * @param {{rows: number, columns: number}} towards
   */
  roll(to, { rows, columns }) {
    const from = { row: to.row - rows, column: to.column - columns };
    const tipped = (/** @type {number} */ degrees, size = 1) =>
      `scale(${size}) rotateX(${rows * degrees}deg) rotateY(${-columns * degrees}deg)`;
    this.#rolling = [
      this.element.animate({ transform: [over(from), over(to)] }, TIMING),
      this.#body.animate({ transform: [tipped(90), tipped(45, 1.06), tipped(0)] }, TIMING),
    ];
  }

  /**
   * The grid is as large as fits in the board, and in its middle.
   * @param {{rows: number, columns: number}} grid
   * @param {{width: number, height: number}} board
   */
  #fit({ rows, columns }, { width, height }) {
    const square = Math.min(width / columns, height / rows);
    const { style } = this.element;
    style.setProperty("--square", `${square}px`);
    style.left = `${(width - columns * square) / 2}px`;
    style.top = `${(height - rows * square) / 2}px`;
  }
}
