/**
 * What a game gives the pages. A game is the folder of its name beside this file, with a
 * `board.css`, an `index.js` whose default export is a `Game`, and optionally a `lesson.js` whose
 * default export is a list of `LessonStep`.
 */

/** @typedef {{par?: number | null} & Record<string, any>} Puzzle */

/**
 * - `play` takes moves from pointer and keyboard.
 * - `watch` only shows them, for replays.
 * - `thumbnail` is a compact still picture.
 * - `edit` reports every tapped spot and makes no move.
 * @typedef {"play" | "watch" | "thumbnail" | "edit"} Mode
 */

/**
 * What a tap or key meant: a move to try, or only something to tell a screen reader.
 * @typedef {{move?: string, say?: string}} Intent
 */

/** @typedef {{x: number, y: number}} Point In the units of a view's SVG. */

/**
 * A finger, pen or mouse button while it is down.
 * @typedef {object} Press
 * @property {string | null} spot Where it began, if that is a spot.
 * @property {number} at When it began, in milliseconds.
 * @property {Point} from
 * @property {Point} to
 * @property {number} reach The furthest that it has been from its start.
 */

/**
 * Turns presses into taps, for a game that is dragged or swiped. It must ignore a press that it
 * was told to cancel, or whose `down` it never heard.
 * @typedef {object} Gestures
 * @property {(press: Press) => void} down
 * @property {(press: Press) => void} move
 * @property {(press: Press) => void} up
 * @property {(press?: Press) => void} cancel Ends that press, or all of them, with no move.
 */

/** @typedef {{tap: (spot: string) => void}} Controls A gesture acts just as a key does. */

/**
 * One puzzle, drawn. Whatever can be tapped carries a `data-spot` attribute, and whatever else
 * the coach may point at a `data-mark`.
 * @template Position
 * @typedef {object} View
 * @property {SVGSVGElement} element
 * @property {HTMLElement} [overlay] Parts that move over the picture, and must not have it redrawn.
 * @property {(position: Position) => void} show Jumps to a position.
 * @property {(move: string, before: Position, after: Position) => void} animate
 * @property {(spot: string) => Intent} tap
 * @property {(move: string) => string} refuse Shows that a move is illegal, and says why.
 * @property {(controls: Controls) => Gestures} [createGestures] Without it, every press is a tap.
 * @property {(position: Position) => void} [celebrate] Follows the move that solves the puzzle.
 */

/**
 * @template P, Position
 * @typedef {object} Game
 * @property {(puzzle: P) => Position} start
 * @property {(puzzle: P, position: Position, move: string) => Position | null} move Null if illegal.
 * @property {(puzzle: P, position: Position) => boolean} isSolved
 * @property {(puzzle: P, position: Position) => string} describe
 * @property {(puzzle: P, before: Position, move: string, after: Position) => string} describeMove
 * @property {(puzzle: P, mode: Mode) => View<Position>} createView
 * @property {Record<string, string>} keys The spot that each key taps, by lower-case key name.
 * @property {RunStyle<P>} run
 */

/**
 * What the play page must know of a run in order to answer a tap before the server does.
 * @template P
 * @typedef {object} RunStyle
 * @property {(puzzle: P) => number} moveLimit
 * @property {(score: number, puzzle: P, used: number, solved: boolean) => number} liveScore
 * @property {boolean} advancesItself Whether a solved puzzle leads on to the next without a tap.
 * @property {string} hint One line on the controls.
 */

/**
 * @typedef {object} LessonStep
 * @property {string} title
 * @property {string} text
 * @property {Puzzle} puzzle
 * @property {string[]} [marks] Spots to point at until the first move.
 * @property {(position: any) => boolean} [isDone] Ends the step short of solving the puzzle.
 * @property {string} praise
 */

/** @typedef {Game<any, any>} AnyGame */

export {};
