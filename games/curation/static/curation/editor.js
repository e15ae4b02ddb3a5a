/** The visual editor. A game's tools change the puzzle; only the server judges it. */

import { mountBoard } from "../js/boards/index.js";
import { find, readJson, setText } from "../js/ui/dom.js";
import { gettext, ngettext } from "../js/ui/language.js";
import { playLine } from "./playback.js";

/** @import { Puzzle } from "../js/boards/types.js" */
/** @import { Toolbox } from "./editors/controls.js" */
/** @typedef {{par: number, best_line: string[], best_lines: number, in_par: string}} Solved */
/** @typedef {{par: null, unsolvable?: boolean, unchecked?: boolean, problem: string}} Refused */

const form = /** @type {HTMLFormElement} */ (find("#editor"));
const { game = "", check = "" } = form.dataset;
const field = /** @type {HTMLInputElement} */ (find("[name=puzzle]", form));

/** @type {Toolbox} */
const toolbox = (await import(`./editors/${game}.js`)).default;
/** @type {Puzzle[]} Every state so far, the one on the board last. */
const states = [readJson("puzzle-data") ?? toolbox.blank];
const current = () => states[states.length - 1];
/** @type {string[]} */
let bestLine = [];
let stopPlayback = () => {};
let asked = 0;

const board = await mountBoard(find("#board"), game, {
  mode: "edit",
  onTap: (spot) => tools.tap(spot),
});
const tools = toolbox.mount(find("#tools"), {
  mark: (...spots) => board.mark(...spots),
  current,
  change(puzzle) {
    states.push(puzzle);
    show();
  },
});

/**
 * @param {string} id
 * @param {boolean} enabled
 */
function enable(id, enabled) {
  find(`#${id}`).toggleAttribute("disabled", !enabled);
}

async function show() {
  stopPlayback();
  board.show(current());
  tools.show();
  field.value = JSON.stringify(current());
  enable("undo", states.length > 1);
  enable("play", false);
  enable("save", false);
  const question = ++asked;
  const answer = await askServer();
  if (question === asked) showAnswer(answer);
}

/** @returns {Promise<Solved | Refused | null>} */
async function askServer() {
  try {
    return await (await fetch(check, { method: "POST", body: new FormData(form) })).json();
  } catch {
    return null;
  }
}

/** @param {Solved | Refused | null} answer */
function showAnswer(answer) {
  const [verdict, detail] = [find("#verdict"), find("#detail")];
  if (answer === null) {
    setText(verdict, gettext("Not checked"));
    setText(
      detail,
      gettext("The server did not answer. It checks the puzzle again when you save."),
    );
  } else if (answer.par === null) {
    const fault = answer.unsolvable ? gettext("Unsolvable") : gettext("Not a puzzle yet");
    setText(verdict, answer.unchecked ? gettext("Not checked") : fault);
    setText(detail, answer.problem);
  } else {
    bestLine = answer.best_line;
    setText(verdict, gettext("Par %(par)s", { par: answer.par }));
    const figures = ngettext(
      "%(count)s best line. Newcomers who solve it in par: %(share)s.",
      "%(count)s best lines. Newcomers who solve it in par: %(share)s.",
      answer.best_lines,
      { share: answer.in_par },
    );
    setText(detail, figures);
  }
  verdict.classList.toggle("is-unsolvable", answer?.par === null && Boolean(answer.unsolvable));
  enable("play", Boolean(answer?.par));
  enable("save", answer?.par !== null);
}

find("#undo").addEventListener("click", () => {
  states.pop();
  show();
});
find("#play").addEventListener("click", () => {
  stopPlayback();
  stopPlayback = playLine(board, current(), bestLine);
});
await show();
