/** Shows a page of the site's own when there is no network. Nothing else is ever served stale. */

const CACHE = "offline";
const OFFLINE_PAGE = "/offline";
const STYLES = ["tokens", "base", "frame", "controls", "components"].map(
  (name) => `/static/css/${name}.css`,
);

/** @type {any} TypeScript cannot hold a worker's globals and a page's in one project. */
const worker = self;

/** @param {{waitUntil: (work: Promise<unknown>) => void}} event */
function install(event) {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([OFFLINE_PAGE, ...STYLES])));
}

/** @param {{request: Request, respondWith: (response: Promise<Response>) => void}} event */
function answer(event) {
  const { request } = event;
  const kept =
    request.mode === "navigate" ? OFFLINE_PAGE : STYLES.find((path) => request.url.endsWith(path));
  if (!kept) return;
  const fallBack = async () => (await caches.match(kept)) ?? Response.error();
  event.respondWith(fetch(request).catch(fallBack));
}

worker.addEventListener("install", install);
worker.addEventListener("fetch", answer);
