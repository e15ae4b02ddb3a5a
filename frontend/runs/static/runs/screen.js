import { announce } from "../js/ui/announce.js";
import { find, setAttributes, setText } from "../js/ui/dom.js";
import { gettext, isolate, pgettext } from "../js/ui/language.js";
import { CUT_OFF, GUEST_GONE, TROUBLES } from "./words.js";

/** @import { Run, Status } from "./types.js" */
/** @import { Verdict } from "./words.js" */

/** Everything on the play page but the board and the clock. It only draws. */
export class Screen {
  /** @type {Record<string, HTMLElement>} */
  #parts = {};
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {string} name */
  part(name) {
    this.#parts[name] ??= find(`[data-part="${name}"]`, this.#root);
    return this.#parts[name];
  }

  /**
   * Calls each action when a button with its name in `data-action` is pressed.
   * @param {Record<string, () => void>} actions
   */
  listen(actions) {
    for (const button of this.#root.querySelectorAll("[data-action]")) {
      button.addEventListener("click", actions[button.getAttribute("data-action") ?? ""]);
    }
  }

  /**
   * @param {Run} run
   * @param {{score: number, pending: number, used: number}} live With unacknowledged moves.
   */
  showFigures(run, { score, pending, used }) {
    setAttributes(this.#root, {
      "data-phase": run.phase,
      "data-number": run.number,
      "data-seq": run.seq,
    });
    setText(this.part("score"), score);
    const points = isolate(`+${pending}`);
    setText(this.part("pending"), pending ? gettext("%(points)s pending", { points }) : "");
    const number = Math.max(1, run.number);
    const showsLength = "showsLength" in this.#root.dataset;
    setText(this.part("number"), showsLength ? `${number}/${run.total}` : number);
    setText(this.part("par"), run.puzzle?.par ?? run.last?.par ?? "—");
    setText(this.part("moves"), used);
    if (run.lives === null) return;
    setText(this.part("lives"), run.lives);
    setAttributes(this.#root, { "data-lives": run.lives });
    for (const [index, heart] of this.#root.querySelectorAll(".lives .icon").entries()) {
      heart.classList.toggle("is-lost", index >= run.lives);
    }
  }

  /**
   * The stylesheet plays it, so nothing waits for it.
   * @param {"" | "solved" | "passed" | "lost" | "last-life"} name
   */
  showMoment(name) {
    setAttributes(this.#root, { "data-ending": name });
    /** @type {NodeListOf<HTMLElement>} */
    const badges = this.#root.querySelectorAll("[data-badge]");
    for (const badge of badges) {
      badge.hidden = badge.dataset.badge !== name;
      if (!badge.hidden) announce(badge.textContent ?? "");
    }
  }

  /** @param {Status} status */
  showStatus(status) {
    setAttributes(this.#root, { "data-status": status });
    setText(this.part("trouble"), TROUBLES[status] ?? "");
  }

  /**
   * @param {Verdict | null} verdict
   * @param {Status} status Being cut off matters more than any puzzle's end.
   */
  showVerdict(verdict, status) {
    const wasGuest = status === "signed-out" && "isGuest" in this.#root.dataset;
    const shown = wasGuest ? GUEST_GONE : (CUT_OFF[status] ?? verdict);
    const card = this.part("verdict");
    const said = shown ? pgettext("read aloud", "%(title)s. %(detail)s", shown) : "";
    if (said === (card.dataset.said ?? "")) return;
    card.dataset.said = said;
    card.hidden = !shown;
    if (!shown) return;
    card.dataset.tone = shown.tone;
    setText(this.part("title"), shown.title);
    setText(this.part("detail"), shown.detail);
    announce(said);
  }

  /**
   * Shows one group of the footer's controls. A lone button takes the focus, so Enter goes on.
   * @param {string | null} name
   */
  offer(name) {
    /** @type {NodeListOf<HTMLElement>} */
    const groups = this.#root.querySelectorAll("[data-offer]");
    for (const group of groups) {
      const appears = group.hidden && group.dataset.offer === name;
      group.toggleAttribute("hidden", group.dataset.offer !== name);
      if (appears) group.focus();
    }
  }
}
