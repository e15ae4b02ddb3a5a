import { announce } from "../js/ui/announce.js";
import { find, html, setText } from "../js/ui/dom.js";
import { gettext, isolate, joined, pgettext } from "../js/ui/language.js";
import { shortName } from "./names.js";

/** @import { Room } from "./types.js" */

const FEWEST_RACERS = 2;

const inSentence = (/** @type {string} */ name) => isolate(shortName(name));

/** @param {Room} room */
export function showPeople(room) {
  const list = find("#people");
  const known = list.childElementCount;
  list.replaceChildren(...room.players.map((player) => person(player, room)));
  setText(find("#count"), room.players.length);
  const newest = room.players[room.players.length - 1];
  if (newest && known && known < room.players.length) {
    announce(gettext("%(player)s joined.", { player: inSentence(newest.name) }));
  }
}

/**
 * Gives the host their controls, and tells everyone else who has them.
 * @param {Room} room
 * @param {boolean} isSeated
 */
export function showHosting(room, isSeated) {
  const isHost = isSeated && room.host !== null && room.host === room.you;
  const present = room.players.filter((player) => player.present).length;
  const watches = document.querySelector("#watch:checked") !== null;
  const racers = present - Number(watches);
  for (const part of document.querySelectorAll("[data-for=host]")) {
    part.toggleAttribute("hidden", !isHost);
  }
  document.querySelector("#start")?.toggleAttribute("disabled", racers < FEWEST_RACERS);
  const hasChoice = watches || present > FEWEST_RACERS;
  document.querySelector("#watch-option")?.toggleAttribute("hidden", !hasChoice);
  const line = document.querySelector("#waiting");
  if (line) setText(line, waitingFor(room, isHost, racers));
}

/**
 * @param {Room} room
 * @param {boolean} isHost
 * @param {number} racers
 */
function waitingFor({ phase, host }, isHost, racers) {
  if (phase === "finished") {
    if (isHost || !host) return "";
    return gettext("%(player)s can call a rematch.", { player: inSentence(host) });
  }
  if (!host) return gettext("Nobody is here at the moment.");
  if (!isHost) return gettext("%(player)s starts the race.", { player: inSentence(host) });
  return racers < FEWEST_RACERS ? gettext("Invite someone: a race needs two.") : "";
}

/**
 * @param {{name: string, present: boolean, seat: number}} player
 * @param {Room} room
 */
function person({ name, present, seat }, { host, you }) {
  const notes = [
    name === you && pgettext("note beside a player's name", "you"),
    name === host && pgettext("note beside a player's name", "host"),
    !present && pgettext("note beside a player's name", "away"),
  ];
  const classes = ["person", name === you && "is-you", !present && "is-away"];
  const line = html(
    "li",
    { class: classes.filter(Boolean).join(" ") },
    html("bdi", {}, shortName(name)),
    " ",
    html("small", {}, joined(notes.filter((note) => note !== false))),
  );
  if (you === null || you !== host || name === you) return line;
  const label = gettext("Remove %(player)s", { player: inSentence(name) });
  const remove = { class: "person__remove", name: "seat", value: seat, "aria-label": label };
  line.append(html("button", { ...remove, title: label }, "×"));
  return line;
}
