/** Steps, scrubs and plays through a reviewed run. Its page loads `review/replay.css`. */

import { Board } from "../js/boards/board.js";
import { loadGame } from "../js/boards/index.js";
import { html, setAttributes, setText } from "../js/ui/dom.js";
import { formatDuration } from "../js/ui/format.js";
import { gettext, pgettext } from "../js/ui/language.js";
import { buildControls, describeSpeed, icon, trackOf } from "./controls.js";
import { Playback } from "./playback.js";
import { describeOutcome, describeStep, gradeOf, isWasted, movesOf, numberInRun } from "./story.js";

/** @import { AnyGame } from "../js/boards/types.js" */
/** @import { Played, Review } from "./types.js" */

/**
 * @typedef {object} ReplayOptions
 * @property {string} [whose] The label of the line that was played, when the best is beside it.
 * @property {boolean} [continuous] Whether playback goes on into the next puzzle.
 * @property {string} [themesAt] The address under which the game's themes are.
 * @property {(played: Played, index: number) => void} [onPuzzle]
 * @property {(step: number) => void} [onStep]
 */

const SPEEDS = [1, 2, 4, 16];
const BEAT_MS = 700;

/**
 * @param {Board} board
 * @param {Played} played
 * @param {string[]} moves
 * @param {boolean} animated
 */
function showMoves(board, played, moves, animated) {
  if (animated && moves.length === board.moves.length + 1) board.play(moves[moves.length - 1]);
  else if (!animated || moves.length !== board.moves.length) board.show(played.puzzle, moves);
}

export class Replay {
  index = 0;
  /** How many moves of the puzzle have been made on screen. */
  step = 0;
  /** When each step falls due, from step 0. The best line's further moves come a beat apart. */
  #times = [0];
  #playback = new Playback((ms) => this.#tick(ms));
  #parts;
  #boards;
  #options;

