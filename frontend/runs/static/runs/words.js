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

/** @type {Verdict} A guest has no account to sign in to. */
export const GUEST_GONE = {
  tone: "plain",
  title: "The player has changed",
  detail: "This browser signed up, signed in or started afresh in another tab.",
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
 * @param {boolean} [cameTooLate]
 * @returns {Verdict | null} How the latest puzzle ended, if one has.
 */
export function verdictOf({ last, lives, phase }, cameTooLate = false) {
  if (!last) return null;
  if (last.outcome === "solved") {
    const extra = last.moves - last.par;
    const detail = `${plural(last.moves, "move")} in ${formatDuration(last.time_ms)}`;
    return { tone: "good", title: extra ? `Solved, ${extra} over par` : "Solved in par", detail };
  }
  const left = lives === null ? "No life is at stake" : `${plural(lives, "life", "lives")} left`;
  const detail = phase === "ready" ? left : "Your result is on its way";
  const cause = cameTooLate ? "Your last moves did not reach the server in time. " : "";
  return { tone: "bad", title: LOSSES[last.outcome] ?? "Puzzle over", detail: cause + detail };
}

/**
 * What can be said of the puzzle in play while the server is silent.
 * @param {Run} run
 * @param {boolean} isSolved
 * @param {boolean} isOut
 * @returns {Verdict | null}
 */
export function pendingVerdict({ time_limit_ms }, isSolved, isOut) {
  if (isOut) {
    const detail = "Only moves that reached the server in time count.";
    return { tone: "plain", title: "Time is up", detail };
  }
  if (!isSolved) return null;
  const detail = `It counts once the server has your moves${time_limit_ms ? ", if that is in time" : ""}.`;
  return { tone: "plain", title: "Solved, but not saved yet", detail };
}
