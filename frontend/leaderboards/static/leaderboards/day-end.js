/** Stops a page that was left open from showing yesterday's rows as today's. */
import { find, setText } from "../js/ui/dom.js";

const notice = find("#day-over");
// The device's date may be wrong, but unlike a timer it goes on while the device sleeps.
const endsAt = Date.now() + Number(notice.dataset.inMs);

const watch = setInterval(() => {
  if (Date.now() < endsAt) return;
  clearInterval(watch);
  setText(find("#period"), notice.dataset.heading ?? "");
  notice.hidden = false;
}, 1000);
