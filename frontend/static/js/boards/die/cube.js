/**
 * The die as a real cube. Space has x to the east, y to the south and z upwards. It is drawn in
 * parallel projection, so each face is a flat picture under one SVG matrix.
 */

import { setAttributes, svg } from "../../ui/dom.js";

/** @import { Faces } from "./rules.js" */
/** @typedef {number[]} Vector */

const HALF = 25;
/** How far a unit of height shifts a point on screen, which shows the south and west sides. */
const LEAN = { x: 0.07, y: -0.17 };

/**
 * Each face's outward normal, its picture's two axes, and its number. A side's picture is upright
 * once that side has rolled to the top. The side that looks south is the one a roll north raises.
 * @type {{normal: Vector, across: Vector, down: Vector, value: (die: Faces) => number}[]}
 */
const FACES = [
  { normal: [0, 0, 1], across: [1, 0, 0], down: [0, 1, 0], value: ([top]) => top },
  { normal: [0, 1, 0], across: [1, 0, 0], down: [0, 0, -1], value: ([, north]) => north },
  { normal: [0, -1, 0], across: [1, 0, 0], down: [0, 0, 1], value: ([, north]) => 7 - north },
  { normal: [-1, 0, 0], across: [0, 0, 1], down: [0, 1, 0], value: ([, , east]) => east },
  { normal: [1, 0, 0], across: [0, 0, -1], down: [0, 1, 0], value: ([, , east]) => 7 - east },
  { normal: [0, 0, -1], across: [-1, 0, 0], down: [0, 1, 0], value: ([top]) => 7 - top },
];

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

/**
 * Tips a vector over by `angle`, towards the direction (`columns`, `rows`).
 * @param {Vector} vector
 * @param {{rows: number, columns: number}} towards
 * @param {number} angle
 */
function tip([x, y, z], { rows, columns }, angle) {
  const ahead = x * columns + y * rows;
  const gained = ahead * (Math.cos(angle) - 1) + z * Math.sin(angle);
  return [x + gained * columns, y + gained * rows, z * Math.cos(angle) - ahead * Math.sin(angle)];
}

/** @param {Vector} vector */
function project([x, y, z]) {
  return [x + z * LEAN.x, y + z * LEAN.y];
}

function drawFace() {
  const box = { x: -HALF, y: -HALF, width: HALF * 2, height: HALF * 2, rx: 7 };
  const pips = svg("path", { class: "die__pips" });
  const shade = svg("rect", { ...box, class: "die__shade" });
  return {
    element: svg("g", {}, svg("rect", { ...box, class: "die__face" }), pips, shade),
    pips,
    shade,
  };
}

export class Cube {
  #faces = FACES.map(drawFace);
  #shadow = svg("rect", {
    x: -HALF - 3,
    y: -HALF + 3,
    width: 54,
    height: 54,
    rx: 10,
    class: "die__shadow",
  });
  /** Fills the gaps that rounded faces leave at the corners. */
  #core = svg("path", { class: "die__core" });
  #north = svg("text", { x: -2, y: -17.5 });
  #east = svg("text", { x: 18.5, y: 2 });
  #digits = svg("g", { class: "die__digits" }, this.#north, this.#east);
  #body = svg("g", {}, this.#core, ...this.#faces.map(({ element }) => element));
  element = svg("g", { class: "die__cube", "aria-hidden": "true" }, this.#shadow, this.#body);

  constructor() {
    this.#faces[0].element.append(this.#digits);
  }

  /** @param {Faces} die */
  setFaces(die) {
    for (const [index, { value }] of FACES.entries())
      this.#faces[index].pips.setAttribute("d", pipPath(value(die)));
    this.#north.textContent = `${die[1]}`;
    this.#east.textContent = `${die[2]}`;
  }

  /**
   * Draws the cube over a point, tipped `angle` from rest about an edge on the ground.
   * @param {{x: number, y: number}} point
   * @param {{rows: number, columns: number}} towards
   * @param {number} angle
   */
  draw({ x, y }, towards = { rows: 0, columns: 1 }, angle = 0) {
    const rise = Math.abs(Math.sin(angle)) + Math.cos(angle) - 1;
    const [dx, dy] = project([0, 0, HALF * rise]);
    this.element.setAttribute("transform", `translate(${x} ${y})`);
    this.#body.setAttribute("transform", `translate(${dx} ${dy}) scale(${1 + rise * 0.15})`);
    const outlines = FACES.map((face, index) => {
      const turned = [face.normal, face.across, face.down].map((axis) => tip(axis, towards, angle));
      return this.#drawFace(index, turned);
    });
    this.#core.setAttribute("d", outlines.join(""));
  }

  /**
   * Places one face, and returns the outline of the core behind it.
   * @param {number} index
   * @param {Vector[]} axes
   */
  #drawFace(index, axes) {
    const { element, shade } = this.#faces[index];
    const [[nx, ny], [a, b], [c, d]] = axes.map(project);
    const facesViewer = a * d - b * c > 0.001;
    setAttributes(element, { visibility: facesViewer ? "visible" : "hidden" });
    if (!facesViewer) return "";
    element.setAttribute("transform", `matrix(${a} ${b} ${c} ${d} ${nx * HALF} ${ny * HALF})`);
    setAttributes(shade, { opacity: (1 - axes[0][2]) * 0.3 });
    const corner = (/** @type {number} */ u, /** @type {number} */ v) =>
      `${(nx + u * a + v * c) * (HALF - 5)} ${(ny + u * b + v * d) * (HALF - 5)}`;
    return `M${corner(-1, -1)} ${corner(1, -1)} ${corner(1, 1)} ${corner(-1, 1)}Z`;
  }
}
