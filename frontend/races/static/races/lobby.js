import { announce } from "../js/ui/announce.js";
import { find, html, setText } from "../js/ui/dom.js";
import { shortName } from "./names.js";

/** @import { Room } from "./types.js" */

const FEWEST_RACERS = 2;

/** @param {Room} room */
export function showPeople(room) {
  const list = find("#people");
  const known = list.childElementCount;
  list.replaceChildren(...room.players.map((player) => person(player, room)));
  setText(find("#count"), room.players.length);
  const newest = room.players.at(-1);
  if (newest && known && known < room.players.length) announce(`${shortName(newest.name)} joined.`);
}

/**
 * Gives the host their controls, and tells everyone else who has them.
 * @param {Room} room
 * @param {boolean} isSeated
 */
export function showHosting(room, isSeated) {
  const isHost = isSeated && room.host !== null && room.host === room.you;
  const present = room.players.filter((player) => player.present).length;
  document.querySelector("[data-for=host]")?.toggleAttribute("hidden", !isHost);
  document.querySelector("#start")?.toggleAttribute("disabled", present < FEWEST_RACERS);
  document.querySelector("#watch-option")?.toggleAttribute("hidden", present <= FEWEST_RACERS);
  document.querySelector("#watch")?.toggleAttribute("disabled", present <= FEWEST_RACERS);
  const line = document.querySelector("#waiting");
  if (line) setText(line, waitingFor(room, isHost, present));
}

/**
 * @param {Room} room
 * @param {boolean} isHost
 * @param {number} present
 */
function waitingFor({ phase, host }, isHost, present) {
  if (phase === "finished") return isHost || !host ? "" : `${shortName(host)} can call a rematch.`;
  if (!host) return "Nobody is here at the moment.";
  if (!isHost) return `${shortName(host)} starts the race.`;
  return present < FEWEST_RACERS ? "Invite someone: a race needs two." : "";
}

/**
 * @param {{name: string, present: boolean}} player
 * @param {Room} room
 */
function person({ name, present }, { host, you }) {
  const notes = [name === you && "you", name === host && "host", !present && "away"];
  const classes = ["person", name === you && "is-you", !present && "is-away"];
  return html(
    "li",
    { class: classes.filter(Boolean).join(" ") },
    html("bdi", {}, shortName(name)),
    " ",
    html("small", {}, notes.filter(Boolean).join(", ")),
  );
}
