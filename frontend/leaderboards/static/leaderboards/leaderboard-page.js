/** Keeps the top of an open day's leaderboard up to date. The page is whole without it. */
import { LiveSocket } from "../js/net/socket.js";
import { find, html, setText } from "../js/ui/dom.js";
import { formatDuration } from "../js/ui/format.js";

/**
 * @typedef {{rank: number, name: string, score: number, time_ms: number, simulated: boolean}} Row
 * @typedef {{type: string, count: number, results: Row[], after: string | null}} Frame
 */

/** A rank below the top page costs a request, so it is asked for less often than frames come. */
const OWN_RANK_WAIT_MS = 5000;

const section = find("[data-live]");
const { live = "", viewer = "", profile = "" } = section.dataset;
const body = find("tbody", section);
const ownRank = section.querySelector("[data-part=own-rank]");
const part = (/** @type {string} */ name) => find(`[data-part=${name}]`, section);
const grouped = (/** @type {number} */ number) => number.toLocaleString("en");
let ownRankTimer = 0;

/** @param {Row} row */
function newLine(row) {
  const href = profile.replace("NAME", encodeURIComponent(row.name));
  const player = html("th", { scope: "row" }, html("a", { href }, html("bdi", {}, row.name)));
  if (row.simulated) player.append(" ", html("span", { class: "badge" }, "simulated"));
  return html(
    "tr",
    { class: row.name === viewer ? "is-you is-new" : "is-new" },
    html("td", {}, html("span", { class: "rank" })),
    player,
    html("td", { class: "number" }, grouped(row.score)),
    html("td", { class: "number" }, formatDuration(row.time_ms)),
  );
}

/**
 * Lines that stay are left in place, so that focus and a screen reader's position survive.
 * @param {Row[]} rows
 */
function showRows(rows) {
  const lines = new Map([...body.children].map((line) => [find("bdi", line).textContent, line]));
  const names = new Set(rows.map((row) => row.name));
  for (const [name, line] of lines) if (!names.has(name ?? "")) line.remove();
  rows.forEach((row, index) => {
    const line = lines.get(row.name) ?? newLine(row);
    const rank = find(".rank", line);
    rank.className = `rank rank--${row.rank}`;
    setText(rank, grouped(row.rank));
    if (body.children[index] !== line) body.insertBefore(line, body.children[index] ?? null);
  });
  part("table").hidden = rows.length === 0;
  section.querySelector("[data-part=empty]")?.toggleAttribute("hidden", rows.length > 0);
}

/** @param {Row | undefined} row The viewer's, if it is on the top page. */
function showOwnRank(row) {
  if (!ownRank) return;
  if (row) setText(ownRank, `#${grouped(row.rank)}`);
  else if (!ownRankTimer) ownRankTimer = setTimeout(fetchOwnRank, OWN_RANK_WAIT_MS);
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
  showOwnRank(frame.results.find((row) => row.name === viewer));
  setText(part("count"), `${grouped(frame.count)} ${frame.count === 1 ? "player" : "players"}`);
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
