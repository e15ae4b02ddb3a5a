/** What the play page says. */

import { formatDuration } from "../js/ui/format.js";
import { gettext, ngettext, pgettext } from "../js/ui/language.js";

/** @import { Run, Status } from "./types.js" */
/** @typedef {{tone: "good" | "bad" | "plain", title: string, detail: string}} Verdict */

/** @type {Partial<Record<Status, string>>} */
export const TROUBLES = {
  offline: gettext("No connection. Your moves are kept and will be sent."),
  storage: gettext("The server cannot save moves just now. Yours are kept."),
  throttled: gettext("Too many taps at once. Reconnecting…"),
};

/** @type {Partial<Record<Status, Verdict>>} */
export const CUT_OFF = {
  moved: {
    tone: "plain",
    title: gettext("Play moved elsewhere"),
    detail: gettext("This run is open in another tab or on another device."),
  },
  "signed-out": {
    tone: "plain",
    title: gettext("You are signed out"),
    detail: gettext("Your run is saved. Sign in to carry on with it."),
  },
};

/** @type {Verdict} A guest has no account to sign in to. */
export const GUEST_GONE = {
  tone: "plain",
  title: gettext("The player has changed"),
  detail: gettext("This browser signed up, signed in or started afresh in another tab."),
};

/** @type {Record<string, string>} */
const LOSSES = {
  over_par: gettext("Out of moves"),
  timeout: gettext("Out of time"),
  skipped: pgettext("how a puzzle ended", "Skipped"),
  resigned: gettext("Run ended"),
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
    const duration = formatDuration(last.time_ms);
    const detail = ngettext(
      "%(count)s move in %(duration)s",
      "%(count)s moves in %(duration)s",
      last.moves,
      { duration },
    );
    const title = extra
      ? ngettext("Solved, %(count)s over par", "Solved, %(count)s over par", extra)
      : gettext("Solved in par");
    return { tone: "good", title, detail };
  }
  const left =
    lives === null
      ? gettext("No life is at stake")
      : ngettext("%(count)s life left", "%(count)s lives left", lives);
  const detail = phase === "ready" ? left : gettext("Your result is on its way");
  const cause = cameTooLate
    ? `${gettext("Your last moves did not reach the server in time.")} `
    : "";
  return {
    tone: "bad",
    title: LOSSES[last.outcome] ?? gettext("Puzzle over"),
    detail: cause + detail,
  };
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
    const detail = gettext("Only moves that reached the server in time count.");
    return { tone: "plain", title: gettext("Time is up"), detail };
  }
  if (!isSolved) return null;
  const detail = time_limit_ms
    ? gettext("It counts once the server has your moves, if that is in time.")
    : gettext("It counts once the server has your moves.");
  return { tone: "plain", title: gettext("Solved, but not saved yet"), detail };
}
