/** What a game gives the editor: a module of its name here, whose default export is a Toolbox. */

import { html } from "../../js/ui/dom.js";

/** @import { Puzzle } from "../../js/boards/types.js" */

/**
 * @typedef {object} Bench
 * @property {() => Puzzle} current
 * @property {(puzzle: Puzzle) => void} change Puts a new puzzle on the board.
 * @property {(...spots: string[]) => void} mark
 */

/**
 * @typedef {object} Toolbox
 * @property {Puzzle} blank
 * @property {(host: HTMLElement, bench: Bench) => {tap: (spot: string) => void, show: () => void}} mount
 *   `tap` gets the board's taps, and `show` is called whenever the puzzle has changed.
 */

/**
 * A labelled choice of a number.
 * @param {string} label
 * @param {number[]} numbers
 * @param {(number: number) => void} onChoose
 */
export function numberChoice(label, numbers, onChoose) {
  const options = numbers.map((number) => html("option", { value: number }, `${number}`));
  const select = html("select", { "aria-label": label }, ...options);
  select.addEventListener("change", () => onChoose(Number(select.value)));
  return {
    element: html("label", {}, label, select),
    /**
     * @param {number} chosen
     * @param {(number: number) => boolean} isAllowed
     */
    show(chosen, isAllowed) {
      select.value = `${chosen}`;
      for (const option of options) option.disabled = !isAllowed(Number(option.value));
    },
  };
}

/** @param {{element: HTMLElement}[]} choices */
export function row(choices) {
  const kind = choices.length > 3 ? "editor__numbers editor__numbers--many" : "editor__numbers";
  return html("div", { class: kind }, ...choices.map(({ element }) => element));
}

/** @param {string} text */
export function hint(text) {
  return html("p", { class: "muted small" }, text);
}
