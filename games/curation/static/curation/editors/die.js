import { html } from "../../js/ui/dom.js";
import { gettext, pgettext } from "../../js/ui/language.js";
import { hint, numberChoice, row } from "./controls.js";

const FACES = [1, 2, 3, 4, 5, 6];
const FACE_NAMES = [
  gettext("Top face"),
  // Translators: The face of the die that is on top after a roll north.
  gettext("After north"),
  // Translators: The face of the die that is on top after a roll east.
  gettext("After east"),
];
const [WALL, PLAIN] = ["#", "."];
const BRUSHES = [
  [WALL, pgettext("what to place on a square", "Wall")],
  ["S", pgettext("what to place on a square", "Die")],
  ["X", pgettext("what to place on a square", "Exit")],
  ...["1", "2", "3", "4"].map((gold) => [
    gold,
    pgettext("what to place on a square", "Gold %(number)s", { number: gold }),
  ]),
];

/**
 * A wall comes and goes with each tap. Any other mark exists once, so it moves, and trades
 * places with one that it lands on.
 * @param {string[]} grid
 * @param {string} spot
 * @param {string} brush
 */
function painted(grid, spot, brush) {
  const [row, column] = spot.split(":").map(Number);
  const under = grid[row][column];
  const left = under === WALL ? PLAIN : under;
  const rows = grid.map((marks) => [...(brush === WALL ? marks : marks.replace(brush, left))]);
  rows[row][column] = brush === WALL && under === WALL ? PLAIN : brush;
  return rows.map((marks) => marks.join(""));
}

/**
 * The die with one face set, and the others changed only if they clash with it.
 * @param {number[]} die
 * @param {number} index
 * @param {number} face
 */
function withFace(die, index, face) {
  const sharesAxis = (/** @type {number} */ other) => other === face || other === 7 - face;
  return die.map((other, at) => (at === index ? face : sharesAxis(other) ? die[index] : other));
}

/** @type {import("./controls.js").Toolbox} */
export default {
  blank: { grid: Array(6).fill("....."), die: [1, 2, 3] },

  mount(host, { current, change }) {
    let brush = WALL;
    const buttons = BRUSHES.map(([mark, name]) => {
      const attributes = { type: "button", class: "button", "aria-pressed": `${mark === brush}` };
      const button = html("button", attributes, name);
      button.addEventListener("click", () => {
        brush = mark;
        for (const each of buttons) each.setAttribute("aria-pressed", `${each === button}`);
      });
      return button;
    });
    const faces = FACE_NAMES.map((name, index) =>
      numberChoice(name, FACES, (face) =>
        change({ ...current(), die: withFace(current().die, index, face) }),
      ),
    );
    host.append(
      hint(gettext("Choose what to place, then tap a square. Tap a wall to take it away.")),
      html("div", { class: "editor__tools" }, ...buttons),
      row(faces),
    );
    return {
      tap: (spot) => change({ ...current(), grid: painted(current().grid, spot, brush) }),
      show() {
        for (const [index, choice] of faces.entries())
          choice.show(current().die[index], () => true);
      },
    };
  },
};
