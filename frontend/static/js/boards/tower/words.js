/** The Tower in words, for screen readers. Phrases are whole, so that their words can agree. */

import { gettext, joined, pgettext } from "../../ui/language.js";

/** @import { Pegs, Tower } from "./rules.js" */

export const PEG_NAMES = [gettext("left peg"), gettext("middle peg"), gettext("right peg")];
export const GOAL_PEG_NAMES = [
  gettext("Goal's left peg"),
  gettext("Goal's middle peg"),
  gettext("Goal's right peg"),
];
export const EMPTY = [
  gettext("The left peg is empty."),
  gettext("The middle peg is empty."),
  gettext("The right peg is empty."),
];
export const FULL = [
  gettext("The left peg is full."),
  gettext("The middle peg is full."),
  gettext("The right peg is full."),
];
export const BALL_NAMES = [
  gettext("red triangle"),
  gettext("green square"),
  gettext("blue ring"),
  gettext("yellow star"),
  gettext("purple cross"),
];
export const LIFTED = [
  gettext("Lifted red triangle."),
  gettext("Lifted green square."),
  gettext("Lifted blue ring."),
  gettext("Lifted yellow star."),
  gettext("Lifted purple cross."),
];
export const PUT_BACK = [
  gettext("Put back red triangle."),
  gettext("Put back green square."),
  gettext("Put back blue ring."),
  gettext("Put back yellow star."),
  gettext("Put back purple cross."),
];
const MOVED = [
  // Translators: %(route)s is such as "from left to middle".
  gettext("Moved red triangle %(route)s."),
  gettext("Moved green square %(route)s."),
  gettext("Moved blue ring %(route)s."),
  gettext("Moved yellow star %(route)s."),
  gettext("Moved purple cross %(route)s."),
];
/** @type {Record<string, string>} */
const ROUTES = {
  "01": pgettext("pegs", "from left to middle"),
  "02": pgettext("pegs", "from left to right"),
  10: pgettext("pegs", "from middle to left"),
  12: pgettext("pegs", "from middle to right"),
  20: pgettext("pegs", "from right to left"),
  21: pgettext("pegs", "from right to middle"),
};

/** @param {number[]} balls */
function listBalls(balls) {
  return joined(balls.map((ball) => BALL_NAMES[ball])) || pgettext("a peg", "empty");
}

/** @param {Pegs} pegs */
function listPegs(pegs) {
  const [left, middle, right] = pegs.map(listBalls);
  return { left, middle, right };
}

/**
 * @param {Tower} puzzle
 * @param {Pegs} pegs
 * @param {number} peg
 */
export function describePeg(puzzle, pegs, peg, names = PEG_NAMES) {
  const values = { peg: names[peg], height: puzzle.heights[peg], balls: listBalls(pegs[peg]) };
  // Translators: It has room for %(height)s balls.
  return gettext("%(peg)s, holds %(height)s: %(balls)s", values);
}

/**
 * @param {Tower} puzzle
 * @param {Pegs} pegs
 */
export function describe(puzzle, pegs) {
  const heights = joined(puzzle.heights.map(String));
  return [
    gettext("The pegs hold %(heights)s. Balls are named from the bottom up.", { heights }),
    gettext("Goal, left: %(left)s; middle: %(middle)s; right: %(right)s.", listPegs(puzzle.goal)),
    gettext("Now, left: %(left)s; middle: %(middle)s; right: %(right)s.", listPegs(pegs)),
  ].join(" ");
}

/**
 * @param {Tower} _puzzle
 * @param {Pegs} before
 * @param {string} move
 */
export function describeMove(_puzzle, before, move) {
  const [ball] = before[Number(move[0])].slice(-1);
  return MOVED[ball].replace("%(route)s", ROUTES[move]);
}
