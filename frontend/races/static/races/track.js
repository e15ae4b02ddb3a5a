import { announce } from "../js/ui/announce.js";
import { find, html, prefersStillness, setText } from "../js/ui/dom.js";
import { gettext, ngettext, pgettext } from "../js/ui/language.js";
import { shortName } from "./names.js";

/** @import { Standing } from "./types.js" */

/** Where the score decides, there is no finish line, so the track's end keeps ahead of the leader. */
const SHORTEST_TRACK = 30;
const HEADROOM = 1.15;
const OVERTAKE_MS = 350;
/** More lanes than this are set in columns, where the screen is wide enough. */
const LANES_A_COLUMN = 10;

/** Everyone's puzzle, score and lives: a strip above the board, or a whole screen of lanes. */
export class Track {
  /** @type {Map<string, HTMLElement>} */
  #lanes = new Map();
  #ownRank = 1;
  #list;

  /** @param {HTMLElement} list Made by `races/_track.html`. */
  constructor(list) {
    this.#list = list;
  }

  get byPuzzles() {
    return "byPuzzles" in this.#list.dataset;
  }

  /**
   * @param {Standing[]} standings
   * @param {Standing | undefined} own
   * @param {number} total How many puzzles there are.
   */
  show(standings, own, total) {
    const before = new Map([...this.#lanes.values()].map((lane) => [lane, placeOf(lane)]));
    const best = Math.max(...standings.map(({ score }) => score));
    const length = Math.max(SHORTEST_TRACK, best * HEADROOM);
    const known = this.#lanes;
    this.#lanes = new Map();
    for (const standing of standings) {
      let key = standing === own ? "" : standing.name;
      while (this.#lanes.has(key)) key += "'";
      const lane = known.get(key) ?? this.#newLane(standing.name, standing === own);
      this.#lanes.set(key, lane);
      this.#fill(
        lane,
        standing,
        this.byPuzzles ? standing.solved / total : standing.score / length,
      );
    }
    this.#arrange(before);
    if (own) this.#follow(own.rank, standings.length);
  }

  /**
   * @param {string} name
   * @param {boolean} isOwn
   */
  #newLane(name, isOwn) {
    const scoreName = html("span", { class: "lane__word" }, `${this.#list.dataset.scoreName} `);
    return html(
      "li",
      { class: isOwn ? "lane is-you" : "lane" },
      html("span", { class: "lane__rank number" }),
      html(
        "bdi",
        { class: "lane__name" },
        isOwn ? pgettext("in place of the reader's name", "You") : shortName(name),
      ),
      html(
        "span",
        { class: "lane__puzzle number" },
        html("span", { class: "lane__short", "aria-hidden": "true" }),
        html("span", { class: "lane__long" }),
      ),
      html("span", { class: "lane__lives", role: "img" }),
      html("span", { class: "lane__score number" }, scoreName, html("b")),
      html("span", { class: "lane__road" }, html("span", { class: "lane__runner" })),
    );
  }

  /**
   * @param {HTMLElement} lane
   * @param {Standing} standing
   * @param {number} progress From 0 to 1.
   */
  #fill(lane, { rank, number, score, lives, done, away, too_fast: tooFast }, progress) {
    setText(find(".lane__rank", lane), rank);
    const ending = tooFast ? gettext("Too fast") : pgettext("a racer has finished", "Done");
    const state = done ? ending : away ? pgettext("a racer is absent", "Away") : number ? "" : "—";
    // Translators: Short for "Puzzle 3", where there is room for about three characters.
    const short = gettext("P%(number)s", { number });
    setText(find(".lane__short", lane), state ? "" : short);
    setText(find(".lane__long", lane), state || gettext("Puzzle %(number)s", { number }));
    lane.classList.toggle("is-too-fast", Boolean(tooFast));
    lane.classList.toggle("is-playing", !state);
    setText(find(".lane__score b", lane), score);
    const hearts = find(".lane__lives", lane);
    hearts.hidden = lives === null;
    hearts.setAttribute("aria-label", ngettext("%(count)s life", "%(count)s lives", lives ?? 0));
    const pips = Array.from({ length: Number(this.#list.dataset.lives) }, (_, index) =>
      html("i", index < (lives ?? 0) ? {} : { class: "is-lost" }),
    );
    hearts.replaceChildren(...pips);
    lane.classList.toggle("is-done", done);
    lane.style.setProperty("--progress", `${progress}`);
  }

  /**
   * Puts the lanes in order, and slides those that moved from where they were.
   * @param {Map<HTMLElement, number[]>} before
   */
  #arrange(before) {
    const lanes = [...this.#lanes.values()];
    const { children, style, dataset } = this.#list;
    dataset.columns = `${Math.min(3, Math.ceil(lanes.length / LANES_A_COLUMN))}`;
    style.setProperty("--rows", `${Math.ceil(lanes.length / Number(dataset.columns))}`);
    if (lanes.length === children.length && lanes.every((lane, at) => lane === children[at]))
      return;
    this.#list.replaceChildren(...lanes);
    if (prefersStillness()) return;
    for (const [lane, [left, top]] of before) {
      const translate = [`${left - lane.offsetLeft}px ${top - lane.offsetTop}px`, "0 0"];
      lane.animate({ translate }, { duration: OVERTAKE_MS, easing: "ease-out" });
    }
  }

  /**
   * Keeps the player's own lane in view, between whoever is just ahead and just behind.
   * @param {number} rank
   * @param {number} count
   */
  #follow(rank, count) {
    const lane = this.#lanes.get("");
    if (!lane) return;
    this.#list.scrollLeft = lane.offsetLeft - (this.#list.clientWidth - lane.offsetWidth) / 2;
    // Only the lead is spoken: every change of place would drown the board's own announcements.
    if ((rank === 1) !== (this.#ownRank === 1)) {
      const place = gettext("You are in place %(rank)s of %(total)s.", { rank, total: count });
      announce(rank === 1 ? gettext("You lead.") : place);
    }
    this.#ownRank = rank;
  }
}

/** @param {HTMLElement} lane */
function placeOf(lane) {
  return [lane.offsetLeft, lane.offsetTop];
}
