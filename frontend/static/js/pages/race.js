import { mountPlay } from "../play/controller.js";
import { RaceClock } from "../races/clock.js";
import { Track } from "../races/track.js";
import { watchRoom } from "../races/watch.js";
import { announce } from "../ui/announce.js";
import { find, readJson, setText } from "../ui/dom.js";

/** @import { Room } from "../races/types.js" */

/** @type {Room} */
const first = readJson("room-data");
const countdown = find("#countdown");
const track = new Track(find("#track"));
const clock = new RaceClock(find("#race-clock"), countDown);
let hasStarted = false;

/** @param {number} startsInMs */
function countDown(startsInMs) {
  if (hasStarted) return;
  setText(find("#countdown-number"), Math.ceil(startsInMs / 1000));
  if (startsInMs > 0) return;
  hasStarted = true;
  countdown.hidden = true;
  mountPlay({ onEnd: () => location.replace(countdown.dataset.room ?? "/") });
}

/** @param {Room} room */
function show(room) {
  clock.set(room);
  const own = room.standings.find(({ name }) => name === room.you);
  if (room.round === first.round) track.show(room.standings, own, room.total ?? 1);
}

if (first.starts_in_ms) announce(`The race starts in ${Math.ceil(first.starts_in_ms / 1000)}.`);
show(first);
countDown(first.starts_in_ms ?? 0);
watchRoom(first.code, show);
