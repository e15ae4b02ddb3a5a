/** Keeps the top of an open day's leaderboard up to date. The page is whole without it. */
import { LiveSocket } from "../js/net/socket.js";
import { find, html, setText } from "../js/ui/dom.js";
import { formatExactDuration } from "../js/ui/format.js";
import { formatNumber, gettext, ngettext, pgettext } from "../js/ui/language.js";

/**
 * @typedef {object} Row
 * @property {number} player Who it is, which outlasts a change of name.
 * @property {number} rank
 * @property {string} name
 * @property {number} score
 * @property {number} time_ms
 * @property {string} run
 * @property {boolean} simulated
 *
 * @typedef {{type: string, count: number, results: Row[], after: string | null}} Frame
 */

/** A rank below the top page costs a request, so it is asked for less often than frames come. */
const OWN_RANK_WAIT_MS = 5000;

const section = find("[data-live]");
const { live = "", viewer = "", profile = "", report = "" } = section.dataset;
const body = find("tbody", section);
const ownRank = section.querySelector("[data-part=own-rank]");
const part = (/** @type {string} */ name) => find(`[data-part=${name}]`, section);
const isViewer = (/** @type {Row} */ row) => `${row.player}` === viewer;
let ownRankTimer = 0;

/** @param {Row} row */
function newLine(row) {
  const player = html("th", { scope: "row" }, html("a", {}, html("bdi", {})));
  const badge = pgettext("badge of a computer player", "simulated");
  if (row.simulated) player.append(" ", html("span", { class: "badge" }, badge));
  return html(
    "tr",
    { class: isViewer(row) ? "is-you is-new" : "is-new", "data-player": row.player },
    html("td", {}, html("span", { class: "rank" })),
    player,
    html("td", { class: "number" }, formatNumber(row.score)),
    html("td", { class: "number" }, formatExactDuration(row.time_ms), reportLink(row)),
  );
}

/** @param {Row} row */
function reportLink(row) {
  if (isViewer(row)) return html("span", { class: "leaderboard__report" });
  const link = html("a", {
    class: "leaderboard__report",
    href: report.replace("RUN", row.run),
    rel: "nofollow",
    title: gettext("Report this run"),
    "aria-label": gettext("Report this run"),
  });
  link.append(/** @type {HTMLTemplateElement} */ (part("report-icon")).content.cloneNode(true));
  return link;
}

/**
 * Lines that stay are left in place, so that focus and a screen reader's position survive.
 * @param {Row[]} rows
 */
function showRows(rows) {
  const lines = new Map(
    [...body.querySelectorAll("tr")].map((tr) => [Number(tr.dataset.player), tr]),
  );
  const players = new Set(rows.map((row) => row.player));
  for (const [player, line] of lines) if (!players.has(player)) line.remove();
  rows.forEach((row, index) => {
    const line = lines.get(row.player) ?? newLine(row);
    find("th a", line).setAttribute("href", profile.replace("NAME", encodeURIComponent(row.name)));
    setText(find("bdi", line), row.name);
    const rank = find(".rank", line);
    rank.className = `rank rank--${row.rank}`;
    setText(rank, formatNumber(row.rank));
    if (body.children[index] !== line) body.insertBefore(line, body.children[index] ?? null);
  });
  part("table").hidden = rows.length === 0;
  section.querySelector("[data-part=empty]")?.toggleAttribute("hidden", rows.length > 0);
}

/** @param {Row | undefined} row The viewer's, if it is on the top page. */
function showOwnRank(row) {
  if (!ownRank) return;
  if (row) {
    setText(ownRank, pgettext("place in a ranking", "#%(rank)s", { rank: formatNumber(row.rank) }));
  } else if (!ownRankTimer) ownRankTimer = setTimeout(fetchOwnRank, OWN_RANK_WAIT_MS);
}

async function fetchOwnRank() {
  ownRankTimer = 0;
  // A failure leaves the last rank standing, and the next frame asks again.
  const response = await fetch(`/api/v1/leaderboards/${live}/me`).catch(() => null);
  if (response?.ok) showOwnRank(await response.json());
}

/** @param {Frame} frame */
function show(frame) {
  if (frame.type !== "leaderboard") return;
  showRows(frame.results);
  showOwnRank(frame.results.find(isViewer));
  setText(part("count"), ngettext("%(count)s player", "%(count)s players", frame.count));
  const next = /** @type {HTMLAnchorElement} */ (find("[rel=next]", section));
  next.hidden = !frame.after;
  next.search = `after=${frame.after ?? ""}`;
  part("live").hidden = false;
}

new LiveSocket(`/ws/v1/leaderboards/${live}`, {
  onFrame: show,
  onClose: () => {
    part("live").hidden = true;
  },
});
