import { recall, remember } from "../js/ui/storage.js";

/** @import { Command, Run } from "./types.js" */

/**
 * @typedef {object} Entry
 * @property {Command} command
 * @property {string} place
 * @property {boolean} [refused] The server turned it down, so it has to be sent again.
 */

/** @param {Run} run */
export function hasEnded({ phase }) {
  return phase === "finished" || phase === "abandoned";
}

/**
 * Names the point in a run at which a command was given.
 * @param {Run} run
 * @param {string[]} moves
 */
function placeOf(run, moves) {
  return `${run.phase} ${run.number} ${moves.join(" ")}`;
}

/**
 * Whether this tab's own commands and a timeout can account for a state. If they cannot, the
 * player has played on elsewhere since resigning here, and no longer wants to stop.
 * @param {Entry} resign
 * @param {Run} run
 */
function stillHolds({ command, place }, run) {
  if (!run.puzzle && run.last?.outcome === "timeout") return run.seq <= command.seq;
  if (run.seq >= command.seq) return false;
  // The command just before the Resign may have begun or ended a puzzle.
  const changedPuzzle = run.seq === command.seq - 1 && run.moves.length === 0;
  return changedPuzzle || place.startsWith(placeOf(run, run.moves));
}

/** The commands that the server has not acknowledged. They outlive the tab, except a Resign. */
export class Outbox {
  /** @type {Entry[]} */
  #entries;
  #key;

  /** @param {string} runId */
  constructor(runId) {
    this.#key = `outbox:${runId}`;
    this.#entries = recall("sessionStorage", this.#key) ?? recall("localStorage", this.#key) ?? [];
  }

  get commands() {
    return this.#entries.map(({ command }) => command);
  }

  /**
   * The moves of the puzzle in play, acknowledged or not.
   * @param {Run} run
   */
  movesAfter(run) {
    return [...run.moves, ...this.commands.flatMap(({ move }) => move ?? [])];
  }

  /**
   * Numbers a command and keeps it. Returns null if the run has ended or a Resign is waiting.
   * @param {Run} run
   * @param {Omit<Command, "seq">} intent
   */
  add(run, intent) {
    if (hasEnded(run) || this.#resign) return null;
    const command = { ...intent, seq: run.seq + this.#entries.length + 1 };
    this.#keep([...this.#entries, { command, place: placeOf(run, this.movesAfter(run)) }]);
    return command;
  }

  /**
   * Forgets what a state covers. A timeout or another tab may have taken those numbers instead,
   * so the rest are kept only if the run stands where they were given. Wanting to stop outlives a
   * timeout or a refusal, so a Resign then takes the next number.
   * @param {Run} run
   * @returns {Command | null} The Resign, if it has to be sent again.
   */
  acknowledge(run) {
    const resign = this.#resign;
    const rest = this.#entries.filter(({ command }) => command.seq > run.seq);
    const [first] = rest;
    const follows = first?.place === placeOf(run, run.moves) && !first.refused && !hasEnded(run);
    this.#keep(follows ? rest : []);
    return !follows && resign && stillHolds(resign, run) ? this.add(run, { type: "resign" }) : null;
  }

  /** Drops the waiting commands after a refusal. A Resign stays, and the next state numbers it. */
  refuse() {
    const resign = this.#resign;
    this.#keep(resign ? [{ ...resign, refused: true }] : []);
  }

  clear() {
    this.#keep([]);
  }

  get #resign() {
    return this.#entries.find(({ command }) => command.type === "resign");
  }

  /** @param {Entry[]} entries */
  #keep(entries) {
    this.#entries = entries;
    remember("sessionStorage", this.#key, entries.length ? entries : null);
    // Whoever opens the run in another tab wants to play on.
    const lasting = entries.filter(({ command }) => command.type !== "resign");
    remember("localStorage", this.#key, lasting.length ? lasting : null);
  }
}
