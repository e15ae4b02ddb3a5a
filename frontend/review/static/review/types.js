/** What `GET /runs/ID/review` answers. */

/** @import { Puzzle } from "../js/boards/types.js" */

/**
 * @typedef {object} Field
 * @property {number} runs
 * @property {boolean} sampled
 * @property {number} solve_rate
 * @property {number} par_rate
 * @property {number | null} median_time_ms
 */

/**
 * One puzzle of a run. The best line, costs and distances are null while its set is secret.
 * @typedef {object} Played
 * @property {number} number Its place in the set.
 * @property {Puzzle & {par: number}} puzzle
 * @property {string} outcome
 * @property {number} time_ms
 * @property {number} credit_ms
 * @property {number} thinking_ms
 * @property {number} moving_ms
 * @property {{move: string, at_ms: number}[]} moves
 * @property {number | null} first_mistake
 * @property {string[] | null} best_line
 * @property {(number | null)[] | null} costs
 * @property {(number | null)[] | null} distances
 * @property {{theme: string, title: string, text: string, marks: string[]} | null} coach
 * @property {Field | null} field
 */

/** @typedef {{game: string, public: boolean, puzzles: Played[]}} Review */

export {};
