/** The shapes that the room socket carries. */

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string} name
 * @property {number} score
 * @property {number} time_ms
 * @property {number} number
 * @property {number} solved
 * @property {number | null} lives
 * @property {boolean} done
 * @property {boolean} [away]
 * @property {boolean} [too_fast]
 */

/**
 * @typedef {object} Room
 * @property {string} code
 * @property {number} round
 * @property {string} phase
 * @property {number | null} total
 * @property {number | null} starts_in_ms
 * @property {number | null} ends_in_ms
 * @property {string | null} host
 * @property {{name: string, present: boolean, seat: number}[]} players
 * @property {Standing[]} standings
 * @property {string | null} you
 * @property {string | null} run
 */

export {};
