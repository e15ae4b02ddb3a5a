// Plain HTTP has no service workers. There the site works without its offline page.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
navigator.serviceWorker?.controller?.postMessage({ language: document.documentElement.lang });

/** A reminder keeps to the player's own hour when they travel. */
async function reportNewTimeZone() {
  const { recall, remember } = await import("./storage.js");
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (recall("localStorage", "time-zone") === timeZone) return;
  (await navigator.serviceWorker.ready).active?.postMessage({ timeZone });
  // If this report is lost, the worker makes another when the next reminder comes.
  remember("localStorage", "time-zone", timeZone);
}

if (window.Notification?.permission === "granted") reportNewTimeZone().catch(() => {});
