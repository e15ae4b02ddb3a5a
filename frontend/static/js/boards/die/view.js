import { prefersStillness, setAttributes, svg } from "../../ui/dom.js";
import { flourish, shake, spotButton } from "../drawing.js";
import { Cube, ROLL_MS } from "./cube.js";
import { DIRECTIONS, GOLD_COUNT, move, squares } from "./rules.js";
import { Swipe } from "./swipe.js";
import { BLOCKED, describeRoll, describeSquare } from "./words.js";

/** @import { Controls, Mode, Point } from "../types.js" */
/** @import { Course, Position } from "./rules.js" */
/** @typedef {{row: number, column: number}} Square */

const CELL = 68;

/** @param {Square} square */
function boxOf({ row, column }) {
  return { x: column * CELL, y: row * CELL, width: CELL, height: CELL };
}

/** @param {Square} square */
function centreOf({ row, column }) {
  return { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
}

/** @param {Square & {mark: string}} square */
function drawSquare(square) {
  const { mark } = square;
  const kind = { "#": "wall", X: "exit", S: "open", ".": "open" }[mark] ?? "gold";
  const { x, y } = centreOf(square);
  const element = svg(
    "g",
    {
      class: `die__square die__square--${kind}`,
      transform: `translate(${x} ${y})`,
      "data-mark": `${square.row}:${square.column}`,
    },
    svg("rect", { x: -31.5, y: -31.5, width: 63, height: 63, rx: 11 }),
  );
  if (kind === "wall") element.append(svg("path", { d: "M-20 2 2-20M-17 17 17-17M-2 20 20-2" }));
  if (kind === "exit") element.append(svg("path", { d: "M-9 17V-16H13L7-7.5 13 1H-9" }));
  if (kind === "gold") element.append(svg("text", {}, mark), svg("path", { d: "M-11 1-3 9 12-8" }));
  return { ...square, element };
}

/** The grid and the die. Spots are `N`, `E`, `S` and `W` in play, `ROW:COLUMN` in the editor. */
export class DieView {
  /** @type {Map<string, SVGRectElement>} */
  #buttons = new Map();
  /** @type {Square} */
  #at = { row: 0, column: 0 };
  #cube;
  #puzzle;
  #squares;

  /**
   * @param {Course} puzzle
   * @param {Mode} mode
   */
  constructor(puzzle, mode) {
    this.#puzzle = puzzle;
    this.#squares = squares(puzzle).map(drawSquare);
    this.element = svg(
      "svg",
      { viewBox: `0 0 ${puzzle.grid[0].length * CELL} ${puzzle.grid.length * CELL}`, class: "die" },
      svg("g", { "aria-hidden": "true" }, ...this.#squares.map(({ element }) => element)),
    );
    if (mode === "play") this.#addRollButtons();
    if (mode === "edit") this.#addSquareButtons();
    this.#cube = new Cube({ rows: puzzle.grid.length, columns: puzzle.grid[0].length });
    this.overlay = this.#cube.overlay;
  }

  /** @param {Position} position */
  show(position) {
    this.#at = position;
    this.#cube.show(position);
    const next = position.collected < GOLD_COUNT ? `${position.collected + 1}` : "X";
    for (const { mark, row, column, element } of this.#squares) {
      const steps = Math.abs(row - position.row) + Math.abs(column - position.column);
      element.classList.toggle("is-beside", steps === 1);
      element.classList.toggle("is-next", mark === next);
      element.classList.toggle("is-collected", Number(mark) <= position.collected);
    }
    for (const [direction, button] of this.#buttons) {
      const { rows, columns } = DIRECTIONS[direction];
      const open = move(this.#puzzle, position, direction) !== null;
      setAttributes(button, {
        ...boxOf({ row: position.row + rows, column: position.column + columns }),
        "aria-label": describeRoll(this.#puzzle, position, direction),
        "aria-disabled": `${!open}`,
      });
    }
  }

  /**
   * @param {string} direction
   * @param {Position} _before
   * @param {Position} after
   */
  animate(direction, _before, after) {
    this.show(after);
    if (!prefersStillness()) this.#cube.roll(after, DIRECTIONS[direction]);
  }

  /** @param {string} spot */
  tap(spot) {
    return { move: spot };
  }

  /** @param {string} direction */
  refuse(direction) {
    shake(this.#cube.element);
    return BLOCKED[direction];
  }

  /**
   * A wave spreads over the grid from the exit.
   * @param {Position} exit
   */
  celebrate(exit) {
    const dip = { scale: [1, 0.7, 1.06, 1], easing: "ease-in-out" };
    for (const { row, column, element } of this.#squares) {
      const delay = ROLL_MS / 2 + Math.hypot(row - exit.row, column - exit.column) * 70;
      for (const part of element.children) flourish(part, dip, 450, delay);
    }
  }

  /** @param {Controls} controls */
  createGestures(controls) {
    return new Swipe(this, controls);
  }

  /**
   * The open roll onto the square at a point, if there is one.
   * @param {Point} point
   */
  spotAt({ x, y }) {
    const [rows, columns] = [
      Math.floor(y / CELL) - this.#at.row,
      Math.floor(x / CELL) - this.#at.column,
    ];
    const found = Object.entries(DIRECTIONS).find(
      ([, step]) => step.rows === rows && step.columns === columns,
    );
    return found && this.#isOpen(found[0]) ? found[0] : null;
  }

  /** @param {string | null} target The roll to point out. */
  aim(target) {
    for (const [direction, button] of this.#buttons)
      button.classList.toggle("is-target", direction === target && this.#isOpen(direction));
  }

  /** @param {string} direction */
  #isOpen(direction) {
    return this.#buttons.get(direction)?.getAttribute("aria-disabled") === "false";
  }

  #addRollButtons() {
    for (const direction of Object.keys(DIRECTIONS)) {
      const button = spotButton(direction, direction, boxOf({ row: 0, column: 0 }));
      this.#buttons.set(direction, this.element.appendChild(button));
    }
  }

  #addSquareButtons() {
    for (const square of squares(this.#puzzle)) {
      const spot = `${square.row}:${square.column}`;
      this.element.append(spotButton(spot, describeSquare(square), boxOf(square)));
    }
  }
}
