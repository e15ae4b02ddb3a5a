import { LiveSocket } from "../js/net/socket.js";
import { Outbox } from "./outbox.js";

/** @import { Command, Run, Status } from "./types.js" */

/** @type {Record<number, Status>} */
const STATUS_OF_CLOSE = { 1013: "storage", 4401: "signed-out", 4409: "moved", 4429: "throttled" };
/** @type {Record<number, Status>} */
const STATUS_OF_ANSWER = { 401: "signed-out", 404: "signed-out", 503: "storage" };

/** A browser may take minutes to notice a dead connection, so a late answer leads to a ping. */
const ANSWER_MS = 2500;
const CONNECT_MS = 10000;
const QUIET_MS = 10000;

/** Keeps a page and the server agreed on one run, through delays, outages and other tabs. */
export class RunLink {
  /** @type {Run | null} The latest state that the server has committed. */
  run = null;
  /** @type {Status} */
  status = "connecting";
  /** @type {number | null} As of the latest state. Null for a run that has no set end. */
  closesInMs = null;
  /** Whether the latest puzzle ran out of time with moves that had not reached the server. */
  cameTooLate = false;
  /** Whether this connection has answered its first ping, after which commands may go. */
  #greeted = false;
  #syncing = false;
  #watchdog = 0;
  /** Only opening the page or asking for the run takes it from another tab. */
  #takesRun = true;
  #client = Math.random().toString(36).slice(2);
  #epoch;
  #runId;
  #onChange;
  #socket;

  /**
   * @param {string} runId
   * @param {string} epoch The run's, when the page was made.
   * @param {(fresh: Run | null) => void} onChange Given the state if one has just arrived.
   */
  constructor(runId, epoch, onChange) {
    this.#epoch = epoch;
    this.#runId = runId;
    this.#onChange = onChange;
    this.outbox = new Outbox(runId);
    this.#socket = new LiveSocket(`/ws/v1/runs/${runId}`, {
      onFrame: (frame) => this.#receive(frame),
      query: () => this.#claim(),
      onAttempt: () => this.#watch(),
      onClose: (code) => this.#closed(code),
    });
    // Timers stand still while a phone sleeps, so the clock is read again on waking.
    document.addEventListener("visibilitychange", () => document.hidden || this.#checkIn());
  }

  get isCutOff() {
    return this.status === "moved" || this.status === "signed-out";
  }

  /**
   * Sends a command without waiting for earlier answers, or keeps it until the link is back.
   * @param {Omit<Command, "seq">} intent
   */
  send(intent) {
    if (!this.run || this.isCutOff) return;
    const command = this.outbox.add(this.run, intent);
    if (!command) return;
    if (this.#greeted) this.#socket.send(command);
    if (this.#greeted && this.outbox.commands.length === 1) this.#watch();
    this.#onChange(null);
  }

  /** Takes the run back from the tab or device that took it over. */
  takeBack() {
    this.#takesRun = true;
    this.#socket.start();
    this.#report("connecting");
  }

  stop() {
    clearTimeout(this.#watchdog);
    this.#greeted = false;
    this.#socket.stop();
  }

  #claim() {
    const resume = this.#takesRun ? 0 : 1;
    this.#takesRun = false;
    return `?client=${this.#client}&resume=${resume}&epoch=${this.#epoch}`;
  }

  /** @param {{type: string, run: Run, id: number, closes_in_ms: number | null}} frame */
  #receive(frame) {
    if (frame.type === "ping") this.#answerPing(frame.id);
    if (frame.type === "error") this.#recover();
    if (frame.type === "pong") this.#waitForStorage();
    if (frame.type !== "state") return;
    this.closesInMs = frame.closes_in_ms;
    this.#accept(frame.run);
  }

  /**
   * Answers the ping before sending commands, because the server credits only a measured delay.
   * @param {number} id
   */
  #answerPing(id) {
    this.#socket.send({ type: "pong", id });
    if (this.#greeted) return;
    this.#greeted = true;
    for (const command of this.outbox.commands) this.#socket.send(command);
    this.#watch();
    // After a storage outage, the link is healthy only once the waiting commands are stored.
    const unproven = this.status === "storage" && this.outbox.commands.length > 0;
    if (!unproven) this.#report("live");
  }

  /** @param {Run} run */
  #accept(run) {
    this.run = run;
    this.#syncing = false;
    const timedOut = !run.puzzle && run.last?.outcome === "timeout";
    const unstored = this.outbox.commands.some(({ move, seq }) => move && seq >= run.seq);
    this.cameTooLate = timedOut && (this.cameTooLate || unstored);
    const again = this.outbox.acknowledge(run);
    if (again && this.#greeted) this.#socket.send(again);
    if (this.#greeted) this.status = "live";
    this.#watch();
    this.#onChange(run);
  }

  /** After one refusal the server refuses every later command too, so one sync is enough. */
  #recover() {
    if (this.#syncing) return;
    this.outbox.refuse();
    this.#sync();
    this.#onChange(null);
  }

  /** A sync ends a conflict, so it must never go out between commands that are in flight. */
  #checkIn() {
    if (this.#greeted && this.outbox.commands.length === 0) this.#sync();
  }

  #sync() {
    this.#syncing = true;
    this.#socket.send({ type: "sync" });
    this.#watch();
  }

  #watch() {
    clearTimeout(this.#watchdog);
    const idle = this.#greeted && !this.#syncing && this.outbox.commands.length === 0;
    if (idle) this.#watchdog = setTimeout(() => this.#checkIn(), QUIET_MS);
    else if (this.#greeted) this.#watchdog = setTimeout(() => this.#ping(), ANSWER_MS);
    else this.#watchdog = setTimeout(() => this.#socket.drop(), CONNECT_MS);
  }

  #ping() {
    this.#socket.send({ type: "ping", id: 0 });
    this.#watchdog = setTimeout(() => this.#socket.drop(), ANSWER_MS);
  }

  /** The connection is sound and the database slow, so a new connection would only lose time. */
  #waitForStorage() {
    this.#watch();
    if (this.#syncing || this.outbox.commands.length) this.#report("storage");
  }

  /** @param {number} code */
  #closed(code) {
    const wasGreeted = this.#greeted;
    this.#greeted = false;
    this.#syncing = false;
    clearTimeout(this.#watchdog);
    if (code in STATUS_OF_CLOSE) return this.#report(STATUS_OF_CLOSE[code]);
    if (this.status !== "storage") this.#report("offline");
    if (!wasGreeted && navigator.onLine) this.#diagnose();
  }

  /** A browser hides why a handshake failed, so this asks for the run over HTTP to find out. */
  async #diagnose() {
    const answer = await fetch(`/api/v1/runs/${this.#runId}`).catch(() => null);
    if (this.#greeted || this.isCutOff) return;
    if (!answer) this.#report("offline");
    else if (answer.status in STATUS_OF_ANSWER) this.#report(STATUS_OF_ANSWER[answer.status]);
  }

  /** @param {Status} status */
  #report(status) {
    this.status = status;
    if (this.isCutOff) {
      this.stop();
      this.outbox.clear();
    }
    this.#onChange(null);
  }
}
