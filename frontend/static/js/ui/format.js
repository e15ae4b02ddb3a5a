import { formatNumber, gettext } from "./language.js";

/**
 * A length of time as a clock shows it, rounded up: "0:07", "4:05" or "13:04:05".
 * @param {number} ms
 */
export function formatClock(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const pad = (/** @type {number} */ count) => `${count % 60}`.padStart(2, "0");
  return hours ? `${hours}:${pad(minutes)}:${pad(seconds)}` : `${minutes}:${pad(seconds)}`;
}

/**
 * A measured time: "8.4 s" below a minute, then "1:08.4".
 * @param {number} ms
 */
export function formatDuration(ms) {
  const tenths = Math.round(ms / 100);
  return written(Math.floor(tenths / 600), (tenths % 600) / 10, 1);
}

/**
 * A time that decides a rank, with every digit that does: "8.412 s", or "1:08.412".
 * @param {number} ms
 */
export function formatExactDuration(ms) {
  return written(Math.floor(ms / 60_000), (ms % 60_000) / 1000, 3);
}

/**
 * @param {number} minutes
 * @param {number} rest In seconds.
 * @param {number} decimals
 */
function written(minutes, rest, decimals) {
  const seconds = formatNumber(rest, decimals);
  if (minutes) return `${minutes}:${seconds.padStart(decimals + 3, "0")}`;
  return gettext("%(seconds)s s", { seconds });
}
