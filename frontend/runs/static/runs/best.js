import { setText } from "../js/ui/dom.js";
import { ngettext, pgettext } from "../js/ui/language.js";

/** @import { Screen } from "./screen.js" */
/** @import { Run } from "./types.js" */

/** The header's Best as the mark to beat, in a run that can count for it. */
export class BestMark {
  #screen;
  #cell;
  #best;
  #lowerWins;

  /**
   * @param {Screen} screen
   * @param {HTMLElement} cell
   */
  constructor(screen, cell) {
    this.#screen = screen;
    this.#cell = cell;
    this.#best = Number(cell.dataset.toBeat);
    this.#lowerWins = "lowerWins" in cell.dataset;
  }

  /**
   * Only once the server has a better score, and nothing can take it away.
   * @param {Run} run
   */
  isPassed({ score, phase }) {
    const isFinal = phase === "finished";
    if (this.#lowerWins) return isFinal && score < this.#best;
    return score > this.#best && (isFinal || "scoreStands" in this.#cell.dataset);
  }

  /**
   * @param {Run} run
   * @param {number} score The one in the header.
   */
  show(run, score) {
    const [best, isPassed] = [this.#best, this.isPassed(run)];
    const gap = best - score;
    const share = (this.#lowerWins ? gap + 1 : score) / (best + 1);
    this.#cell.classList.toggle("is-passed", isPassed);
    this.#cell.style.setProperty("--share", `${isPassed ? 1 : Math.max(0, Math.min(1, share))}`);
    setText(this.#screen.part("best"), isPassed ? run.score : best);
    setText(
      this.#screen.part("gap"),
      isPassed ? pgettext("a best score", "New!") : this.#note(gap),
    );
  }

  /** @param {number} gap */
  #note(gap) {
    if (this.#lowerWins) {
      // Translators: Moves that may still be wasted. Very short.
      if (gap > 0) return ngettext("%(count)s spare", "%(count)s spare", gap - 1);
      return gap ? pgettext("a best score", "Missed") : pgettext("a best score", "Tie it");
    }
    if (gap < 0) return pgettext("a best score", "Ahead");
    // Translators: Points to a new best. Very short.
    return ngettext("%(count)s to go", "%(count)s to go", gap + 1);
  }
}
