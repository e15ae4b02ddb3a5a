import { drawThumbnails } from "../js/boards/index.js";
import { find, setText } from "../js/ui/dom.js";
import { formatClock } from "../js/ui/format.js";

const RETRY_MS = 5000;
const ASLEEP_MS = 60_000;
const RECAP = ".recap-card";

/** When the next day opens, by the server's countdown. The device's date may be wrong. */
let nextDayAt = 0;
/** When the page stops being true: at midnight, or sooner if yesterday has yet to close. */
let staleAt = 0;
let lastTickDate = Date.now();
let lastRefreshAt = -Infinity;

function showToday() {
  const { nextDayMs, staleMs } = find("#today").dataset;
  nextDayAt = performance.now() + Number(nextDayMs);
  staleAt = performance.now() + Number(staleMs);
  tick();
  return drawThumbnails();
}

function tick() {
  const now = performance.now();
  // A laptop can sleep with the page in view. That stops the count, but not the device's date.
  if (!document.hidden && Date.now() - lastTickDate > ASLEEP_MS) staleAt = now;
  lastTickDate = Date.now();
  setText(find("#countdown"), formatClock(nextDayAt - now));
  // A hidden page waits until it is looked at, or it would use up the week's recap unseen.
  if (!document.hidden && now >= staleAt && now - lastRefreshAt > RETRY_MS) refresh();
}

/** Swaps in the dailies as the server shows them now. If it cannot be reached, the old ones stay. */
async function refresh() {
  lastRefreshAt = performance.now();
  const answer = await fetch(location.pathname)
    .then((response) => response.text())
    .catch(() => "");
  const today = new DOMParser().parseFromString(answer, "text/html").querySelector("#today");
  if (!today) return;
  // The recap comes with styles and a script, which only a whole page loads.
  if (today.querySelector(RECAP) && !document.querySelector(RECAP)) return location.reload();
  find("#today").replaceWith(today);
  await showToday();
}

function showConnection() {
  find("#offline").hidden = navigator.onLine;
}

setInterval(tick, 250);
// A sleeping phone stops the count, and a daily may have been played elsewhere meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("offline", showConnection);
addEventListener("online", showConnection);
await showToday();
