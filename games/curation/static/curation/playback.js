/** @import { Board } from "../js/boards/board.js" */
/** @import { Puzzle } from "../js/boards/types.js" */

const BEAT_MS = 550;
const REST_MS = 1200;

/**
 * Plays a line from the start, then shows the start again.
 * @param {Board} board
 * @param {Puzzle} puzzle
 * @param {string[]} line
 * @returns {() => void} Stops it, and leaves the board as it is.
 */
export function playLine(board, puzzle, line) {
  const step = () => {
    if (board.moves.length === line.length) return board.show(puzzle);
    board.play(line[board.moves.length]);
    timer = setTimeout(step, board.moves.length === line.length ? REST_MS : BEAT_MS);
  };
  board.show(puzzle);
  let timer = setTimeout(step, BEAT_MS / 2);
  return () => clearTimeout(timer);
}
