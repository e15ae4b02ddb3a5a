/** The Die in words, for screen readers. */

import { gettext, ngettext, pgettext } from "../../ui/language.js";
import { GOLD_COUNT, move, squares } from "./rules.js";

/** @import { Course, Position } from "./rules.js" */

/** @type {Record<string, string>} */
const ROLL = {
  N: gettext("Roll north"),
  E: gettext("Roll east"),
  S: gettext("Roll south"),
  W: gettext("Roll west"),
};
/** @type {Record<string, string>} */
export const BLOCKED = {
  N: gettext("The way north is blocked."),
  E: gettext("The way east is blocked."),
  S: gettext("The way south is blocked."),
  W: gettext("The way west is blocked."),
};

/** @param {{mark: string, row: number, column: number}} square */
export function describeSquare({ mark, row, column }) {
  const at = { row: row + 1, column: column + 1, number: mark };
  if (mark === "#") return gettext("wall at row %(row)s column %(column)s", at);
  if (mark === "X") return gettext("exit at row %(row)s column %(column)s", at);
  if (mark === "S") return pgettext("a square", "start at row %(row)s column %(column)s", at);
  if (mark === ".") return pgettext("a square", "open at row %(row)s column %(column)s", at);
  return pgettext("a square", "gold %(number)s at row %(row)s column %(column)s", at);
}

/**
 * @param {Position} position
 * @param {string} [way] The roll that led to it.
 */
function describeDie({ row, column, die: [top, north, east] }, way) {
  const at = { row: row + 1, column: column + 1, top };
  const where =
    {
      N: gettext("Rolled north to row %(row)s column %(column)s, %(top)s on top.", at),
      E: gettext("Rolled east to row %(row)s column %(column)s, %(top)s on top.", at),
      S: gettext("Rolled south to row %(row)s column %(column)s, %(top)s on top.", at),
      W: gettext("Rolled west to row %(row)s column %(column)s, %(top)s on top.", at),
    }[way ?? ""] ?? gettext("The die is at row %(row)s column %(column)s, %(top)s on top.", at);
  // Translators: The face that each roll would bring to the top.
  const next = gettext("North raises %(north)s, east raises %(east)s.", { north, east });
  return `${where} ${next}`;
}

/** @param {Position} position */
function describeAim({ collected }) {
  return collected < GOLD_COUNT
    ? gettext("Next is gold %(number)s.", { number: collected + 1 })
    : gettext("The exit is open.");
}

/**
 * @param {Course} puzzle
 * @param {Position} position
 */
export function describe(puzzle, position) {
  const landmarks = squares(puzzle)
    .filter(({ mark }) => !"S.".includes(mark))
    .sort((a, b) => "X1234#".indexOf(a.mark) - "X1234#".indexOf(b.mark))
    .map(describeSquare);
  const rows = ngettext("%(count)s row", "%(count)s rows", puzzle.grid.length);
  const columns = ngettext("%(count)s column", "%(count)s columns", puzzle.grid[0].length);
  const grid = gettext("The grid has %(rows)s from north to south and %(columns)s: %(squares)s.", {
    rows,
    columns,
    squares: landmarks.join("; "),
  });
  return `${describeDie(position)} ${describeAim(position)} ${grid}`;
}

/**
 * @param {Course} _puzzle
 * @param {Position} before
 * @param {string} direction
 * @param {Position} after
 */
export function describeMove(_puzzle, before, direction, after) {
  const rolled = describeDie(after, direction);
  if (after.collected === before.collected) return rolled;
  const gold = gettext("Collected gold %(number)s.", { number: after.collected });
  return `${rolled} ${gold} ${describeAim(after)}`;
}

/**
 * @param {Course} puzzle
 * @param {Position} position
 * @param {string} direction
 */
export function describeRoll(puzzle, position, direction) {
  const blocked = move(puzzle, position, direction) === null;
  const roll = ROLL[direction];
  return blocked ? gettext("%(roll)s, blocked", { roll }) : roll;
}
