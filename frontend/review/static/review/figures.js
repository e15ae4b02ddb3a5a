/** A puzzle's numbers: what its wasted moves cost, and its time beside the field's. */

import { html } from "../js/ui/dom.js";
import { formatDuration } from "../js/ui/format.js";
import { gettext, ngettext, pgettext } from "../js/ui/language.js";
import { describeCost } from "./story.js";

/** @import { Field, Played } from "./types.js" */

/**
 * @param {HTMLElement} host
 * @param {Played} played
 * @param {(step: number) => void} onSeek
 */
export function listWasted(host, played, onSeek) {
  const buttons = (played.costs ?? []).flatMap((cost, index) => {
    if (cost === 0) return [];
    // Translators: A noun and its number: the third move is "Move 3".
    const move = gettext("Move %(number)s", { number: index + 1 });
    const attributes = { type: "button", class: "button", title: describeCost(index + 1, cost) };
    const extra = html("b", { dir: "ltr" }, `+${cost ?? "∞"}`);
    const button = html("button", attributes, `${move} `, extra);
    button.addEventListener("click", () => onSeek(index + 1));
    return [button];
  });
  const none = html("p", { class: "muted small" }, gettext("No move was wasted."));
  host.replaceChildren(...(buttons.length ? buttons : [none]));
}

/** @param {[string, string][]} figures */
function stats(figures) {
  const items = figures.map(([name, value]) =>
    html("div", { class: "stat" }, html("dt", {}, name), html("dd", {}, value)),
  );
  return html("dl", { class: "stats" }, ...items);
}

/**
 * @param {[kind: string, ms: number][]} stretches
 * @param {number} longest
 */
function bar(stretches, longest) {
  const parts = stretches.map(([kind, ms]) => {
    const part = html("i", { class: `time-bar__${kind}` });
    part.style.width = `${(100 * ms) / longest}%`;
    return part;
  });
  return html("div", { class: "time-bar", "aria-hidden": "true" }, ...parts);
}

/**
 * @param {Field} field
 * @param {number} longest
 */
function fieldFigures(field, longest) {
  const percent = (/** @type {number} */ rate) =>
    gettext("%(percent)s%", { percent: Math.round(rate * 100) });
  const median = field.median_time_ms;
  /** @type {[string, string][]} */
  const figures = [
    [gettext("Median"), median === null ? "—" : formatDuration(median)],
    [pgettext("share of players", "Solved"), percent(field.solve_rate)],
  ];
  if (field.par_rate !== field.solve_rate)
    figures.push([pgettext("share of players", "In par"), percent(field.par_rate)]);
  const size = field.sampled
    ? ngettext(
        "The field · a sample of %(count)s run",
        "The field · a sample of %(count)s runs",
        field.runs,
      )
    : // Translators: "The field" is everyone who played the same puzzles.
      ngettext("The field · %(count)s run", "The field · %(count)s runs", field.runs);
  const heading = html("h3", { class: "eyebrow" }, size);
  return [heading, bar([["field", median ?? 0]], longest), stats(figures)];
}

/**
 * @param {HTMLElement} host
 * @param {Played} played
 */
export function showTimes(host, played) {
  const { thinking_ms: thinking, moving_ms: moving, credit_ms: credit, field } = played;
  const longest = Math.max(1, played.time_ms, field?.median_time_ms ?? 0);
  const own = [
    bar(Object.entries({ thinking, moving }), longest),
    stats([
      [pgettext("time spent", "Thinking"), formatDuration(thinking)],
      [pgettext("time spent", "Moving"), formatDuration(moving)],
      [pgettext("time spent", "Total"), formatDuration(played.time_ms)],
    ]),
  ];
  const note = (/** @type {string} */ text) => html("p", { class: "muted small" }, text);
  host.replaceChildren(
    html("div", { class: "stack stack--tight times--own" }, ...own),
    field
      ? html("div", { class: "stack stack--tight" }, ...fieldFigures(field, longest))
      : note(gettext("No counted run has played this puzzle to its end.")),
    note(
      credit
        ? gettext("%(milliseconds)s ms was given back for the connection.", {
            milliseconds: credit,
          })
        : gettext("No time was given back."),
    ),
  );
}