  /**
   * @param {HTMLElement} host
   * @param {AnyGame} game
   * @param {Played[]} puzzles At least one.
   * @param {ReplayOptions} options
   */
  constructor(host, game, puzzles, options) {
    this.puzzles = puzzles;
    this.#options = options;
    this.#parts = buildControls(
      host,
      puzzles,
      options.whose ?? pgettext("the moves on a board", "Played"),
    );
    const { played, best } = this.#parts;
    this.#boards = { played: new Board(played.board, game), best: new Board(best.board, game) };
    this.#listen();
    this.open(0);
  }

  get played() {
    return this.puzzles[this.index];
  }

  get #lastStep() {
    return this.#times.length - 1;
  }

  /** @param {number} index */
  open(index, step = 0) {
    this.index = index;
    const { played } = this;
    const { tabs, strip, title, outcome, best, track, slider, mistake } = this.#parts;
    this.#times = [0, ...played.moves.map(({ at_ms }) => Math.max(0, at_ms - played.credit_ms))];
    while (this.#lastStep < (played.best_line?.length ?? 0)) {
      this.#times.push(Math.max(played.time_ms, this.#times[this.#lastStep]) + BEAT_MS);
    }
    for (const tab of tabs) tab.setAttribute("aria-pressed", `${tab === tabs[index]}`);
    strip.scrollLeft = tabs[index].offsetLeft - (strip.clientWidth - tabs[index].offsetWidth) / 2;
    const figures = { number: numberInRun(index), par: played.puzzle.par };
    setText(title, gettext("Puzzle %(number)s · par %(par)s", figures));
    setText(outcome, describeOutcome(played));
    outcome.dataset.grade = gradeOf(played);
    best.figure.hidden = played.best_line === null || gradeOf(played) === "par";
    best.figure.parentElement?.classList.toggle("is-single", Boolean(best.figure.hidden));
    track.replaceChildren(...trackOf(played, this.#lastStep));
    slider.max = `${this.#lastStep}`;
    // A disabled button would drop the focus.
    mistake.setAttribute("aria-disabled", `${played.first_mistake === null}`);
    this.#showCoach(played);
    this.#options.onPuzzle?.(played, index);
    this.#show(step, false);
    this.#resume();
  }

  /**
   * Goes to a step. Playback, if it is on, goes on from there.
   * @param {number} step
   */
  seek(step) {
    this.#show(step, true);
    this.#resume();
  }

  pause() {
    this.#playback.stop();
    this.#showPlayButton();
  }

  toggle() {
    if (this.#playback.running) return this.pause();
    if (this.step === this.#lastStep) this.#show(0, false);
    this.#playback.start(this.#times[this.step]);
    this.#showPlayButton();
  }

  /**
   * One move on or back, into the neighbouring puzzle at either end.
   * @param {1 | -1} direction
   */
  nudge(direction) {
    const step = this.step + direction;
    if (step >= 0 && step <= this.#lastStep) this.seek(step);
    else if (this.puzzles[this.index + direction]) {
      this.open(this.index + direction, direction === 1 ? 0 : Infinity);
    }
  }

  #listen() {
    const { tabs, slider, mistake, back, play, forward, speed } = this.#parts;
    for (const [index, tab] of tabs.entries()) {
      tab.addEventListener("click", () => this.open(index));
    }
    slider.addEventListener("input", () => {
      this.pause();
      this.seek(slider.valueAsNumber);
    });
    mistake.addEventListener("click", () => {
      if (this.played.first_mistake === null) return;
      this.pause();
      this.#show(this.played.first_mistake, false);
      this.nudge(1);
    });
    back.addEventListener("click", () => this.nudge(-1));
    forward.addEventListener("click", () => this.nudge(1));
    play.addEventListener("click", () => this.toggle());
    speed.addEventListener("click", () => {
      this.#playback.speed = SPEEDS[(SPEEDS.indexOf(this.#playback.speed) + 1) % SPEEDS.length];
      setText(speed, `${this.#playback.speed}×`);
      speed.setAttribute("aria-label", describeSpeed(this.#playback.speed));
    });
  }

  /**
   * @param {number} wanted
   * @param {boolean} animated
   */
  #show(wanted, animated) {
    const { played } = this;
    const { caption, slider, best, played: own } = this.#parts;
    const step = Math.min(Math.max(wanted, 0), this.#lastStep);
    this.step = step;
    showMoves(this.#boards.played, played, movesOf(played).slice(0, step), animated);
    const atMistake = step - 1 === played.first_mistake;
    this.#boards.played.mark(...((atMistake && played.coach?.marks) || []));
    if (!best.figure.hidden) {
      // While both boards make the same moves, a screen reader would hear each one twice.
      const parted = step > (played.first_mistake ?? played.moves.length);
      const line = played.best_line?.slice(0, step) ?? [];
      if (parted) showMoves(this.#boards.best, played, line, animated);
      else this.#boards.best.show(played.puzzle, line);
    }
    const words = describeStep(played, step);
    setText(caption, words);
    for (const part of [caption, own.figure]) {
      part.classList.toggle("is-wasted", isWasted(played, step));
    }
    slider.valueAsNumber = step;
    setAttributes(slider, { "aria-valuetext": words });
    this.#showClock(this.#times[step]);
    this.#options.onStep?.(step);
  }

  /** @param {Played} played */
  #showCoach({ coach, first_mistake }) {
    const { themesAt } = this.#options;
    this.#parts.coach.hidden = !coach;
    if (!coach) return;
    // Translators: A noun and its number, before what the coach says about that move.
    const move = gettext("Move %(number)s:", { number: (first_mistake ?? 0) + 1 });
    const title = html("strong", {}, `${move} `);
    const link =
      themesAt && html("a", { href: `${themesAt}/${coach.theme}` }, gettext("Train on this"));
    this.#parts.coach.replaceChildren(title, `${coach.text} `, link ?? "");
  }

  #resume() {
    if (this.#playback.running) this.#playback.start(this.#times[this.step]);
  }

  /** @param {number} ms */
  #tick(ms) {
    let due = this.step;
    while (this.#times[due + 1] <= ms) due += 1;
    if (due > this.step) this.#show(due, true);
    this.#showClock(ms);
    if (ms < Math.max(this.played.time_ms, this.#times[this.#lastStep]) + BEAT_MS) return;
    if (this.#options.continuous && this.puzzles[this.index + 1]) this.open(this.index + 1);
    else this.pause();
  }

  /** @param {number} ms */
  #showClock(ms) {
    setText(this.#parts.clock, formatDuration(Math.min(ms, this.played.time_ms)));
  }

  #showPlayButton() {
    const { running } = this.#playback;
    const label = running ? pgettext("halt a replay", "Pause") : pgettext("start a replay", "Play");
    this.#parts.play.setAttribute("aria-label", label);
    this.#parts.play.replaceChildren(icon(running ? "pause" : "play"));
  }
}

/**
 * Makes `host` a replay of a review that has at least one puzzle.
 * @param {HTMLElement} host
 * @param {Review} review
 * @param {ReplayOptions} [options]
 */
export async function mountReplay(host, review, options = {}) {
  return new Replay(host, await loadGame(review.game), review.puzzles, options);
}
