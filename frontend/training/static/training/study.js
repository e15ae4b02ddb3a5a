/** After a miss: the mistake, another try and the best line, on a board of the page alone. */

import { Board } from "../js/boards/board.js";
import { find, setText } from "../js/ui/dom.js";
import { gettext, ngettext } from "../js/ui/language.js";
import { describeOutcome, movesOf } from "../review/story.js";
import { part, say } from "./coach.js";

/** @import { AnyGame } from "../js/boards/types.js" */
/** @import { Played } from "../review/types.js" */

const STEP_MS = 750;

export class Study {
  /** @type {Played | null} */
  #played = null;
  /** @type {number | undefined} */
  #timer;
  #board;

  /** @param {AnyGame} game */
  constructor(game) {
    this.#board = new Board(part("second-board"), game, {
      mode: "play",
      onMove: () => this.#reportTry(),
    });
    part("try-again").addEventListener("click", () => this.#tryAgain());
    part("best-line").addEventListener("click", () => this.#playBestLine());
  }

  /** @param {Played | null} played The puzzle that was missed, or null to put it away. */
  open(played) {
    clearTimeout(this.#timer);
    this.#played = played;
    find("[data-run]").classList.toggle("is-studying", played !== null);
    for (const name of ["second-board", "try-again", "best-line"]) part(name).hidden = !played;
    if (played) this.#showMistake(played);
  }

  /** The play page writes its own count of moves whenever it hears from the server. */
  showCount() {
    if (this.#played) setText(part("moves"), this.#board.moves.length);
  }

  /** @param {Played} played */
  #showMistake(played) {
    const { first_mistake: index, coach } = played;
    const moves = movesOf(played);
    this.#reset(played, moves.slice(0, index ?? moves.length));
    if (index === null) {
      const text = moves.length
        ? gettext("You were still on course for par.")
        : gettext("Have a look, or try it.");
      // Translators: Puts a full stop after a label such as "Skipped".
      const title = gettext("%(outcome)s.", { outcome: describeOutcome(played) });
      return say("plain", title, text);
    }
    say("bad", gettext("Move %(number)s lost par.", { number: index + 1 }), coach?.text ?? "");
    this.#timer = setTimeout(() => {
      this.#board.play(moves[index]);
      this.#board.mark(...(coach?.marks ?? []));
      this.showCount();
    }, STEP_MS);
  }

  #tryAgain() {
    if (!this.#played) return;
    this.#reset(this.#played, []);
    this.#reportTry();
  }

  #reportTry() {
    const { moves, solved } = this.#board;
    const left = (this.#played?.puzzle.par ?? 0) - moves.length;
    this.#board.locked = solved || left === 0;
    this.showCount();
    const toGo = ngettext("%(count)s move left for par.", "%(count)s moves left for par.", left);
    if (solved) say("good", gettext("Solved in par!"), gettext("A second try is not rated."));
    else if (left) say("plain", gettext("Another try."), toGo);
    else say("bad", gettext("Par is spent."), gettext("Try again, or watch the best line."));
  }

  #playBestLine() {
    if (!this.#played) return;
    const line = this.#played.best_line ?? [];
    this.#reset(this.#played, []);
    const title = ngettext(
      "The best line takes %(count)s move.",
      "The best line takes %(count)s moves.",
      line.length,
    );
    say("good", title, "");
    const step = () => {
      this.#board.play(line[this.#board.moves.length]);
      this.showCount();
      if (this.#board.moves.length < line.length) this.#timer = setTimeout(step, STEP_MS);
    };
    this.#timer = setTimeout(step, STEP_MS);
  }

  /**
   * @param {Played} played
   * @param {string[]} moves
   */
  #reset({ puzzle }, moves) {
    clearTimeout(this.#timer);
    this.#board.show(puzzle, moves);
    this.#board.mark();
    this.#board.locked = true;
    this.showCount();
  }
}
