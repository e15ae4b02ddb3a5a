/** The replay's elements. They hold no state: `Replay` fills them in. */

import { html, svg } from "../js/ui/dom.js";
import { gettext, pgettext } from "../js/ui/language.js";
import { describeOutcome, gradeOf, isWasted, numberInRun } from "./story.js";

/** @import { Played } from "./types.js" */

const ICONS = new URL("../img/icons.svg", import.meta.url).href;
const GRADE_MARKS = { par: "✓", over: "+", lost: "✕" };

/** @param {string} name */
export function icon(name) {
  return svg("svg", { "aria-hidden": "true" }, svg("use", { href: `${ICONS}#${name}` }));
}

/**
 * @param {string} label
 * @param {Node | string} face
 */
function button(label, face, kind = "") {
  const classes = `replay__button ${kind}`;
  return html("button", { type: "button", class: classes, "aria-label": label }, face);
}

/**
 * @param {Played} played
 * @param {number} index
 */
function tab(played, index) {
  const number = numberInRun(index);
  const grade = gradeOf(played);
  const extra = grade === "over" ? played.moves.length - played.puzzle.par : "";
  const label = gettext("Puzzle %(number)s: %(outcome)s", {
    number,
    outcome: describeOutcome(played),
  });
  const attributes = { type: "button", class: `replay__tab is-${grade}`, "aria-label": label };
  const mark = html("small", {}, `${GRADE_MARKS[grade]}${extra}`);
  return html("button", attributes, `${number}`, mark);
}

/** @param {number} speed */
export function describeSpeed(speed) {
  return gettext("Speed: %(speed)s×", { speed });
}

/** @param {string} label */
function side(label) {
  const board = html("div", { class: "replay__board" });
  return { board, figure: html("figure", {}, html("figcaption", {}, label), board) };
}

/**
 * One stretch of the scrubber's track for each move.
 * @param {Played} played
 * @param {number} steps
 */
export function trackOf(played, steps) {
  return Array.from({ length: steps }, (_, index) => {
    if (index === played.first_mistake) return html("i", { class: "is-mistake" });
    if (index >= played.moves.length) return html("i", { class: "is-unplayed" });
    if (isWasted(played, index + 1)) return html("i", { class: "is-wasted" });
    const sound = played.costs !== null || index < (played.first_mistake ?? steps);
    return html("i", { class: sound ? "is-sound" : "" });
  });
}

/**
 * @param {HTMLElement} host
 * @param {Played[]} puzzles
 * @param {string} whose The label of the line that was played.
 */
export function buildControls(host, puzzles, whose) {
  const parts = {
    tabs: puzzles.map(tab),
    strip: html("div", { class: "replay__strip", role: "group", "aria-label": gettext("Puzzles") }),
    title: html("h2", { class: "replay__title" }),
    outcome: html("span", { class: "replay__outcome" }),
    played: side(whose),
    best: side(gettext("Best line")),
    caption: html("span", { role: "status" }),
    coach: html("p", { class: "replay__coach" }),
    clock: html("span", { class: "replay__clock" }),
    track: html("div", { class: "replay__track" }),
    slider: html("input", {
      type: "range",
      min: 0,
      step: 1,
      "aria-label": pgettext("slider that picks a move", "Move"),
    }),
    mistake: button(gettext("Go to the move that lost par"), icon("flag"), "is-mistake"),
    back: button(gettext("Previous move"), icon("left")),
    play: button(pgettext("start a replay", "Play"), icon("play"), "is-main"),
    forward: button(gettext("Next move"), icon("right")),
    speed: button(describeSpeed(1), "1×"),
  };
  parts.strip.append(...parts.tabs);
  const transport = [parts.mistake, parts.back, parts.play, parts.forward, parts.speed];
  host.classList.add("replay");
  // For the whole run, so that the buttons stay where they are from one puzzle to the next.
  host.classList.toggle(
    "is-coached",
    puzzles.some(({ coach }) => coach),
  );
  host.replaceChildren(
    parts.strip,
    html("div", { class: "replay__line" }, parts.title, parts.outcome),
    html("div", { class: "replay__boards" }, parts.played.figure, parts.best.figure),
    html("div", { class: "replay__line replay__caption" }, parts.caption, parts.clock),
    html("div", { class: "replay__scrubber" }, parts.track, parts.slider),
    html("div", { class: "replay__transport" }, ...transport),
    parts.coach,
  );
  return parts;
}
