/** The Tower in words, for screen readers. */

/** @import { Pegs, Tower } from "./rules.js" */

export const PEG_NAMES = ["left", "middle", "right"];
export const BALL_NAMES = [
  "red triangle",
  "green square",
  "blue ring",
  "yellow star",
  "purple cross",
];

/** @param {number[]} balls */
function listBalls(balls) {
  return balls.map((ball) => BALL_NAMES[ball]).join(", ") || "empty";
}

/** @param {Pegs} pegs */
function listPegs(pegs) {
  return pegs.map((balls, peg) => `${PEG_NAMES[peg]}: ${listBalls(balls)}`).join("; ");
}

/**
 * @param {Tower} puzzle
 * @param {Pegs} pegs
 * @param {number} peg
 */
export function describePeg(puzzle, pegs, peg) {
  return `${PEG_NAMES[peg]} peg, holds ${puzzle.heights[peg]}: ${listBalls(pegs[peg])}`;
}

/**
 * @param {Tower} puzzle
 * @param {Pegs} pegs
 */
export function describe(puzzle, pegs) {
  return `The pegs hold ${puzzle.heights.join(", ")}. Balls are named from the bottom up. Goal, ${listPegs(puzzle.goal)}. Now, ${listPegs(pegs)}.`;
}

/**
 * @param {Tower} _puzzle
 * @param {Pegs} before
 * @param {string} move
 */
export function describeMove(_puzzle, before, move) {
  const [from, to] = [...move].map(Number);
  return `Moved ${listBalls(before[from].slice(-1))} from ${PEG_NAMES[from]} to ${PEG_NAMES[to]}.`;
}
