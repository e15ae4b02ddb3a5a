/** Reads an embedded board again when the server said to. A failure leaves the last rows up. */

const SHORTEST_WAIT_MS = 1000;
const RETRY_MS = 30_000;
const PATIENCE_MS = 20_000;

const boardIn = (/** @type {Document} */ page) => page.querySelector("main[data-refresh-ms]");
let board = /** @type {HTMLElement} */ (boardIn(document));
let dueAt = dueAfter(board);

/** @param {HTMLElement} fresh */
function dueAfter(fresh) {
  return Date.now() + Math.max(SHORTEST_WAIT_MS, Number(fresh.dataset.refreshMs));
}

/** A refusal, such as for a revoked key, is a board too. A server's or a proxy's error is not. */
async function fetchBoard() {
  const control = new AbortController();
  setTimeout(() => control.abort(), PATIENCE_MS);
  try {
    const response = await fetch(location.href, { credentials: "omit", signal: control.signal });
    return boardIn(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    return null;
  }
}

/**
 * The reader keeps their place in the rows, and the link that they had reached.
 * @param {HTMLElement} fresh
 */
function show(fresh) {
  if (fresh.innerHTML === board.innerHTML) return;
  const scrolled = board.querySelector("[data-part=rows]")?.scrollTop ?? 0;
  const focused = document.hasFocus() ? document.activeElement?.getAttribute("href") : null;
  board.replaceWith(fresh);
  board = fresh;
  board.querySelector("[data-part=rows]")?.scrollTo(0, scrolled);
  const links = [...board.querySelectorAll("a")];
  links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

async function refreshIfDue() {
  if (document.hidden || Date.now() < dueAt) return;
  dueAt = Date.now() + RETRY_MS;
  const fresh = await fetchBoard();
  const warning = board.querySelector("[data-stale]");
  if (warning) warning.textContent = fresh ? "" : warning.getAttribute("data-stale");
  if (!(fresh instanceof HTMLElement)) return;
  dueAt = dueAfter(fresh);
  show(fresh);
}

// Unlike one long timer, the date goes on while the device sleeps.
setInterval(refreshIfDue, SHORTEST_WAIT_MS);
