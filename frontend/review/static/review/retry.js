/** "Try again from here": the puzzle on a live board. Nothing of it reaches the server. */

import { mountBoard } from "../js/boards/index.js";
import { find, setText } from "../js/ui/dom.js";
import { gettext, ngettext } from "../js/ui/language.js";
import { isWasted, movesOf } from "./story.js";

/** @import { Played } from "./types.js" */

/**
 * The moves to keep. A wasted move on screen is taken back, and a puzzle that is over goes back
 * to where par was lost.
 * @param {Played} played
 * @param {number} step
 */
function keptMoves(played, step) {
  const moves = movesOf(played);
  const over = step >= moves.length && ["solved", "over_par"].includes(played.outcome);
  if (over) return moves.slice(0, played.first_mistake ?? 0);
  return moves.slice(0, isWasted(played, step) ? step - 1 : step);
}

/**
 * @param {Played} played
 * @param {string[]} moves
 * @param {boolean} solved
 */
function describeTry(played, moves, solved) {
  const extra = moves.length - played.puzzle.par;
  if (solved && !extra) return gettext("Solved in par!");
  if (solved) return ngettext("Solved, %(count)s over par.", "Solved, %(count)s over par.", extra);
  if (extra >= 0) return gettext("Par is spent. Play on, or undo.");
  const mistake = played.first_mistake ?? Infinity;
  const repeats = movesOf(played)
    .slice(0, mistake + 1)
    .every((move, index) => move === moves[index]);
  if (moves.length > mistake && repeats) {
    return gettext("Move %(number)s lost par. Undo to mend it.", { number: mistake + 1 });
  }
  return ngettext("%(count)s move left for par.", "%(count)s moves left for par.", -extra);
}

/**
 * Returns the function that begins a try.
 * @param {HTMLElement} panel
 * @param {string} game
 */
export async function mountRetry(panel, game) {
  const status = find("[data-retry-status]", panel);
  const undo = find("[data-undo]", panel);
  const board = await mountBoard(find("[data-retry-board]", panel), game, {
    mode: "play",
    onMove: () => report(),
  });
  /** @type {Played} */
  let played;
  /** @type {string[]} */
  let kept = [];

  function report() {
    const count = ngettext(
      "%(count)s move · par %(par)s",
      "%(count)s moves · par %(par)s",
      board.moves.length,
      { par: played.puzzle.par },
    );
    setText(find("[data-retry-count]", panel), count);
    setText(status, describeTry(played, board.moves, board.solved));
    status.classList.toggle("is-solved", board.solved);
    undo.setAttribute("aria-disabled", `${board.moves.length === 0}`);
    board.locked = board.solved;
  }

  /** @param {string[]} moves */
  function show(moves) {
    board.show(played.puzzle, moves);
    report();
  }

  undo.addEventListener("click", () => show(board.moves.slice(0, -1)));
  find("[data-restart]", panel).addEventListener("click", () => show(kept));
  return (/** @type {Played} */ puzzle, /** @type {number} */ step) => {
    [played, kept] = [puzzle, keptMoves(puzzle, step)];
    show(kept);
    status.focus({ preventScroll: true });
  };
}
