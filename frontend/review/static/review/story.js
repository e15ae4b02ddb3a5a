/** What happened in a puzzle, in facts and in words. A step is a count of moves made. */

import { gettext, ngettext, pgettext } from "../js/ui/language.js";

/** @import { Played } from "./types.js" */

/** @type {Record<string, string>} */
const LOSSES = {
  over_par: gettext("Out of moves"),
  timeout: gettext("Out of time"),
  skipped: pgettext("a puzzle", "Skipped"),
  resigned: gettext("Left unfinished"),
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
  if (played.outcome !== "solved") return LOSSES[played.outcome] ?? gettext("Not solved");
  const extra = played.moves.length - played.puzzle.par;
  return extra
    ? ngettext("%(count)s over par", "%(count)s over par", extra)
    : gettext("Solved in par");
}

/**
 * @param {number} number The move's, from 1.
 * @param {number | null} cost
 */
export function describeCost(number, cost) {
  if (cost === null) return gettext("Move %(number)s left no way to the goal", { number });
  return ngettext(
    "Move %(number)s cost %(count)s move",
    "Move %(number)s cost %(count)s moves",
    cost,
    { number },
  );
}

/**
 * @param {number} number The move's, from 1.
 * @param {number | null | undefined} cost It is unknown while the set is secret.
 */
function describeMistake(number, cost) {
  // Translators: After this move, the puzzle could no longer be solved in par.
  if (cost === undefined) return gettext("Move %(number)s lost par", { number });
  if (cost === null) {
    return gettext("Move %(number)s lost par: it left no way to the goal", { number });
  }
  return ngettext(
    "Move %(number)s lost par: it cost %(count)s move",
    "Move %(number)s lost par: it cost %(count)s moves",
    cost,
    { number },
  );
}

/**
 * @param {Played} played
 * @param {number} number The step.
 */
export function describeStep(played, number) {
  const total = played.moves.length;
  const cost = played.costs?.[number - 1];
  if (number > total) {
    return gettext("The best line’s move %(number)s of %(total)s", {
      number,
      total: played.puzzle.par,
    });
  }
  if (number === 0) return total ? gettext("Before the first move") : gettext("No move was made");
  if (number - 1 === played.first_mistake) return describeMistake(number, cost);
  if (cost !== undefined && cost !== 0) return describeCost(number, cost);
  if (number === total && played.outcome === "solved") {
    return gettext("Move %(number)s reached the goal", { number });
  }
  return number <= (played.first_mistake ?? total)
    ? gettext("Move %(number)s of %(total)s, on course for par", { number, total })
    : gettext("Move %(number)s of %(total)s", { number, total });
}
