/** The shapes that the run socket carries. */

/** @import { Puzzle } from "../js/boards/types.js" */

/**
 * @typedef {object} Run
 * @property {string} id
 * @property {number} seq
 * @property {string} phase
 * @property {number} score
 * @property {number | null} lives
 * @property {number} time_ms
 * @property {number} number
 * @property {number} total
 * @property {Puzzle | null} puzzle
 * @property {string[]} moves
 * @property {number | null} remaining_ms Includes `credit_ms`.
 * @property {number | null} time_limit_ms
 * @property {number | null} credit_ms
 * @property {{outcome: string, time_ms: number, par: number, moves: number} | null} last
 */

/** @typedef {{type: "next" | "move" | "skip" | "resign", seq: number, move?: string}} Command */

/**
 * Only `moved` and `signed-out` are final; in the others the link mends itself.
 * @typedef {"connecting" | "live" | "offline" | "storage" | "throttled" | "moved" | "signed-out"} Status
 */

export {};
