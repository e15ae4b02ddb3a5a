/** Shows an event's hours in the device's time zone. Without this they are in the site's. */

const { lang } = document.documentElement;
const words = new Intl.DateTimeFormat(lang === "en" ? "en-GB" : lang, {
  numberingSystem: "latn",
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

/** @param {string} instant */
function onTheWall(instant) {
  const at = new Date(instant);
  return new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {HTMLFormElement} form One that nobody has filled in yet. */
function moveToDeviceZone(form) {
  const { timeZone } = words.resolvedOptions();
  const label = form.querySelector("[data-part=zone]");
  if (!timeZone || !label) return;
  // Only the defaults change, so what the browser restores after Back is left as it was typed.
  form.opens_at.defaultValue = onTheWall(form.dataset.opensAt ?? "");
  form.closes_at.defaultValue = onTheWall(form.dataset.closesAt ?? "");
  form.time_zone.value = label.textContent = timeZone;
}

for (const time of document.querySelectorAll("time")) {
  if ("local" in time.dataset) time.textContent = words.format(new Date(time.dateTime));
}
for (const form of document.forms) {
  if (form.dataset.opensAt) moveToDeviceZone(form);
}
