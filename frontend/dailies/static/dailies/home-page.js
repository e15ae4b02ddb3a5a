import { drawThumbnails } from "../js/boards/index.js";
import { find, setText } from "../js/ui/dom.js";
import { formatClock } from "../js/ui/format.js";

const RETRY_MS = 5000;

/** When the next day opens, by the server's countdown. The device's date may be wrong. */
let nextDayAt = 0;
let lastRefreshAt = -Infinity;

function showToday() {
  nextDayAt = performance.now() + Number(find("#today").dataset.nextDayMs);
  tick();
  return drawThumbnails();
}

function tick() {
  const left = nextDayAt - performance.now();
  setText(find("#countdown"), formatClock(left));
  if (left <= 0 && performance.now() - lastRefreshAt > RETRY_MS) refresh();
}

/** Swaps in the dailies as the server shows them now. If it cannot be reached, the old ones stay. */
async function refresh() {
  lastRefreshAt = performance.now();
  const answer = await fetch(location.pathname)
    .then((response) => response.text())
    .catch(() => "");
  const today = new DOMParser().parseFromString(answer, "text/html").querySelector("#today");
  if (!today) return;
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
