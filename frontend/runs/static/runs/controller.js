import { Board } from "../js/boards/board.js";
import { loadGame } from "../js/boards/index.js";
import { announce } from "../js/ui/announce.js";
import { find, setText } from "../js/ui/dom.js";
import { gettext } from "../js/ui/language.js";
import { BestMark } from "./best.js";
import { Clock } from "./clock.js";
import { ClosingWarning } from "./closing.js";
import { bindSoundSwitch, cue } from "./feedback.js";
import { hasEnded } from "./outbox.js";
import { RunLink } from "./run-link.js";
import { Screen } from "./screen.js";
import { pendingVerdict, verdictOf } from "./words.js";

/** @import { AnyGame, Puzzle } from "../js/boards/types.js" */
/** @import { Run } from "./types.js" */

/** The pause in which a solved puzzle is seen, and the longer one before the result. */
const BEAT_MS = 750;
const LAST_BEAT_MS = 1200;

/**
 * @typedef {object} PlayOptions
 * @property {(run: Run) => void} [onEnd] Takes the place of going to the result page.
 * @property {(run: Run) => void} [onChange] Hears every state that the server sends.
 * @property {() => void} [onMove] Hears every move that the player makes.
 */

/**
 * Plays the run of a page that extends `runs/play.html`.
 * @param {PlayOptions} [options]
 */
export async function mountPlay(options = {}) {
  const root = find("[data-run]");
  return new Play(root, await loadGame(root.dataset.game ?? ""), options);
}

/** Draws the server's state with the player's unacknowledged moves on top, and nothing else. */
class Play {
  /** The number of the puzzle on the board. */
  #shown = 0;
  #ended = false;
  /** @type {number | undefined} Set while the page is about to ask for a puzzle by itself. */
  #beat;
  #hasAsked = false;
  /** @type {Run | null} The state before the one that has just arrived. */
  #heard = null;
  #best;
  #options;
  #screen;
  #clock;
  #closing;
  #board;
  #link;
  #dialog;

