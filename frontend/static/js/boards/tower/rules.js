/** The Tower's move rule, kept equal to the server's by a test on shared vectors. */

/** @typedef {number[][]} Pegs Left to right, each with its balls from bottom to top. */
/** @typedef {{heights: number[], start: Pegs, goal: Pegs, par: number}} Tower */

/** @param {Tower} puzzle */
export function start(puzzle) {
  return puzzle.start;
}

/**
 * @param {Tower} puzzle
 * @param {Pegs} pegs
 * @param {string} move From-peg then to-peg.
 * @returns {Pegs | null}
 */
export function move(puzzle, pegs, move) {
  if (!/^[0-2]{2}$/.test(move)) return null;
  const [from, to] = [...move].map(Number);
  if (from === to || pegs[from].length === 0 || pegs[to].length >= puzzle.heights[to]) return null;
  return pegs.map((balls, peg) => {
    if (peg === from) return balls.slice(0, -1);
    return peg === to ? [...balls, ...pegs[from].slice(-1)] : balls;
  });
}

/**
 * @param {Tower} puzzle
 * @param {Pegs} pegs
 */
export function isSolved(puzzle, pegs) {
  return JSON.stringify(pegs) === JSON.stringify(puzzle.goal);
}
