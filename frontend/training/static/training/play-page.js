import { readJson } from "../js/ui/dom.js";
import { gettext } from "../js/ui/language.js";
import { mountPlay } from "../runs/controller.js";
import { part, say } from "./coach.js";
import { Hints } from "./hints.js";
import { Study } from "./study.js";

/** @import { Run } from "../runs/types.js" */

/** How long a miss stays as it ended, before the coach goes back to where par was lost. */
const BEAT_MS = 900;

/** @type {{came_back: number[], hinted: number[]}} */
const unrated = readJson("unrated");
/** @type {Run | undefined} */
let run;
/** The number of the missed puzzle that is being fetched or shown. */
let studied = 0;

/** @param {Run} run */
function isMiss({ puzzle, last }) {
  if (puzzle || !last || last.outcome === "resigned") return false;
  return last.outcome !== "solved" || last.moves > last.par;
}

function sayWhatIsUsual() {
  const number = run?.number ?? 0;
  if (unrated.came_back.includes(number)) {
    say(
      "plain",
      gettext("Second chance."),
      gettext("You have met this one before. It is not rated."),
    );
  } else if (unrated.hinted.includes(number)) {
    say("plain", "", gettext("This one has had a hint, so it is not rated."));
  } else say("plain", "", part("coach").dataset.opening ?? "");
}

/** @param {Run} run */
async function studyMiss({ id, number }) {
  studied = number;
  const fetched = fetch(`/api/v1/runs/${id}/puzzles/${number}`)
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);
  const [played] = await Promise.all([fetched, new Promise((go) => setTimeout(go, BEAT_MS))]);
  if (studied !== number) return;
  if (played) return study.open(played);
  studied = 0; // The next state that arrives asks again.
  say("plain", "", gettext("The coach cannot be reached. Your review will have this puzzle."));
}

/** @param {Run} fresh */
function hear(fresh) {
  const isAnother = fresh.number !== run?.number || !fresh.puzzle !== !run.puzzle;
  run = fresh;
  if (isAnother) {
    studied = 0;
    study.open(null);
    sayWhatIsUsual();
  }
  hints.hear(run);
  if (isMiss(run) && studied !== run.number) studyMiss(run);
  queueMicrotask(() => study.showCount());
}

const play = await mountPlay({
  onChange: hear,
  onMove() {
    hints.clear();
    sayWhatIsUsual();
  },
  onEnd(ended) {
    const link = /** @type {HTMLAnchorElement} */ (part("see-result"));
    if (!isMiss(ended)) return location.replace(link.href);
    link.hidden = false;
    link.focus();
  },
});
const study = new Study(play.board.game);
const hints = new Hints(play.board, (number) => unrated.hinted.push(number));
sayWhatIsUsual();