  /**
   * @param {HTMLElement} root
   * @param {AnyGame} game
   * @param {PlayOptions} options
   */
  constructor(root, game, options) {
    this.#options = { onEnd: () => location.replace(root.dataset.result ?? "/"), ...options };
    this.#screen = new Screen(root);
    /** @type {HTMLElement | null} */
    const mark = root.querySelector("[data-to-beat]");
    this.#best = mark && new BestMark(this.#screen, mark);
    this.#clock = new Clock(this.#screen.part("clock"), () => this.#update(null));
    const { closes } = root.dataset;
    this.#closing = closes && new ClosingWarning(this.#screen.part("closing"), closes);
    this.#dialog = /** @type {HTMLDialogElement} */ (this.#screen.part("resign-dialog"));
    this.#board = new Board(this.#screen.part("board"), game, {
      mode: "play",
      onMove: (move) => this.#move(move),
    });
    const { run = "", epoch = "" } = root.dataset;
    this.#link = new RunLink(run, epoch, (fresh) => this.#update(fresh));
    setText(this.#screen.part("hint"), game.run.hint);
    bindSoundSwitch(this.#screen.part("sound"));
    this.#listen();
  }

  get board() {
    return this.#board;
  }

  #listen() {
    this.#screen.listen({
      next: () => this.#link.send({ type: "next" }),
      skip: () => this.#link.send({ type: "skip" }),
      "ask-resign": () => this.#askToResign(),
      resign: () => this.#link.send({ type: "resign" }),
      "take-back": () => this.#link.takeBack(),
    });
    this.#dialog.addEventListener("close", () => this.#update(null));
    document.addEventListener("visibilitychange", () => this.#update(null));
  }

  #askToResign() {
    if (this.#dialog.showModal) return this.#dialog.showModal();
    // Safari has dialogs from version 15.4.
    const words = [...this.#dialog.querySelectorAll("h2, p")].map((each) => each.textContent);
    if (confirm(words.join(" ").replace(/\s+/g, " "))) this.#link.send({ type: "resign" });
  }

  /** @param {string} move */
  #move(move) {
    this.#link.send({ type: "move", move });
    cue(this.#board.solved ? "good" : "move");
    this.#options.onMove?.();
  }

  /** @param {Run | null} fresh */
  #update(fresh) {
    const { run, status, isCutOff } = this.#link;
    if (this.#ended) return;
    if (fresh) this.#hear(fresh);
    if (run?.puzzle) this.#showPuzzle(run, run.puzzle);
    this.#board.locked = !this.#takesMoves(run);
    if (isCutOff) this.#clock.stop();
    this.#screen.showStatus(status);
    this.#screen.showVerdict(run && this.#verdict(run), status);
    this.#screen.offer(this.#offer(run));
    if (!run) return;
    const figures = this.#liveFigures(run);
    this.#screen.showFigures(run, figures);
    this.#best?.show(run, figures.score);
    this.#scheduleNext(run);
    if (hasEnded(run)) this.#end(run);
  }

  /** @param {Run} run */
  #hear(run) {
    if (run.puzzle) this.#screen.showMoment("");
    else if (this.#heard?.puzzle) this.#markEnding(this.#heard, run);
    this.#heard = run;
    this.#clock.set(run);
    if (this.#closing) this.#closing.set(this.#link.closesInMs);
    this.#options.onChange?.(run);
  }

  /**
   * Gives the end of a puzzle its moment. A reload hears no such change, and so repeats none.
   * @param {Run} before
   * @param {Run} run
   */
  #markEnding(before, run) {
    if (run.last?.outcome !== "solved") {
      const isLast = run.lives === 1 && run.phase === "ready";
      this.#screen.showMoment(isLast ? "last-life" : "lost");
      return cue(isLast ? "lastLife" : "bad");
    }
    const passes = this.#best?.isPassed(run) && !this.#best.isPassed(before);
    this.#screen.showMoment(passes ? "passed" : "solved");
    if (passes) cue("passed");
  }

  /**
   * The board is usually there already, and is then left alone to finish its animation.
   * @param {Run} run
   * @param {Puzzle} puzzle
   */
  #showPuzzle(run, puzzle) {
    const moves = this.#link.outbox.movesAfter(run);
    const isNew = run.number !== this.#shown;
    if (isNew || `${moves}` !== `${this.#board.moves}`) this.#board.show(puzzle, moves);
    this.#shown = run.number;
    if (!isNew) return;
    const heading = gettext("Puzzle %(number)s, par %(par)s.", {
      number: run.number,
      par: `${puzzle.par}`,
    });
    announce(`${heading} ${this.#board.describe()}`);
  }

  /** @param {Run | null} run */
  #takesMoves(run) {
    const { outbox, isCutOff } = this.#link;
    if (!run?.puzzle || isCutOff || this.#board.solved || this.#clock.isOut) return false;
    const givenUp = outbox.commands.some(({ type }) => type !== "move");
    return !givenUp && this.#board.moves.length < this.#board.game.run.moveLimit(run.puzzle);
  }

  /** @param {Run} run */
  #verdict(run) {
    const { status, cameTooLate } = this.#link;
    if (!run.puzzle) return verdictOf(run, cameTooLate);
    // On a sound link the server's own word is a moment away.
    if (status === "live") return null;
    return pendingVerdict(run, this.#board.solved, this.#clock.isOut);
  }

  /**
   * What a solution earns is only pending, because it may reach the server too late.
   * @param {Run} run
   */
  #liveFigures({ puzzle, score, last }) {
    if (!puzzle) return { score, pending: 0, used: last?.moves ?? 0 };
    const { game, moves, solved } = this.#board;
    const [sure, hoped] = [false, solved].map((isSolved) =>
      game.run.liveScore(score, puzzle, moves.length, isSolved),
    );
    return { score: sure, pending: hoped - sure, used: moves.length };
  }

  /** @param {Run | null} run */
  #offer(run) {
    const { status, outbox } = this.#link;
    if (status === "moved" || status === "signed-out") return status;
    if (!this.#board.locked) return "playing";
    const isUndecided = outbox.commands.length || this.#board.solved || this.#clock.isOut;
    if (run?.puzzle) return isUndecided ? null : "spent";
    const waits = run?.phase === "ready" && !outbox.commands.length && !this.#goesOnItself(run);
    return waits ? "next" : null;
  }

  /** @param {Run} run */
  #goesOnItself({ last }) {
    return !last || (last.outcome === "solved" && this.#board.game.run.advancesItself);
  }

  /**
   * A puzzle's clock starts when it is asked for, so the page asks only while it can be played.
   * @param {Run} run
   */
  #scheduleNext(run) {
    const { status, outbox } = this.#link;
    const idle = run.phase === "ready" && status === "live" && outbox.commands.length === 0;
    if (!idle || !this.#goesOnItself(run) || document.hidden || this.#dialog.open) {
      clearTimeout(this.#beat);
      this.#beat = undefined;
      return;
    }
    const ask = () => {
      this.#beat = undefined;
      this.#hasAsked = true;
      if (!this.#dialog.open) this.#link.send({ type: "next" });
    };
    this.#beat ??= setTimeout(ask, run.last || this.#hasAsked ? BEAT_MS : 0);
  }

  /** @param {Run} run */
  #end(run) {
    this.#ended = true;
    this.#link.stop();
    this.#dialog.close?.();
    const worthSeeing = this.#shown > 0 && run.last?.outcome !== "resigned";
    setTimeout(() => this.#options.onEnd(run), worthSeeing ? LAST_BEAT_MS : 0);
  }
}
