import { gettext } from "../../ui/language.js";

const heights = [3, 2, 1];

/** @type {import("../types.js").LessonStep[]} */
export default [
  {
    title: gettext("Match the goal"),
    text: gettext(
      "Drag the left peg’s top ball to the right peg. Or tap one peg to lift it, then the other to drop it.",
    ),
    puzzle: { heights, start: [[0, 1], [2], []], goal: [[0], [2], [1]], par: 1 },
    marks: ["start:0", "start:2"],
    praise: gettext(
      "Lifting a ball and putting it back is free. Only a drop on another peg is a move.",
    ),
  },
  {
    title: gettext("Order matters"),
    text: gettext("Par is 2, so you get two moves. The ball that ends up lower has to go first."),
    puzzle: { heights, start: [[0], [1], [2]], goal: [[0, 2, 1], [], []], par: 2 },
    praise: gettext(
      "Each solved puzzle adds its par to your score. A miss costs one of three lives.",
    ),
  },
  {
    title: gettext("Park a ball"),
    text: gettext(
      "A peg holds one ball for each knot. One ball must wait somewhere: plan all three moves first.",
    ),
    puzzle: { heights, start: [[0, 1], [2], []], goal: [[1], [2, 0], []], par: 3 },
    praise: gettext(
      "The daily adds a clock: 45 seconds at first, and a little less for each puzzle.",
    ),
  },
];
