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

/** @param {{request: Request, respondWith: (response: Promise<Response>) => void}} event */
function answer(event) {
  const { request } = event;
  const isPage = request.mode === "navigate";
  if (!isPage && request.destination !== "style") return;
  const kept = async () =>
    (await caches.match(isPage ? OFFLINE_PAGE : request)) ?? Response.error();
  event.respondWith(fetch(request).catch(kept));
}

worker.addEventListener("install", install);
worker.addEventListener("fetch", answer);
