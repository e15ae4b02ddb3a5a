/** The released address of the replay, which other pages may import. */

export * from "../../review/replay.js";
