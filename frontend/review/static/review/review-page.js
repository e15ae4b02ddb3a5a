import { find, prefersStillness, readJson } from "../js/ui/dom.js";
import { drawChart } from "./chart.js";
import { listWasted, showTimes } from "./figures.js";
import { mountReplay } from "./replay.js";
import { mountRetry } from "./retry.js";
import { gradeOf } from "./story.js";

/** @import { Played, Review } from "./types.js" */

/** @type {Review} */
const review = readJson("review-data");
const [host, watching, retrying] = ["replay", "watching", "retrying"].map((name) =>
  find(`[data-${name}]`),
);
const isOwn = "own" in host.dataset;
const linked = review.puzzles.findIndex(({ number }) => location.hash === `#${number}`);
/** @type {((step: number) => unknown) | undefined} */
let moveCursor;

/** @param {number} step */
function seek(step) {
  watch();
  replay.pause();
  replay.seek(step);
}

/** @param {Played} played */
function showFigures(played) {
  history.replaceState(null, "", `#${played.number}`);
  showTimes(find("[data-times]"), played);
  if (!review.public) return;
  moveCursor = drawChart(find("[data-chart]"), played, seek);
  listWasted(find("[data-wasted]"), played, (step) => {
    seek(step);
    host.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
  });
}

function watch(shown = true) {
  watching.hidden = !shown;
  retrying.hidden = shown;
}

const [replay, retry] = await Promise.all([
  mountReplay(host, review, {
    whose: isOwn ? "Yours" : "Played",
    continuous: !isOwn,
    onPuzzle: showFigures,
    onStep: (step) => moveCursor?.(step),
  }),
  mountRetry(retrying, review.game),
]);

// A player comes to see what went wrong, and anyone else to watch from the start.
const flawed = isOwn ? review.puzzles.findIndex((played) => gradeOf(played) !== "par") : 0;
const first = linked >= 0 ? linked : Math.max(flawed, 0);
const mistake = review.puzzles[first].first_mistake;
replay.open(first, isOwn && mistake !== null ? mistake + 1 : 0);

const retryButton = find("[data-retry]");
retryButton.addEventListener("click", () => {
  replay.pause();
  watch(false);
  retry(replay.played, replay.step);
  retrying.scrollIntoView({ block: "nearest" });
});
find("[data-leave]").addEventListener("click", () => {
  watch();
  retryButton.focus();
});

document.addEventListener("keydown", (event) => {
  if (watching.hidden || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target instanceof HTMLInputElement) return;
  if (event.key === "ArrowLeft") replay.nudge(-1);
  else if (event.key === "ArrowRight") replay.nudge(1);
  else if (event.key === " " && event.target === document.body) replay.toggle();
  else return;
  event.preventDefault();
});
