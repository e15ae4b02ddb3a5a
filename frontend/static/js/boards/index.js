/** Loads a game's board by the game's name. */

import { html } from "../ui/dom.js";
import { Board } from "./board.js";

/** @import { AnyGame } from "./types.js" */
/** @import { BoardOptions } from "./board.js" */

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/** @param {string} path */
function loadStylesheet(path) {
  if (!stylesheets.has(path)) {
    const link = html("link", { rel: "stylesheet", href: new URL(path, import.meta.url).href });
    const loaded = new Promise((resolve, reject) => {
      link.addEventListener("load", resolve);
      link.addEventListener("error", () => reject(new Error(`Could not load ${link.href}`)));
    });
    stylesheets.set(path, loaded);
    document.head.append(link);
  }
  return stylesheets.get(path);
}

/**
 * @param {string} name
 * @returns {Promise<AnyGame>}
 */
export async function loadGame(name) {
  const [module] = await Promise.all([
    import(`./${name}/index.js`),
    loadStylesheet("./board.css"),
    loadStylesheet(`./${name}/board.css`),
  ]);
  return module.default;
}

/**
 * Makes `host` a board of the named game. It is empty until `show` is called.
 * @param {HTMLElement} host
 * @param {string} name
 * @param {BoardOptions} [options]
 */
export async function mountBoard(host, name, options) {
  return new Board(host, await loadGame(name), options);
}

/**
 * Draws each element that has `data-game` and `data-puzzle`, after its `data-moves` if any.
 * @param {ParentNode} [root]
 */
export async function drawThumbnails(root = document) {
  /** @type {NodeListOf<HTMLElement>} */
  const hosts = root.querySelectorAll("[data-game][data-puzzle]");
  const drawn = [...hosts].map(async (host) => {
    const { game = "", puzzle = "", moves = "", mode } = host.dataset;
    const board = await mountBoard(host, game, { mode: mode === "watch" ? mode : "thumbnail" });
    board.show(JSON.parse(puzzle), moves.split(" ").filter(Boolean));
  });
  await Promise.all(drawn);
}
