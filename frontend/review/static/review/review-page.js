import { find, prefersStillness, readJson } from "../js/ui/dom.js";
import { pgettext } from "../js/ui/language.js";
import { drawChart } from "./chart.js";
import { listWasted, showTimes } from "./figures.js";
import { mountReplay } from "./replay.js";
import { mountRetry } from "./retry.js";
import { gradeOf, numberInRun } from "./story.js";

/** @import { Played, Review } from "./types.js" */

/** @type {Record<string, 1 | -1 | undefined>} */
const DIRECTIONS = { ArrowLeft: -1, ArrowRight: 1 };

/** @type {Review} */
const review = readJson("review-data");
const [host, watching, retrying] = ["replay", "watching", "retrying"].map((name) =>
  find(`[data-${name}]`),
);
const isOwn = "own" in host.dataset;
// Read before the replay is mounted, which rewrites the address.
const linked = linkedPuzzle();
/** @type {((step: number) => unknown) | undefined} */
let moveCursor;

/** The puzzle that the address names. An older link may name it by its place in the set. */
function linkedPuzzle() {
  return firstPuzzle(
    (_, index) => location.hash === `#${numberInRun(index)}`,
    ({ number }) => location.hash === `#${number}`,
  );
}

/** A player comes to see what went wrong, and anyone else to watch from the start. */
function openingPuzzle() {
  const flawed = firstPuzzle(
    (played) => played.first_mistake !== null,
    (played) => gradeOf(played) !== "par",
  );
  return isOwn ? (flawed ?? 0) : 0;
}

/**
 * The index of the first puzzle that passes the first test, or failing that the next test.
 * @param {((played: Played, index: number) => boolean)[]} tests
 */
function firstPuzzle(...tests) {
  return tests.map((test) => review.puzzles.findIndex(test)).find((index) => index >= 0);
}

/** @param {number} index */
function openPuzzle(index) {
  const mistake = review.puzzles[index].first_mistake;
  watch();
  replay.pause();
  replay.open(index, isOwn && mistake !== null ? mistake + 1 : 0);
}

/** @param {number} index */
function showAddress(index) {
  history.replaceState(null, "", `#${numberInRun(index)}`);
}

/** @param {number} step */
function seek(step) {
  watch();
  replay.pause();
  replay.seek(step);
}

/**
 * @param {Played} played
 * @param {number} index
 */
function showFigures(played, index) {
  showAddress(index);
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
    whose: isOwn
      ? pgettext("the moves on a board", "Yours")
      : pgettext("the moves on a board", "Played"),
    continuous: !isOwn,
    themesAt: host.dataset.themesAt,
    onPuzzle: showFigures,
    onStep: (step) => moveCursor?.(step),
  }),
  mountRetry(retrying, review.game),
]);

openPuzzle(linked ?? openingPuzzle());
addEventListener("hashchange", () => {
  const index = linkedPuzzle();
  if (index === undefined) showAddress(replay.index);
  else openPuzzle(index);
});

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

// Space belongs to a button that has the focus. So a click gives none, and Space still plays.
find(".review__body").addEventListener("mousedown", (event) => {
  if (!isWithin(event, "button")) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});

document.addEventListener("keydown", (event) => {
  if (watching.hidden || event.altKey || event.ctrlKey || event.metaKey) return;
  const direction = DIRECTIONS[event.key];
  if (direction && !isWithin(event, "input")) {
    event.preventDefault();
    replay.nudge(direction);
  } else if (event.key === " " && !isWithin(event, "button")) {
    event.preventDefault();
    if (!event.repeat) replay.toggle();
  }
});

/**
 * @param {Event} event
 * @param {string} selector
 */
function isWithin({ target }, selector) {
  return target instanceof Element && target.closest(selector) !== null;
}
