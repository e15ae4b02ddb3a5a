import { announce } from "../ui/announce.js";
import { defer, html, setAttributes, setText } from "../ui/dom.js";
import { pgettext } from "../ui/language.js";
import { listenForKeys, listenForTaps } from "./input.js";

/** @import { AnyGame, Gestures, Mode, Puzzle, View } from "./types.js" */

/**
 * @typedef {object} BoardOptions
 * @property {Mode} [mode] `watch` unless given.
 * @property {(move: string) => void} [onMove] The player made a legal move, already drawn.
 * @property {(spot: string) => void} [onTap] In `edit` mode, a spot was tapped.
 */

/** Any game's puzzle on screen, with the moves made on it so far. */
export class Board {
  /** @type {Puzzle | null} */
  puzzle = null;
  /** @type {string[]} */
  moves = [];
  /** @type {any} */
  position = null;
  /** @type {View<any> | null} */
  #view = null;
  /** @type {Gestures | undefined} */
  #gestures;
  #drawn = "";
  #locked = false;
  #description = html("p", { class: "board__description" });
  #listeners = new AbortController();
  #options;

  /**
   * @param {HTMLElement} host
   * @param {AnyGame} game
   * @param {BoardOptions} [options]
   */
  constructor(host, game, options = {}) {
    this.host = host;
    this.game = game;
    this.mode = options.mode ?? "watch";
    this.#options = options;
    host.classList.add("board", `board--${this.mode}`);
    const { signal } = this.#listeners;
    const tap = (/** @type {string} */ spot) => {
      this.#gestures?.cancel();
      this.#tap(spot);
    };
    const gestures = () => (this.#locked ? undefined : this.#gestures);
    if (this.#takesInput) listenForTaps(host, tap, gestures, signal);
    if (this.mode === "play") listenForKeys(host, game.keys, tap, signal);
  }

  get solved() {
    return this.puzzle !== null && this.game.isSolved(this.puzzle, this.position);
  }

  /** A locked board ignores the player; `show` and `play` still work. */
  get locked() {
    return this.#locked;
  }

  set locked(locked) {
    if (locked) this.#gestures?.cancel();
    this.#locked = locked;
    this.host.classList.toggle("is-locked", locked);
  }

  /**
   * Jumps to the position that `moves` reach. An illegal move, and all after it, are left out.
   * @param {Puzzle} puzzle
   * @param {string[]} [moves]
   */
  show(puzzle, moves = []) {
    this.#gestures?.cancel();
    this.puzzle = puzzle;
    this.position = this.game.start(puzzle);
    this.moves = [];
    moves.every((move) => this.#apply(move));
    if (JSON.stringify(puzzle) !== this.#drawn) this.#draw(puzzle);
    this.#view?.show(this.position);
    this.#markSolved();
    this.#describe();
  }

  /**
   * Makes one move, animated and announced. Returns whether it was legal.
   * @param {string} move
   */
  play(move) {
    const before = this.position;
    if (!this.#view || !this.#apply(move)) return false;
    this.#view.animate(move, before, this.position);
    this.#markSolved();
    if (this.mode === "play" && this.solved) this.#view.celebrate?.(this.position);
    if (this.mode === "play") defer(() => this.#describe());
    else this.#describe();
    announce(this.game.describeMove(this.puzzle, before, move, this.position));
    return true;
  }

  /**
   * Highlights these spots, or parts with a `data-mark`, and no others.
   * @param {string[]} names
   */
  mark(...names) {
    for (const element of this.host.querySelectorAll("[data-spot], [data-mark]")) {
      const name = element.getAttribute("data-spot") ?? element.getAttribute("data-mark");
      element.classList.toggle("is-marked", names.includes(name ?? ""));
    }
  }

  /** The position in words. */
  describe() {
    return this.puzzle ? this.game.describe(this.puzzle, this.position) : "";
  }

  destroy() {
    this.#listeners.abort();
    this.host.replaceChildren();
    this.host.classList.remove("board", `board--${this.mode}`, "is-locked", "is-solved");
  }

  get #takesInput() {
    return this.mode === "play" || this.mode === "edit";
  }

  /** @param {string} move */
  #apply(move) {
    const after = this.game.move(this.puzzle, this.position, move);
    if (after === null) return false;
    this.position = after;
    this.moves.push(move);
    return true;
  }

  /** @param {Puzzle} puzzle */
  #draw(puzzle) {
    const focused = this.host.querySelector(":focus")?.getAttribute("data-spot");
    this.#drawn = JSON.stringify(puzzle);
    this.#view = this.game.createView(puzzle, this.mode);
    if (this.mode === "play")
      this.#gestures = this.#view.createGestures?.({ tap: (spot) => this.#tap(spot) });
    const { element, overlay } = this.#view;
    setAttributes(
      element,
      this.#takesInput
        ? { role: "group", "aria-label": pgettext("a puzzle's playing area", "Board") }
        : { "aria-hidden": "true" },
    );
    this.host.replaceChildren(this.#description, element, ...(overlay ? [overlay] : []));
    // A keyboard player keeps their place from one puzzle to the next.
    const spot = focused && element.querySelector(`[data-spot="${focused}"]`);
    if (spot instanceof SVGElement) spot.focus();
  }

  #describe() {
    setText(this.#description, this.describe());
  }

  #markSolved() {
    this.host.classList.toggle("is-solved", this.mode !== "edit" && this.solved);
  }

  /** @param {string} spot */
  #tap(spot) {
    if (this.#locked || !this.#view) return;
    if (this.mode === "edit") return this.#options.onTap?.(spot);
    const { move, say } = this.#view.tap(spot);
    if (say) announce(say);
    if (move === undefined) return;
    if (this.play(move)) this.#options.onMove?.(move);
    else announce(this.#view.refuse(move));
  }
}
