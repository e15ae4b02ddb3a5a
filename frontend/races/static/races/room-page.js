import { find, readJson, setText } from "../js/ui/dom.js";
import { ngettext } from "../js/ui/language.js";
import { RaceClock } from "./clock.js";
import { showHosting, showPeople } from "./lobby.js";
import { Track } from "./track.js";
import { watchRoom } from "./watch.js";

/** @import { Room } from "./types.js" */

/** @type {Room} */
const first = readJson("room-data");
const isProjector = document.body.classList.contains("projector");
const hasTrack = first.ends_in_ms !== null;
const track = hasTrack ? new Track(find("#track")) : null;
const clock = hasTrack ? new RaceClock(find("#race-clock"), showCountdown) : null;
let isLeaving = false;
let latest = first;

/**
 * The server draws each stage of a room, so a new stage is a new page.
 * @param {Room} room
 */
function stageOf({ round, phase, you, run }) {
  const own = isProjector ? [] : [you, run];
  return `${[round, phase === "countdown" ? "racing" : phase, ...own]}`;
}

/** @param {number} startsInMs */
function showCountdown(startsInMs) {
  if (!startsInMs) return;
  const seconds = Math.ceil(startsInMs / 1000);
  // Translators: count is of seconds. It stands in place of a clock, so keep it short.
  setText(find("#race-clock"), ngettext("Starts in %(count)s", "Starts in %(count)s", seconds));
}

/** @param {Room} room */
function show(room) {
  latest = room;
  const you = isProjector ? null : room.you;
  const own = room.standings.find(({ name }) => name === you);
  find("#trouble").hidden = true;
  clock?.set(room);
  track?.show(room.standings, own, room.total ?? 1);
  if (document.querySelector("#people")) showPeople({ ...room, you });
  showHosting(room, !isProjector);
}

/** @param {Room} room */
function hear(room) {
  if (isLeaving) return;
  if (first.phase === "finished" && room.round > first.round && !isProjector) return offerRematch();
  isLeaving = stageOf(room) !== stageOf(first);
  if (isLeaving) location.reload();
  else show(room);
}

/** The podium stays for whoever is reading it. They are away until they choose to go on. */
function offerRematch() {
  isLeaving = true;
  socket.stop();
  history.replaceState(null, "", `/races/${first.code}/${first.round}`);
  for (const part of document.querySelectorAll("[data-until-rematch]")) part.remove();
  find("#rematch-called").hidden = false;
}

// A reload would cut short the request of a button that has just been pressed.
addEventListener("submit", () => {
  isLeaving = true;
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.querySelector("#watch")?.addEventListener("change", () => show(latest));
show(first);
const socket = watchRoom(first.code, hear, () => {
  find("#trouble").hidden = isLeaving;
});
