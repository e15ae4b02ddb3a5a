import { setText } from "../js/ui/dom.js";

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
    let [note, share] = [gap < 0 ? "Ahead" : `${gap + 1} to go`, score / (best + 1)];
    if (this.#lowerWins) {
      note = gap > 0 ? `${gap - 1} spare` : gap ? "Missed" : "Tie it";
      share = (gap + 1) / (best + 1);
    }
    this.#cell.classList.toggle("is-passed", isPassed);
    this.#cell.style.setProperty("--share", `${isPassed ? 1 : Math.max(0, Math.min(1, share))}`);
    setText(this.#screen.part("best"), isPassed ? run.score : best);
    setText(this.#screen.part("gap"), isPassed ? "New!" : note);
  }
}
