import { LiveSocket } from "../js/net/socket.js";

/** @import { Room } from "./types.js" */

/** A browser may take minutes to notice a dead connection, so a quiet one is asked to answer. */
const QUIET_MS = 10000;

/**
 * Follows a room. While the page is open, this also keeps a seated player present.
 * @param {string} code
 * @param {(room: Room) => void} onRoom
 * @param {() => void} [onTrouble]
 */
export function watchRoom(code, onRoom, onTrouble) {
  let silences = 0;
  const socket = new LiveSocket(`/ws/v1/rooms/${code}`, {
    onFrame(frame) {
      silences = 0;
      if (frame.type === "room") onRoom(frame.room);
    },
    onClose() {
      silences = 0;
      onTrouble?.();
    },
  });
  setInterval(() => {
    silences += 1;
    if (silences === 2) socket.send({ type: "sync" });
    if (silences > 2) socket.drop();
  }, QUIET_MS / 2);
  // Timers stand still while a phone sleeps, so the clock is read again on waking.
  document.addEventListener("visibilitychange", () => socket.send({ type: "sync" }));
  return socket;
}
