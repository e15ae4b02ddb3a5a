/** Draws each puzzle of a set, and plays its best line on request. */

import { mountBoard } from "../js/boards/index.js";
import { find } from "../js/ui/dom.js";
import { playLine } from "./playback.js";

/** @param {Element} card */
async function mountCard(card) {
  const host = find("[data-board]", card);
  const { board: game = "", puzzle: written = "", line = "" } = host.dataset;
  const puzzle = JSON.parse(written);
  const board = await mountBoard(host, game);
  board.show(puzzle);
  let stop = () => {};
  find("[data-play]", card).addEventListener("click", () => {
    stop();
    stop = playLine(board, puzzle, line.split(" "));
  });
}

await Promise.all([...document.querySelectorAll(".puzzle")].map(mountCard));
