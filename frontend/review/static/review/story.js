/** What happened in a puzzle, in facts and in words. A step is a count of moves made. */

import { plural } from "../js/ui/format.js";

/** @import { Played } from "./types.js" */

/** @type {Record<string, string>} */
const LOSSES = {
  over_par: "Out of moves",
  timeout: "Out of time",
  skipped: "Skipped",
  resigned: "Left unfinished",
};

/**
 * A puzzle's number as play and the result show it. `played.number` is its place in the set, which
 * is higher if the run left out the set's first puzzles.
 * @param {number} index
 */
export function numberInRun(index) {
  return index + 1;
}

/** @param {Played} played */
export function movesOf(played) {
  return played.moves.map(({ move }) => move);
}

/**
 * @param {Played} played
 * @returns {"par" | "over" | "lost"}
 */
export function gradeOf(played) {
  if (played.outcome !== "solved") return "lost";
  return played.first_mistake === null ? "par" : "over";
}

/**
 * Whether the move that reached this step is known to have wasted anything.
 * @param {Played} played
 * @param {number} step
 */
export function isWasted(played, step) {
  const cost = played.costs?.[step - 1];
  return step - 1 === played.first_mistake || (cost !== undefined && cost !== 0);
}

/** @param {Played} played */
export function describeOutcome(played) {
  if (played.outcome !== "solved") return LOSSES[played.outcome] ?? "Not solved";
  const extra = played.moves.length - played.puzzle.par;
  return extra ? `${extra} over par` : "Solved in par";
}

/** @param {number | null} cost */
export function describeCost(cost) {
  return cost === null ? "left no way to the goal" : `cost ${plural(cost, "move")}`;
}

/**
 * @param {Played} played
 * @param {number} step
 */
export function describeStep(played, step) {
  const made = played.moves.length;
  const cost = played.costs?.[step - 1];
  if (step > made) return `The best line’s move ${step} of ${played.puzzle.par}`;
  if (step === 0) return made ? "Before the first move" : "No move was made";
  if (step - 1 === played.first_mistake) {
    return `Move ${step} lost par${cost === undefined ? "" : `: it ${describeCost(cost)}`}`;
  }
  if (cost !== undefined && cost !== 0) return `Move ${step} ${describeCost(cost)}`;
  const onCourse = step <= (played.first_mistake ?? made);
  if (step === made && played.outcome === "solved") return `Move ${step} reached the goal`;
  return `Move ${step} of ${made}${onCourse ? ", on course for par" : ""}`;
}
