/** The reminder page. It asks the browser's permission only when a button is pressed. */

import { find, setText } from "../js/ui/dom.js";
import { currentSubscription, lastingObstacle, subscribe } from "./push.js";

const form = /** @type {HTMLFormElement} */ (find("#subscribe"));
const hour = /** @type {HTMLSelectElement} */ (find("#calendar [name=hour]"));
const { key = "", endpoint = "" } = form.dataset;
const storedHour = hour.querySelector("option[selected]")?.getAttribute("value");

/** Whether the browser still has the subscription that the server holds. */
let isOn = endpoint !== "";
let isBusy = false;

/**
 * @param {string} name
 * @param {boolean} shown
 */
function showPart(name, shown) {
  document.querySelector(`[data-part=${name}]`)?.toggleAttribute("hidden", !shown);
}

/** @param {string} [passing] An obstacle that another tap may get past. */
function render(passing) {
  const lasting = lastingObstacle();
  for (const notice of document.querySelectorAll("[data-obstacle]")) {
    notice.toggleAttribute("hidden", notice.getAttribute("data-obstacle") !== (lasting ?? passing));
  }
  showPart("on", isOn && !lasting);
  showPart("turn-on", !isOn && !lasting);
  showPart("change", isOn && !lasting && hour.value !== storedHour);
  find("[data-part=calendar]").classList.toggle("button--primary", lasting !== undefined);
}

/** @param {boolean} busy */
function setBusy(busy) {
  isBusy = busy;
  for (const button of buttons) button.setAttribute("aria-disabled", `${busy}`);
}

async function compareWithBrowser() {
  if (isBusy) return;
  if (endpoint && !lastingObstacle()) {
    isOn = (await currentSubscription(key).catch(() => null))?.endpoint === endpoint;
  }
  render(endpoint && !isOn ? "lapsed" : undefined);
}

async function turnOn() {
  if (isBusy) return;
  setBusy(true);
  // Safari asks only if this is the first thing that a tap waits for.
  const isAllowed = (await Notification.requestPermission()) === "granted";
  const subscription = isAllowed && (await subscribe(key, isOn).catch(() => null));
  if (!subscription) {
    setBusy(false);
    render(isAllowed ? "failed" : "unanswered");
    return;
  }
  const fields = {
    hour: hour.value,
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    subscription: JSON.stringify(subscription),
  };
  for (const [name, value] of Object.entries(fields)) {
    find(`[name=${name}]`, form).setAttribute("value", value);
  }
  form.submit();
}

function showWhenPuzzlesArrive() {
  const time = /** @type {HTMLTimeElement} */ (find("[data-part=new-day] time"));
  setText(time, new Date(time.dateTime).toTimeString().slice(0, 5));
  showPart("new-day", true);
}

const buttons = document.querySelectorAll("[data-part=turn-on], [data-part=change]");
for (const button of buttons) button.addEventListener("click", turnOn);
hour.addEventListener("change", compareWithBrowser);
// The player may come back from the browser's settings, or by Back.
document.addEventListener("visibilitychange", compareWithBrowser);
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
showWhenPuzzlesArrive();
compareWithBrowser();
