/** What the play page says. */

import { formatDuration, plural } from "../js/ui/format.js";

/** @import { Run, Status } from "./types.js" */
/** @typedef {{tone: "good" | "bad" | "plain", title: string, detail: string}} Verdict */

/** @type {Partial<Record<Status, string>>} */
export const TROUBLES = {
  offline: "No connection. Your moves are kept and will be sent.",
  storage: "The server cannot save moves just now. Yours are kept.",
  throttled: "Too many taps at once. Reconnecting…",
};

/** @type {Partial<Record<Status, Verdict>>} */
export const CUT_OFF = {
  moved: {
    tone: "plain",
    title: "Play moved elsewhere",
    detail: "This run is open in another tab or on another device.",
  },
  "signed-out": {
    tone: "plain",
    title: "You are signed out",
    detail: "Your run is saved. Sign in to carry on with it.",
  },
};

/** @type {Record<string, string>} */
const LOSSES = {
  over_par: "Out of moves",
  timeout: "Out of time",
  skipped: "Skipped",
  resigned: "Run ended",
};

/**
 * @param {Run} run
 * @returns {Verdict | null} How the latest puzzle ended, if one has.
 */
export function verdictOf({ last, lives, phase }) {
  if (!last) return null;
  if (last.outcome === "solved") {
    const extra = last.moves - last.par;
    const detail = `${plural(last.moves, "move")} in ${formatDuration(last.time_ms)}`;
    return { tone: "good", title: extra ? `Solved, ${extra} over par` : "Solved in par", detail };
  }
  const goesOn = phase === "ready" && lives !== null;
  const detail = goesOn ? `${plural(lives, "life", "lives")} left` : "Your result is on its way";
  return { tone: "bad", title: LOSSES[last.outcome] ?? "Puzzle over", detail };
}
