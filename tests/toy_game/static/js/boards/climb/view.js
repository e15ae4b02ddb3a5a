import { setText, svg } from "../../ui/dom.js";
import { gettext } from "../../ui/language.js";
import { shake, spotButton } from "../drawing.js";

const BUTTONS = [
  { move: "add", sign: "+1", label: gettext("Add one"), x: 10 },
  { move: "double", sign: "×2", label: gettext("Double"), x: 160 },
];

/** @param {(typeof BUTTONS)[number]} button */
function drawButton({ move, sign, label, x }) {
  const box = { x, y: 190, width: 130, height: 80 };
  return [
    svg("rect", { ...box, rx: 12, class: "climb__button" }),
    svg("text", { x: x + box.width / 2, y: box.y + box.height / 2 }, sign),
    spotButton(move, label, box),
  ];
}

/**
 * @param {import("./index.js").Climb} puzzle
 * @param {import("../types.js").Mode} mode
 * @returns {import("../types.js").View<number>}
 */
export function createView({ target }, mode) {
  const number = svg("text", { x: 150, y: 110, class: "climb__number" });
  const buttons = mode === "play" ? BUTTONS.flatMap(drawButton) : [];
  const element = svg(
    "svg",
    { viewBox: `0 0 300 ${buttons.length ? 280 : 170}`, class: "climb" },
    svg("text", { x: 150, y: 30 }, gettext("Reach %(target)s", { target })),
    number,
    ...buttons,
  );
  return {
    element,
    show: (position) => setText(number, position),
    animate: (_move, _before, after) => setText(number, after),
    tap: (spot) => ({ move: spot }),
    refuse() {
      shake(number);
      return gettext("That would overshoot.");
    },
  };
}
