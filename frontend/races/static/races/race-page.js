import { announce } from "../js/ui/announce.js";
import { find, readJson, setText } from "../js/ui/dom.js";
import { ngettext } from "../js/ui/language.js";
import { mountPlay } from "../runs/controller.js";
import { RaceClock } from "./clock.js";
import { Track } from "./track.js";
import { watchRoom } from "./watch.js";

/** @import { Room } from "./types.js" */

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

if (first.starts_in_ms) {
  const seconds = Math.ceil(first.starts_in_ms / 1000);
  // Translators: count is of seconds.
  announce(ngettext("The race starts in %(count)s.", "The race starts in %(count)s.", seconds));
}
show(first);
countDown(first.starts_in_ms ?? 0);
watchRoom(first.code, show);
