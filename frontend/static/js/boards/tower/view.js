import { svg } from "../../ui/dom.js";
import { shake, spotButton } from "../drawing.js";
import { Stand } from "./stand.js";
import { BALL_NAMES, describePeg, PEG_NAMES } from "./words.js";

/** @import { Intent, Mode } from "../types.js" */
/** @import { Pegs, Tower } from "./rules.js" */

const WIDTH = 340;
const HEIGHT = 440;
const GOAL = { x: 62, y: 2, width: 216, height: 146 };
const LIFT_MS = 110;
const DROP_MS = 220;

/** The goal above the player's pegs. Spots are `start:PEG` and, in the editor, `goal:PEG`. */
export class TowerView {
  /** @type {Pegs} */
  #pegs = [];
  /** @type {number | null} The peg whose top ball is in the air. */
  #lifted = null;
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
    if (this.#lifted === from) stand.fly(ball, path, DROP_MS);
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
    if (level < 0) return { say: `The ${PEG_NAMES[peg]} peg is empty.` };
    const ball = this.#pegs[peg][level];
    const lifting = this.#lifted === null;
    this.#stand.fly(
      ball,
      [lifting ? this.#stand.above(peg) : this.#stand.slot(peg, level)],
      LIFT_MS,
    );
    this.#hold(lifting ? peg : null);
    return { say: `${lifting ? "Lifted" : "Put back"} ${BALL_NAMES[ball]}.` };
  }

  /** @param {string} move */
  refuse(move) {
    const [from, to] = [...move].map(Number);
    shake(this.#stand.ball(this.#pegs[from][this.#pegs[from].length - 1]));
    return `The ${PEG_NAMES[to]} peg is full.`;
  }

  /** @param {number | null} lifted */
  #hold(lifted) {
    this.#lifted = lifted;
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
      const label = `Goal's ${describePeg(this.#puzzle, this.#puzzle.goal, peg)}`;
      this.element.append(
        spotButton(`goal:${peg}`, label, { ...GOAL, x: GOAL.x + peg * width, width }),
      );
    }
  }
}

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
    svg("text", { x: WIDTH / 2, y: 15, class: "tower__label" }, "GOAL"),
    stand.element,
  );
}
