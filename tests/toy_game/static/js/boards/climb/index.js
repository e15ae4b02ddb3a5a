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
  describe: ({ target }, number) => `You are at ${number}. The target is ${target}.`,
  describeMove: (_puzzle, before, _move, after) => `Climbed from ${before} to ${after}.`,
  createView,
  keys: { a: "add", d: "double" },
  run: {
    moveLimit: ({ par }) => par,
    liveScore: (score, _puzzle, _used, solved) => score + Number(solved),
    advancesItself: true,
    hint: "Add one or double, to land on the target.",
  },
};
