/** The Die's move rule, kept equal to the server's by a test on shared vectors. */

/** @typedef {number[]} Faces The top, and the faces that a roll north and a roll east raise. */
/** @typedef {{grid: string[], die: Faces, par: number}} Course */
/** @typedef {{row: number, column: number, die: Faces, collected: number}} Position */

export const GOLD_COUNT = 4;

/** @type {Record<string, {rows: number, columns: number, roll: (die: Faces) => Faces}>} */
export const DIRECTIONS = {
  N: { rows: -1, columns: 0, roll: ([t, n, e]) => [n, 7 - t, e] },
  E: { rows: 0, columns: 1, roll: ([t, n, e]) => [e, n, 7 - t] },
  S: { rows: 1, columns: 0, roll: ([t, n, e]) => [7 - n, t, e] },
  W: { rows: 0, columns: -1, roll: ([t, n, e]) => [7 - e, n, t] },
};

/**
 * Every square, in reading order.
 * @param {Course} puzzle
 */
export function squares(puzzle) {
  return puzzle.grid.flatMap((marks, row) =>
    [...marks].map((mark, column) => ({ mark, row, column })),
  );
}

/**
 * A grid in the editor may have no start yet; the die is then at row -1.
 * @param {Course} puzzle
 * @returns {Position}
 */
export function start(puzzle) {
  const { row = -1, column = -1 } = squares(puzzle).find(({ mark }) => mark === "S") ?? {};
  return { row, column, die: puzzle.die, collected: 0 };
}

/**
 * @param {Course} puzzle
 * @param {Position} position
 * @param {string} move
 * @returns {Position | null}
 */
export function move(puzzle, position, move) {
  if (!Object.keys(DIRECTIONS).includes(move) || isSolved(puzzle, position)) return null;
  const { rows, columns, roll } = DIRECTIONS[move];
  const [row, column] = [position.row + rows, position.column + columns];
  const mark = puzzle.grid[row]?.[column];
  if (mark === undefined || mark === "#") return null;
  const die = roll(position.die);
  const wanted = position.collected + 1;
  const collects = mark === `${wanted}` && die[0] === wanted;
  return { row, column, die, collected: collects ? wanted : position.collected };
}

/**
 * @param {Course} puzzle
 * @param {Position} position
 */
export function isSolved(puzzle, { row, column, collected }) {
  return collected === GOLD_COUNT && puzzle.grid[row][column] === "X";
}
