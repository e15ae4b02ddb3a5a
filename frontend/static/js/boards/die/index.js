import { gettext } from "../../ui/language.js";
import { isSolved, move, start } from "./rules.js";
import { DieView } from "./view.js";
import { describe, describeMove } from "./words.js";

/** @import { Course, Position } from "./rules.js" */

/** @type {import("../types.js").Game<Course, Position>} */
export default {
  start,
  move,
  isSolved,
  describe,
  describeMove,
  createView: (puzzle, mode) => new DieView(puzzle, mode),
  keys: {
    arrowup: "N",
    arrowright: "E",
    arrowdown: "S",
    arrowleft: "W",
    w: "N",
    d: "E",
    s: "S",
    a: "W",
  },
  run: {
    moveLimit: () => 1000,
    liveScore: (score, puzzle, used) => score + Math.max(0, used - puzzle.par),
    advancesItself: false,
    hint: gettext("Swipe, or tap beside the die. Land on each gold square with its number up."),
  },
};
