/** Shows a page of the site's own when there is no network. Nothing else is ever served stale. */

const OFFLINE_PAGE = "/offline";

/** @type {any} TypeScript cannot hold a worker's globals and a page's in one project. */
const worker = self;

/** Keeps the page with the stylesheets that it names, whose addresses change with each release. */
async function keepOfflinePage() {
  const cache = await caches.open("offline");
  await cache.add(OFFLINE_PAGE);
  const page = (await (await cache.match(OFFLINE_PAGE))?.text()) ?? "";
  const links = page.matchAll(/rel="stylesheet" href="([^"]+)"/g);
  await cache.addAll([...links].map(([, address]) => address));
}

/** @param {{waitUntil: (work: Promise<unknown>) => void}} event */
function install(event) {
  event.waitUntil(keepOfflinePage());
}

/** @param {Request} request One that the network has failed. */
async function standIn(request) {
  // "Try again" would GET this address, and the address of a form may take only POST.
  if (request.method === "POST") return Response.redirect(request.referrer || "/", 303);
  const kept = await caches.match(request.mode === "navigate" ? OFFLINE_PAGE : request);
  return kept ?? Response.error();
}

/** @param {{request: Request, respondWith: (response: Promise<Response>) => void}} event */
function answer(event) {
  const { request } = event;
  if (request.mode !== "navigate" && request.destination !== "style") return;
  event.respondWith(fetch(request).catch(() => standIn(request)));
}

worker.addEventListener("install", install);
worker.addEventListener("fetch", answer);
