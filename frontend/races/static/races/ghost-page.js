import { find, readJson } from "../js/ui/dom.js";
import { mountPlay } from "../runs/controller.js";
import { RaceClock } from "./clock.js";
import { Track } from "./track.js";

/** @import { Run } from "../runs/types.js" */
/** @import { Standing } from "./types.js" */

const TICK_MS = 250;

/**
 * @typedef {Pick<Standing, "number" | "solved" | "score" | "time_ms" | "lives">} Figures
 * @type {{name: string, pace: (Figures & {at_ms: number})[], lives: number | null,
 *   elapsed_ms: number, ends_in_ms: number | null}}
 */
const ghost = readJson("ghost-data");
const track = new Track(find("#track"));
/** @type {Run | null} */
let run = null;
let elapsedMs = ghost.elapsed_ms;
let countedAt = performance.now();

/** Breaks between puzzles are free, so the ghost moves only while the player has one in play. */
function advance() {
  const now = performance.now();
  if (run?.puzzle) elapsedMs += now - countedAt;
  countedAt = now;
}

/** @returns {Standing} */
function ghostNow() {
  const passed = ghost.pace.filter(({ at_ms }) => at_ms <= elapsedMs);
  const start = { number: 0, solved: 0, score: 0, time_ms: 0, lives: ghost.lives };
  const mark = passed[passed.length - 1] ?? start;
  const done = passed.length === ghost.pace.length;
  return { ...mark, rank: 1, name: ghost.name, number: mark.number + (done ? 0 : 1), done };
}

/**
 * @param {Run} run
 * @returns {Standing}
 */
function playerNow({ number, score, lives, time_ms, puzzle, last }) {
  const solved = number - (puzzle || last?.outcome === "resigned" ? 1 : 0);
  return { rank: 1, name: "", number, solved, score, lives, time_ms, done: false };
}

/**
 * Below zero if the first is ahead, by the order of a race.
 * @param {Standing} one
 * @param {Standing} other
 */
function compare(one, other) {
  const merit = track.byPuzzles
    ? other.solved - one.solved || one.score - other.score
    : other.score - one.score;
  return merit || one.time_ms - other.time_ms;
}

function show() {
  advance();
  if (!run) return;
  const own = playerNow(run);
  const [ahead, behind] = [own, ghostNow()].sort(compare);
  if (compare(ahead, behind)) behind.rank = 2;
  track.show([ahead, behind], own, run.total);
}

new RaceClock(find("#race-clock")).set(ghost);
setInterval(show, TICK_MS);
await mountPlay({
  onChange(fresh) {
    advance();
    run = fresh;
    show();
  },
});
