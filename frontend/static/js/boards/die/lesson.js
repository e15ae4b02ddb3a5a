import { gettext } from "../../ui/language.js";

/** @param {import("./rules.js").Position} position */
const isDone = ({ collected }) => collected > 0;

/** @type {import("../types.js").LessonStep[]} */
export default [
  {
    title: gettext("Tip the die"),
    text: gettext(
      "The grey 1 on its right edge is the face that comes up if it rolls right. Swipe right, or tap the gold square.",
    ),
    puzzle: { grid: ["....", ".S1.", "....", "...."], die: [2, 3, 1], par: 1 },
    marks: ["E"],
    isDone,
    praise: gettext("A gold square only counts when you land on it with its own number on top."),
  },
  {
    title: gettext("Opposites add to 7"),
    text: gettext(
      "Rolling up would raise the 6, so rolling down raises the 1. Keep that roll for last: go right first.",
    ),
    puzzle: { grid: ["....", "S...", "#.1#", "...."], die: [2, 6, 4], par: 3 },
    isDone,
    praise: gettext(
      "Rolling sideways never changes the upper digit, so you can carry a face to where you need it.",
    ),
  },
  {
    title: gettext("A whole puzzle"),
    text: gettext(
      "Collect 1, 2, 3 and 4 in order, then roll onto the blue exit. Dashed squares are walls.",
    ),
    puzzle: { grid: ["..#..", "4.32.", "X#S1.", "....#"], die: [3, 2, 1], par: 6 },
    praise: gettext(
      "The daily is five puzzles and has no time limit. Every move over par adds to your Extra.",
    ),
  },
];
