const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 4000;
/** A connection that lasts this long was healthy, so the back-off starts over. */
const STEADY_MS = 5000;
/** The code that browsers report for a connection that ended without a goodbye. */
const ABNORMAL = 1006;

/**
 * @typedef {object} SocketHandlers
 * @property {(frame: any) => void} onFrame
 * @property {() => string} [query] For the address of each connection.
 * @property {() => void} [onAttempt] A connection is being opened.
 * @property {(code: number) => void} [onClose] May call `stop` to prevent the reconnection.
 */

/** A JSON WebSocket to this site that reconnects until it is stopped. */
export class LiveSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #stopped = false;
  #failures = 0;
  #startedAt = 0;
  #retry = 0;
  #url;
  #handlers;

  /**
   * @param {string} path
   * @param {SocketHandlers} handlers
   */
  constructor(path, handlers) {
    this.#url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.#handlers = handlers;
    addEventListener("offline", () => this.drop());
    addEventListener("online", () => this.#reconnect());
    document.addEventListener("visibilitychange", () => this.#reconnect());
    this.start();
  }

  /** Connects now, also after `stop`. */
  start() {
    this.#stopped = false;
    if (this.#socket) return;
    clearTimeout(this.#retry);
    this.#startedAt = performance.now();
    this.#socket = new WebSocket(this.#url + (this.#handlers.query?.() ?? ""));
    this.#socket.onmessage = ({ data }) => this.#handlers.onFrame(JSON.parse(data));
    this.#socket.onclose = ({ code }) => this.drop(code);
    this.#handlers.onAttempt?.();
  }

  stop() {
    this.#stopped = true;
    this.#release();
  }

  /**
   * Sends a frame if the socket is open; nothing is queued.
   * @param {object} frame
   */
  send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** Gives this connection up, without waiting for a close that may never come, and tries anew. */
  drop(code = ABNORMAL) {
    if (!this.#socket) return;
    this.#release();
    if (performance.now() - this.#startedAt > STEADY_MS) this.#failures = 0;
    const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** this.#failures++);
    // The jitter spreads a crowd's return after a restart.
    this.#retry = setTimeout(() => this.#reconnect(), wait * (0.5 + Math.random() / 2));
    this.#handlers.onClose?.(code);
  }

  /** A hidden tab waits, or it could take a run away from the tab that is being played. */
  #reconnect() {
    if (!this.#stopped && !document.hidden) this.start();
  }

  #release() {
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
