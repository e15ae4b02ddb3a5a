import { gettext } from "../../ui/language.js";
import * as rules from "./rules.js";
import { TowerView } from "./view.js";
import { describe, describeMove } from "./words.js";

/** @type {import("../types.js").Game<rules.Tower, rules.Pegs>} */
export default {
  ...rules,
  describe,
  describeMove,
  createView: (puzzle, mode) => new TowerView(puzzle, mode),
  keys: {
    1: "start:0",
    2: "start:1",
    3: "start:2",
    arrowleft: "start:0",
    arrowdown: "start:1",
    arrowup: "start:1",
    arrowright: "start:2",
  },
  run: {
    moveLimit: (puzzle) => puzzle.par,
    liveScore: (score, puzzle, _used, solved) => score + (solved ? puzzle.par : 0),
    advancesItself: true,
    hint: gettext("Drag a ball to another peg, or tap one peg and then another."),
  },
};
