import { setText } from "../js/ui/dom.js";
import { gettext } from "../js/ui/language.js";
import { part, say } from "./coach.js";

/** @import { Board } from "../js/boards/board.js" */
/** @import { Run } from "../runs/types.js" */
/** @typedef {{seq: number, text: string, marks: string[], par_in_reach: boolean}} Hint */

const IDEA = 1;
const MOVE = 2;
const ANSWER_MS = 10000;

/** The Hint button: first what to think about, then the next move. */
export class Hints {
  /** @type {Run | null} */
  #run = null;
  #level = IDEA;
  #lastIdea = "";
  #isWanted = false;
  #isAsking = false;
  #button = part("ask-hint");
  #board;
  #onHint;

  /**
   * @param {Board} board
   * @param {(number: number) => void} onHint Hears which puzzle a hint has made unrated.
   */
  constructor(board, onHint) {
    this.#board = board;
    this.#onHint = onHint;
    this.#button.addEventListener("click", (event) => {
      // The second tap of a double tap must not give the move away.
      const isRepeat = this.#isAsking || (this.#level === MOVE && event.detail > 1);
      this.#isWanted ||= !isRepeat;
      this.#askIfWanted();
    });
  }

  /** @param {Run} run */
  hear(run) {
    if (run.number !== this.#run?.number || !run.puzzle) {
      this.#lastIdea = "";
      this.clear();
    }
    this.#run = run;
    this.#button.hidden = !run.puzzle;
    this.#askIfWanted();
  }

  /** A hint is for one position. */
  clear() {
    this.#isWanted = false;
    this.#offer(IDEA);
    this.#board.mark();
  }

  /** The server gives a hint for the position that it has, so this waits for it to have ours. */
  get #isInStep() {
    return Boolean(this.#run?.puzzle) && this.#run?.moves.length === this.#board.moves.length;
  }

  async #askIfWanted() {
    if (!this.#isWanted || this.#isAsking || !this.#run) return;
    if (!this.#isInStep)
      return say("plain", "", gettext("The hint comes once your moves are saved."));
    const { number } = this.#run;
    [this.#isWanted, this.#isAsking] = [false, true];
    try {
      let [level, hint] = [this.#level, await this.#fetch(this.#level)];
      if (level === IDEA && hint.text === this.#lastIdea)
        [level, hint] = [MOVE, await this.#fetch(MOVE)];
      if (hint.par_in_reach) this.#onHint(number);
      if (hint.seq === this.#run.seq && this.#isInStep) this.#show(hint, level);
    } catch {
      if (this.#isInStep)
        say("bad", gettext("No hint came."), gettext("Check your connection and ask again."));
    } finally {
      this.#isAsking = false;
    }
  }

  /**
   * @param {number} level
   * @returns {Promise<Hint>}
   */
  async #fetch(level) {
    // The cookie, unlike a token in the page, is still right after a sign-up in another tab.
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
    const patience = new AbortController();
    setTimeout(() => patience.abort(), ANSWER_MS);
    const answer = await fetch(`/api/v1/runs/${this.#run?.id}/hints`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify({ level }),
      signal: patience.signal,
    });
    if (!answer.ok) throw new Error(`A hint was refused with ${answer.status}`);
    return answer.json();
  }

  /**
   * @param {Hint} hint
   * @param {number} level
   */
  #show({ text, marks, par_in_reach }, level) {
    if (level === IDEA) this.#lastIdea = text;
    say("hint", par_in_reach ? "" : gettext("Par is out of reach."), text);
    this.#board.mark(...marks);
    this.#offer(MOVE);
  }

  /** @param {number} level */
  #offer(level) {
    this.#level = level;
    setText(this.#button, level === IDEA ? gettext("Hint") : gettext("Show move"));
  }
}
