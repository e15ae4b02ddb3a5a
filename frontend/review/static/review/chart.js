/** The distance to the goal after each move, beside the best line's straight descent. */

import { setAttributes, svg } from "../js/ui/dom.js";
import { ngettext, pgettext } from "../js/ui/language.js";
import { isWasted } from "./story.js";

/** @import { Played } from "./types.js" */

const [WIDTH, HEIGHT] = [320, 140];
const PLOT = { left: 26, right: WIDTH - 12, top: 10, bottom: HEIGHT - 22 };

/**
 * Round numbers from 0 up to `most`, five at most.
 * @param {number} most
 */
function ticks(most) {
  const gap = [1, 2, 5, 10, 20, 50, 100, 250].find((size) => most / size < 5) ?? most;
  return Array.from({ length: Math.floor(most / gap) + 1 }, (_, index) => index * gap);
}

/**
 * Draws the chart into `host`, and returns the function that moves its cursor.
 * @param {HTMLElement} host
 * @param {Played} played
 * @param {(step: number) => void} onSeek
 */
export function drawChart(host, played, onSeek) {
  const { par } = played.puzzle;
  const distances = (played.distances ?? []).filter((distance) => distance !== null);
  const [steps, farthest] = [Math.max(par, played.moves.length), Math.max(par, ...distances)];
  const x = (/** @type {number} */ step) => PLOT.left + ((PLOT.right - PLOT.left) * step) / steps;
  const y = (/** @type {number} */ far) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * far) / farthest;

  const cursor = svg("line", { class: "chart__cursor", y1: PLOT.top - 6, y2: PLOT.bottom });
  const points = distances.map((far, step) => `${x(step)},${y(far)}`).join(" ");
  // Translators: Describes a chart of the distance to the goal, which is counted in moves.
  const label = ngettext(
    "From a distance of %(first)s to %(last)s in %(count)s move.",
    "From a distance of %(first)s to %(last)s in %(count)s moves.",
    played.moves.length,
    { first: par, last: distances[distances.length - 1] },
  );
  const start = pgettext("on a chart’s axis, before the first move", "start");
  const chart = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...ticks(farthest).flatMap((far) => [
      svg("path", { class: "chart__grid", d: `M${PLOT.left} ${y(far)}H${PLOT.right}` }),
      svg("text", { x: PLOT.left - 8, y: y(far) + 4, "text-anchor": "end" }, `${far}`),
    ]),
    ...ticks(steps).map((step) =>
      svg("text", { x: x(step), y: HEIGHT - 4, "text-anchor": "middle" }, `${step || start}`),
    ),
    cursor,
    svg("path", { class: "chart__best", d: `M${x(0)} ${y(par)}L${x(par)} ${y(0)}` }),
    svg("polyline", { class: "chart__played", points }),
    ...distances.flatMap((far, step) => {
      const r = step - 1 === played.first_mistake ? 5.5 : 3.5;
      const dot = { class: "chart__wasted", cx: x(step), cy: y(far), r };
      return isWasted(played, step) ? [svg("circle", dot)] : [];
    }),
  );

  /** @param {MouseEvent} event */
  const seekTo = (event) => {
    const { left, width } = chart.getBoundingClientRect();
    const along = ((event.clientX - left) / width) * WIDTH - PLOT.left;
    onSeek(Math.round((along / (PLOT.right - PLOT.left)) * steps));
  };
  chart.addEventListener("click", seekTo);
  chart.addEventListener("pointermove", (event) => event.buttons === 1 && seekTo(event));
  host.replaceChildren(chart);
  return (/** @type {number} */ step) => setAttributes(cursor, { x1: x(step), x2: x(step) });
}
