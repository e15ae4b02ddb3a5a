import { gettext } from "../../ui/language.js";
import { createView } from "./view.js";

/** @typedef {{target: number, par: number}} Climb */

/** @type {import("../types.js").Game<Climb, number>} */
export default {
  start: () => 1,
  move({ target }, number, move) {
    const after = { add: number + 1, double: number * 2 }[move];
    return after !== undefined && after <= target ? after : null;
  },
  isSolved: ({ target }, number) => number === target,
  describe: ({ target }, number) =>
    gettext("You are at %(number)s. The target is %(target)s.", { number, target }),
  describeMove: (_puzzle, before, _move, after) =>
    gettext("Climbed from %(before)s to %(after)s.", { before, after }),
  createView,
  keys: { a: "add", d: "double" },
  run: {
    moveLimit: ({ par }) => par,
    liveScore: (score, _puzzle, _used, solved) => score + Number(solved),
    advancesItself: true,
    hint: gettext("Add one or double, to land on the target."),
  },
};
