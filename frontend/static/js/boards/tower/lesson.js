const heights = [3, 2, 1];

/** @type {import("../types.js").LessonStep[]} */
export default [
  {
    title: "Match the goal",
    text: "Drag the left peg’s top ball to the right peg. Or tap one peg to lift it, then the other to drop it.",
    puzzle: { heights, start: [[0, 1], [2], []], goal: [[0], [2], [1]], par: 1 },
    marks: ["start:0", "start:2"],
    praise: "Lifting a ball and putting it back is free. Only a drop on another peg is a move.",
  },
  {
    title: "Order matters",
    text: "Par is 2, so you get two moves. The ball that ends up lower has to go first.",
    puzzle: { heights, start: [[0], [1], [2]], goal: [[0, 2, 1], [], []], par: 2 },
    praise: "Each solved puzzle adds its par to your score. A miss costs one of three lives.",
  },
  {
    title: "Park a ball",
    text: "A peg holds one ball for each knot. One ball must wait somewhere: plan all three moves first.",
    puzzle: { heights, start: [[0, 1], [2], []], goal: [[1], [2, 0], []], par: 3 },
    praise: "The daily adds a clock: 45 seconds at first, and a little less for each puzzle.",
  },
];
