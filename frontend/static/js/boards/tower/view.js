import { svg } from "../../ui/dom.js";
import { pgettext } from "../../ui/language.js";
import { flourish, shake, spotButton } from "../drawing.js";
import { Drag } from "./drag.js";
import { Stand } from "./stand.js";
import { describePeg, EMPTY, FULL, GOAL_PEG_NAMES, LIFTED, PEG_NAMES, PUT_BACK } from "./words.js";

/** @import { Controls, Intent, Mode, Point } from "../types.js" */
/** @import { Pegs, Tower } from "./rules.js" */

const WIDTH = 340;
const HEIGHT = 440;
const GOAL = { x: 62, y: 2, width: 216, height: 146 };
const LIFT_MS = 110;
const DROP_MS = 220;
/** How near a peg's middle a ball must be dropped, which leaves a gap between two pegs. */
const CATCH = 50;

/** The goal above the player's pegs. Spots are `start:PEG` and, in the editor, `goal:PEG`. */
export class TowerView {
  /** @type {Pegs} */
  #pegs = [];
  /** @type {number | null} The peg whose top ball is in the air. */
  #lifted = null;
  #isCarried = false;
  /** @type {SVGRectElement[]} */
  #buttons = [];
  #puzzle;
  #stand;

  /**
   * @param {Tower} puzzle
   * @param {Mode} mode
   */
  constructor(puzzle, mode) {
    this.#puzzle = puzzle;
    const tallest = Math.max(...puzzle.heights);
    // A still picture needs no room for a lifted ball.
    const levels = tallest + (mode === "thumbnail" ? 0.3 : 1.3);
    const size = Math.min(68, 266 / levels);
    const floor = GOAL.height + 10 + (mode === "thumbnail" ? size * levels + 8 : 266);
    this.#stand = new Stand(puzzle.heights, { centre: WIDTH / 2, floor, pitch: 112, size });
    const viewBox = `0 0 ${WIDTH} ${Math.min(HEIGHT, floor + 18)}`;
    this.element = svg("svg", { viewBox, class: "tower" }, drawGoal(puzzle), this.#stand.element);
    if (mode !== "thumbnail") this.#addHalos();
    if (mode === "play" || mode === "edit") this.#addButtons(mode);
  }

  /** @param {Pegs} pegs */
  show(pegs) {
    this.#settle(pegs);
    this.#stand.show(pegs);
  }

  /**
   * @param {string} move
   * @param {Pegs} before
   * @param {Pegs} after
   */
  animate(move, before, after) {
    const [from, to] = [...move].map(Number);
    const stand = this.#stand;
    const [leaving, arriving] = [stand.above(from), stand.above(to)];
    const crossed = stand.heights.slice(Math.min(from, to), Math.max(from, to) + 1);
    const peak = {
      x: (leaving.x + arriving.x) / 2,
      y: stand.slot(to, Math.max(...crossed) + 0.3).y,
    };
    const path = [peak, arriving, stand.slot(to, before[to].length)];
    const ball = before[from][before[from].length - 1];
    if (this.#isCarried) stand.fly(ball, path.slice(-1), LIFT_MS);
    else if (this.#lifted === from) stand.fly(ball, path, DROP_MS);
    else stand.fly(ball, [leaving, ...path], LIFT_MS + DROP_MS);
    this.#settle(after);
  }

  /**
   * @param {string} spot
   * @returns {Intent}
   */
  tap(spot) {
    const peg = Number(spot.split(":")[1]);
    if (this.#lifted !== null && this.#lifted !== peg) return { move: `${this.#lifted}${peg}` };
    const level = this.#pegs[peg].length - 1;
    if (level < 0) return { say: EMPTY[peg] };
    const ball = this.#pegs[peg][level];
    const lifting = this.#lifted === null;
    this.#stand.fly(
      ball,
      [lifting ? this.#stand.above(peg) : this.#stand.slot(peg, level)],
      LIFT_MS,
    );
    this.#hold(lifting ? peg : null);
    return { say: (lifting ? LIFTED : PUT_BACK)[ball] };
  }

  /** @param {string} move */
  refuse(move) {
    const [from, to] = [...move].map(Number);
    shake(this.#stand.ball(this.#top(from)));
    return FULL[to];
  }

  /**
   * The balls hop, one after another.
   * @param {Pegs} pegs
   */
  celebrate(pegs) {
    for (const [peg, balls] of pegs.entries()) {
      for (const [level, ball] of balls.entries()) {
        const translate = ["0 0", `0 ${-16 - level * 9}px`, "0 0"];
        const hop = { translate, easing: ["ease-out", "ease-in"] };
        flourish(this.#stand.ball(ball), hop, 340, DROP_MS + peg * 80);
      }
    }
  }

  /** @param {Controls} controls */
  createGestures(controls) {
    return new Drag(this, controls);
  }

  get lifted() {
    return this.#lifted;
  }

  /** @param {number} peg */
  hasBall(peg) {
    return this.#pegs[peg].length > 0;
  }

  /** @param {Point} point */
  pegAt({ x, y }) {
    if (x < -12 || x > WIDTH + 12 || y < GOAL.height || y > HEIGHT + 12) return null;
    const middles = [0, 1, 2].map((peg) => this.#stand.slot(peg, 0).x);
    const peg = middles.findIndex((at) => Math.abs(at - clamp(x, middles[0], middles[2])) <= CATCH);
    return peg < 0 ? null : peg;
  }

  /**
   * Draws a peg's lifted ball at a point, and marks the peg that it would drop on.
   * @param {number} peg
   * @param {Point} point
   * @param {number} grip From 0 to 1, how much of the way from its peg it has come.
   * @param {number | null} target
   */
  carry(peg, point, grip, target) {
    const [stand, ball] = [this.#stand, this.#top(peg)];
    const { x, y } = stand.above(peg);
    const edge = stand.layout.size / 2;
    if (!this.#isCarried) stand.element.append(stand.ball(ball));
    this.#isCarried = true;
    stand.place(ball, {
      x: x + (clamp(point.x, edge, WIDTH - edge) - x) * grip,
      y: y + (clamp(point.y, edge, HEIGHT - edge) - y) * grip,
    });
    this.#aim(target);
  }

  /** A ball that a tap has pulled aside goes back to hover over its peg. */
  letGo() {
    const peg = this.#lifted;
    if (peg === null || !this.#isCarried) return;
    this.#stand.fly(this.#top(peg), [this.#stand.above(peg)], LIFT_MS);
    this.#hold(peg);
  }

  /** @param {number} peg */
  #top(peg) {
    return this.#pegs[peg][this.#pegs[peg].length - 1];
  }

  /** @param {number | null} target */
  #aim(target) {
    for (const [peg, button] of this.#buttons.entries()) {
      const isFull = this.#pegs[peg].length >= this.#puzzle.heights[peg];
      button.classList.toggle("is-target", peg === target && !isFull);
      button.classList.toggle("is-full", peg === target && isFull);
    }
  }

  /** @param {number | null} lifted */
  #hold(lifted) {
    this.#lifted = lifted;
    this.#isCarried = false;
    this.#aim(null);
    for (const [peg, button] of this.#buttons.entries())
      button.classList.toggle("is-lifted", peg === lifted);
  }

  /** @param {Pegs} pegs */
  #settle(pegs) {
    this.#pegs = pegs;
    this.#hold(null);
    for (const [peg, button] of this.#buttons.entries())
      button.setAttribute("aria-label", describePeg(this.#puzzle, pegs, peg));
  }

  #addHalos() {
    const { heights, layout, element } = this.#stand;
    for (const [peg, levels] of heights.entries()) {
      const [width, height] = [layout.size + 22, layout.size * levels + 18];
      const box = {
        x: this.#stand.slot(peg, 0).x - width / 2,
        y: layout.floor - height,
        width,
        height,
      };
      element.prepend(
        svg("rect", { ...box, rx: 14, class: "tower__halo", "data-mark": `peg:${peg}` }),
      );
    }
  }

  /** @param {Mode} mode */
  #addButtons(mode) {
    const y = GOAL.height + 6;
    this.#buttons = PEG_NAMES.map((name, peg) =>
      spotButton(`start:${peg}`, name, { x: 2 + peg * 112, y, width: 112, height: HEIGHT - y }),
    );
    this.#stand.element.before(...this.#buttons);
    if (mode !== "edit") return;
    const width = GOAL.width / 3;
    for (const peg of PEG_NAMES.keys()) {
      const label = describePeg(this.#puzzle, this.#puzzle.goal, peg, GOAL_PEG_NAMES);
      this.element.append(
        spotButton(`goal:${peg}`, label, { ...GOAL, x: GOAL.x + peg * width, width }),
      );
    }
  }
}

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {Tower} puzzle */
function drawGoal(puzzle) {
  const size = Math.min(34, 108 / Math.max(...puzzle.heights));
  const stand = new Stand(puzzle.heights, {
    centre: WIDTH / 2,
    floor: GOAL.height - 14,
    pitch: 62,
    size,
  });
  stand.show(puzzle.goal);
  return svg(
    "g",
    { "aria-hidden": "true" },
    svg("rect", { ...GOAL, rx: 18, class: "tower__goal" }),
    svg(
      "text",
      { x: WIDTH / 2, y: 15, class: "tower__label" },
      pgettext("the position to reach", "GOAL"),
    ),
    stand.element,
  );
}
