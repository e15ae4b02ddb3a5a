/** The Die in words, for screen readers. */

import { DIRECTIONS, GOLD_COUNT, move, squares } from "./rules.js";

/** @import { Course, Position } from "./rules.js" */

/** @type {Record<string, string>} */
const MARKS = { "#": "wall", X: "exit", S: "start", ".": "open" };

/** @param {{row: number, column: number}} square */
function place({ row, column }) {
  return `row ${row + 1} column ${column + 1}`;
}

/** @param {{mark: string, row: number, column: number}} square */
export function describeSquare(square) {
  return `${MARKS[square.mark] ?? `gold ${square.mark}`} at ${place(square)}`;
}

/** @param {Position} position */
function describeDie(position) {
  const [top, north, east] = position.die;
  return `${place(position)}, ${top} on top. North raises ${north}, east raises ${east}.`;
}

/** @param {Position} position */
function describeAim({ collected }) {
  return collected < GOLD_COUNT ? `Next is gold ${collected + 1}.` : "The exit is open.";
}

/**
 * @param {Course} puzzle
 * @param {Position} position
 */
export function describe(puzzle, position) {
  const landmarks = squares(puzzle)
    .filter(({ mark }) => !"S.".includes(mark))
    .map(describeSquare)
    .sort();
  const size = `${puzzle.grid.length} rows from north to south and ${puzzle.grid[0].length} columns`;
  return `The die is at ${describeDie(position)} ${describeAim(position)} The grid has ${size}: ${landmarks.join("; ")}.`;
}

/**
 * @param {Course} _puzzle
 * @param {Position} before
 * @param {string} direction
 * @param {Position} after
 */
export function describeMove(_puzzle, before, direction, after) {
  const rolled = `Rolled ${DIRECTIONS[direction].name} to ${describeDie(after)}`;
  if (after.collected === before.collected) return rolled;
  return `${rolled} Collected gold ${after.collected}. ${describeAim(after)}`;
}

/**
 * @param {Course} puzzle
 * @param {Position} position
 * @param {string} direction
 */
export function describeRoll(puzzle, position, direction) {
  const blocked = move(puzzle, position, direction) === null;
  return `Roll ${DIRECTIONS[direction].name}${blocked ? ", blocked" : ""}`;
}
