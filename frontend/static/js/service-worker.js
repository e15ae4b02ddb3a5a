/**
 * Shows the daily reminder, and a page of the site's own when there is no network. Nothing else is
 * ever served stale.
 */

/** @typedef {{waitUntil: (work: Promise<unknown>) => void}} Extendable */

const OFFLINE_PAGE = "/offline";
const ANY_HEADERS = { ignoreVary: true };
const DEVICE = "/reminder/device";

/** @type {any} TypeScript cannot hold a worker's globals and a page's in one project. */
const worker = self;

/** Keeps the page with the stylesheets that it names, whose addresses change with each release. */
async function keepOfflinePage() {
  const cache = await caches.open("offline");
  await cache.add(OFFLINE_PAGE);
  const page = (await (await cache.match(OFFLINE_PAGE, ANY_HEADERS))?.text()) ?? "";
  const links = page.matchAll(/rel="stylesheet" href="([^"]+)"/g);
  await cache.addAll([...links].map(([, address]) => address));
}

/** @param {string} language That of a page that has just been opened. */
async function followLanguage(language) {
  const kept = await caches.match(OFFLINE_PAGE, ANY_HEADERS);
  if (kept?.headers.get("Content-Language") === language) return;
  await keepOfflinePage();
  if (worker.Notification?.permission === "granted") await reportDevice(ownTimeZone());
}

/** @param {Extendable} event */
function install(event) {
  // Otherwise an older worker, which may show no reminders, stays until every tab has closed.
  worker.skipWaiting();
  event.waitUntil(keepOfflinePage());
}

/** @param {Request} request One that the network has failed. */
async function standIn(request) {
  // "Try again" would GET this address, and the address of a form may take only POST.
  if (request.method === "POST") return Response.redirect(request.referrer || "/", 303);
  const kept = await caches.match(
    request.mode === "navigate" ? OFFLINE_PAGE : request,
    ANY_HEADERS,
  );
  return kept ?? Response.error();
}

/** @param {{request: Request, respondWith: (response: Promise<Response>) => void}} event */
function answer(event) {
  const { request } = event;
  if (request.mode !== "navigate" && request.destination !== "style") return;
  event.respondWith(fetch(request).catch(() => standIn(request)));
}

function ownTimeZone() {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/**
 * Tells the server this browser's subscription and time zone, if it has a reminder.
 * @param {string} timeZone
 */
async function reportDevice(timeZone) {
  const known = await fetch(DEVICE);
  if (!known.ok) return;
  const { key, csrf_token: token } = await known.json();
  const { pushManager } = worker.registration;
  const subscription =
    (await pushManager.getSubscription()) ??
    (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  await fetch(DEVICE, {
    method: "POST",
    headers: { "X-CSRFToken": token },
    body: new URLSearchParams({ subscription: JSON.stringify(subscription), time_zone: timeZone }),
  });
}

/** @param {Record<string, string>} message As games/reminders/messages.py writes it. */
async function showReminder(message) {
  await worker.registration.showNotification(message.title, {
    body: message.body,
    icon: message.icon,
    // Today's takes the place of yesterday's, and still makes its sound.
    tag: "reminder",
    renotify: true,
    actions: [{ action: "stop", title: message.stop_label }],
    data: { token: message.stop_token },
  });
  if (message.time_zone !== ownTimeZone()) await reportDevice(ownTimeZone()).catch(() => {});
}

/**
 * Either step is enough, so it works offline: a push service reports a dropped subscription.
 * @param {string} token
 */
async function stopReminders(token) {
  const body = new URLSearchParams({ token });
  const subscription = await worker.registration.pushManager.getSubscription().catch(() => null);
  await Promise.allSettled([
    fetch("/reminder/unsubscribe", { method: "POST", body, credentials: "omit" }),
    subscription?.unsubscribe(),
  ]);
}

/** Only a tab on the home page is reused, because any other may hold a run or a race. */
async function openToday() {
  /** @type {{url: string, focus: () => Promise<unknown>, navigate: (url: string) => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window" });
  const home = tabs.find((tab) => new URL(tab.url).pathname === "/");
  // The tab may have been open since yesterday, so it is loaded again.
  await (home ? Promise.all([home.focus(), home.navigate("/")]) : worker.clients.openWindow("/"));
}

/** @param {Extendable & {action: string, notification: Notification}} event */
function answerTap(event) {
  const { action, notification } = event;
  notification.close();
  event.waitUntil(action === "stop" ? stopReminders(notification.data.token) : openToday());
}

/** @param {Extendable & {data: {json: () => Record<string, string>}}} event */
function answerPush(event) {
  event.waitUntil(showReminder(event.data.json()));
}

/** @param {Extendable & {data?: {timeZone?: string, language?: string}}} event From a page, or from the browser. */
function answerChange(event) {
  const { language, timeZone = ownTimeZone() } = event.data ?? {};
  event.waitUntil((language ? followLanguage(language) : reportDevice(timeZone)).catch(() => {}));
}

worker.addEventListener("install", install);
worker.addEventListener("fetch", answer);
worker.addEventListener("push", answerPush);
worker.addEventListener("notificationclick", answerTap);
worker.addEventListener("pushsubscriptionchange", answerChange);
worker.addEventListener("message", answerChange);
