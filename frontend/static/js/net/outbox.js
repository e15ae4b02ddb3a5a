import { recall, remember } from "../ui/storage.js";

/** @import { Command, Run } from "./types.js" */

/**
 * Names the point in a run at which a command was given.
 * @param {Run} run
 * @param {string[]} moves
 */
function placeOf(run, moves) {
  return `${run.phase} ${run.number} ${moves.join(" ")}`;
}

/** The commands that the server has not acknowledged. They outlive a reload of the tab. */
export class Outbox {
  /** @type {{command: Command, place: string}[]} */
  #entries;
  #key;

  /** @param {string} runId */
  constructor(runId) {
    this.#key = `outbox:${runId}`;
    this.#entries = recall("sessionStorage", this.#key) ?? [];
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
   * Numbers a command and keeps it.
   * @param {Run} run
   * @param {Omit<Command, "seq">} intent
   */
  add(run, intent) {
    const command = { ...intent, seq: run.seq + this.#entries.length + 1 };
    this.#keep([...this.#entries, { command, place: placeOf(run, this.movesAfter(run)) }]);
    return command;
  }

  /**
   * Forgets what a state covers. A timeout or another tab may have taken those numbers instead,
   * so the rest are kept only if the run stands where they were given.
   * @param {Run} run
   */
  acknowledge(run) {
    const rest = this.#entries.filter(({ command }) => command.seq > run.seq);
    const [first] = rest;
    const follows = first?.command.type === "resign" || first?.place === placeOf(run, run.moves);
    this.#keep(follows ? rest : []);
  }

  clear() {
    this.#keep([]);
  }

  /** @param {{command: Command, place: string}[]} entries */
  #keep(entries) {
    this.#entries = entries;
    remember("sessionStorage", this.#key, entries.length ? entries : null);
  }
}
