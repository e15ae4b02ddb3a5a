import { announce } from "../../js/ui/announce.js";
import { gettext } from "../../js/ui/language.js";
import { hint, numberChoice, row } from "./controls.js";

/** @import { Puzzle } from "../../js/boards/types.js" */
/** @import { Pegs } from "../../js/boards/tower/rules.js" */

const HEIGHTS = [1, 2, 3, 4, 5, 6];
const BALLS = [0, 1, 2, 3, 4];
const PEGS = [gettext("Left peg"), gettext("Middle peg"), gettext("Right peg")];

/**
 * The puzzle with other heights or balls. Each ball stays put if it can, or takes a free place.
 * @param {Puzzle} puzzle
 * @param {number[]} heights
 * @param {number[]} balls
 */
function refitted(puzzle, heights, balls) {
  const fit = (/** @type {Pegs} */ pegs) => {
    const kept = pegs.map((peg, index) =>
      peg.filter((ball) => balls.includes(ball)).slice(0, heights[index]),
    );
    for (const ball of balls.filter((each) => !kept.flat().includes(each)))
      kept.find((peg, index) => peg.length < heights[index])?.push(ball);
    return kept;
  };
  return { heights, start: fit(puzzle.start), goal: fit(puzzle.goal) };
}

/**
 * @param {Puzzle} puzzle
 * @returns {number[]} The puzzle's own balls, then those that it could be given.
 */
function ballsInOrder(puzzle) {
  return [...new Set([...puzzle.start.flat().sort(), ...BALLS])];
}

/**
 * @param {number[][]} pegs
 * @returns {any[][]}
 */
function copyOf(pegs) {
  return pegs.map((balls) => [...balls]);
}

/**
 * @param {number[]} heights
 * @param {number} peg
 * @param {number} height
 */
function withHeight(heights, peg, height) {
  return heights.map((old, index) => (index === peg ? height : old));
}

/**
 * The puzzle with a top ball moved, or null if it has no room there.
 * @param {Puzzle} puzzle
 * @param {string} side `start` or `goal`.
 * @param {number} from
 * @param {number} to
 */
function withBallMoved(puzzle, side, from, to) {
  if (puzzle[side][to].length >= puzzle.heights[to]) return null;
  const pegs = copyOf(puzzle[side]);
  pegs[to].push(pegs[from].pop());
  return { ...puzzle, [side]: pegs };
}

/**
 * The puzzle with a peg's top ball put under the others, which reaches orders that no move does.
 * @param {Puzzle} puzzle
 * @param {string} side
 * @param {number} peg
 */
function withPegTurned(puzzle, side, peg) {
  const pegs = copyOf(puzzle[side]);
  pegs[peg].unshift(pegs[peg].pop());
  return { ...puzzle, [side]: pegs };
}

/** @type {import("./controls.js").Toolbox} */
export default {
  blank: { heights: [3, 2, 1], start: [[0, 1, 2], [], []], goal: [[0, 1, 2], [], []] },

  mount(host, { current, change, mark }) {
    const count = () => current().start.flat().length;
    const room = (/** @type {number[]} */ heights) => heights.reduce((sum, each) => sum + each);
    const refit = (/** @type {number[]} */ heights, balls = count()) =>
      change(refitted(current(), heights, ballsInOrder(current()).slice(0, balls)));
    const balls = numberChoice(gettext("Balls"), [2, 3, 4, 5], (wanted) =>
      refit(current().heights, wanted),
    );
    const pegs = PEGS.map((name, peg) =>
      numberChoice(name, HEIGHTS, (height) => refit(withHeight(current().heights, peg, height))),
    );
    host.append(
      hint(
        gettext(
          "In the goal or below it, tap a peg and then another to move its top ball. Tap a peg twice to put its top ball at the bottom.",
        ),
      ),
      row([balls, ...pegs]),
    );

    let chosen = "";
    const choose = (/** @type {string} */ spot) => {
      chosen = spot;
      mark(spot);
    };
    return {
      tap(spot) {
        const [[side, peg], [chosenSide, chosenPeg]] = [spot.split(":"), chosen.split(":")];
        if (side !== chosenSide) return choose(current()[side][peg].length ? spot : "");
        if (spot === chosen) return change(withPegTurned(current(), side, Number(peg)));
        const moved = withBallMoved(current(), side, Number(chosenPeg), Number(peg));
        if (moved) return change(moved);
        announce(gettext("That peg is full, and is now the one chosen."));
        choose(spot);
      },
      show() {
        const { heights } = current();
        choose("");
        balls.show(count(), (wanted) => wanted <= room(heights));
        for (const [peg, choice] of pegs.entries())
          choice.show(heights[peg], (height) => room(withHeight(heights, peg, height)) >= count());
      },
    };
  },
};
