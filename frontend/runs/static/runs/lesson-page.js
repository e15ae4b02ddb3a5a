/** A few puzzles to try the controls on. It all happens in the page, so no run or clock starts. */

import { mountBoard } from "../js/boards/index.js";
import { announce } from "../js/ui/announce.js";
import { find, setText } from "../js/ui/dom.js";
import { gettext, pgettext } from "../js/ui/language.js";
import { Screen } from "./screen.js";

const root = find("#lesson");
const name = root.dataset.game ?? "";
const screen = new Screen(root);
/** @type {import("../js/boards/types.js").LessonStep[]} */
const steps = (await import(`../js/boards/${name}/lesson.js`)).default;
const board = await mountBoard(screen.part("board"), name, { mode: "play", onMove: judge });
let index = 0;

/** @param {number} step */
function begin(step) {
  index = step;
  const { puzzle, title, text, marks = [] } = steps[index];
  board.show(puzzle);
  board.mark(...marks);
  setText(screen.part("number"), `${index + 1}/${steps.length}`);
  coach("plain", title, text, "playing");
  showCount();
  announce(board.describe());
}

function judge() {
  const { puzzle, isDone, praise } = steps[index];
  board.mark();
  showCount();
  if (board.solved || isDone?.(board.position)) {
    const isLast = index === steps.length - 1;
    coach(
      "good",
      isLast ? gettext("You are ready") : pgettext("praise", "That’s it"),
      praise,
      isLast ? "done" : "next",
    );
  } else if (board.moves.length >= board.game.run.moveLimit(puzzle)) {
    coach(
      "bad",
      gettext("Out of moves"),
      gettext("Here it costs nothing. Plan every move, then try again."),
      "again",
    );
  }
}

function showCount() {
  const figures = { par: `${board.puzzle?.par}`, moves: board.moves.length };
  setText(screen.part("count"), gettext("Par %(par)s · Moves %(moves)s", figures));
}

/**
 * @param {string} tone
 * @param {string} title
 * @param {string} text
 * @param {string} offer
 */
function coach(tone, title, text, offer) {
  screen.part("coach").dataset.tone = tone;
  setText(screen.part("title"), title);
  setText(screen.part("text"), text);
  board.locked = offer !== "playing";
  screen.offer(offer);
}

screen.listen({ again: () => begin(index), next: () => begin(index + 1) });
begin(0);
