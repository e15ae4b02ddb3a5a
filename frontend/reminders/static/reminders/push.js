/** What this browser can do about Web Push. */

// A browser that cannot reach its push service may never answer.
const PATIENCE_MS = 20_000;

/** @returns {"insecure" | "home-screen" | "unsupported" | "denied" | undefined} */
export function lastingObstacle() {
  if (!isSecureContext) return "insecure";
  if (!(navigator.serviceWorker && "PushManager" in window && "Notification" in window)) {
    // Only Apple's browsers have `standalone`, and of those only a Mac's has no touch screen.
    const isInTab = "standalone" in navigator && !navigator.standalone;
    return isInTab && navigator.maxTouchPoints > 0 ? "home-screen" : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : undefined;
}

/** @param {string} key In base64url. */
function bytesOf(key) {
  const text = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/**
 * The browser's subscription, if it has one that was made with this key of the site's.
 * @param {string} key
 */
export async function currentSubscription(key) {
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  const madeWith = subscription?.options.applicationServerKey;
  return madeWith && `${new Uint8Array(madeWith)}` === `${bytesOf(key)}` ? subscription : null;
}

/**
 * @param {string} key
 * @param {boolean} keep Otherwise an earlier one is dropped: it may be dead, or another player's.
 * @returns {Promise<PushSubscription>}
 */
export function subscribe(key, keep) {
  const subscribing = navigator.serviceWorker.ready.then(async ({ pushManager }) => {
    if (!keep) await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytesOf(key) });
  });
  return new Promise((resolve, reject) => {
    subscribing.then(resolve, reject);
    setTimeout(reject, PATIENCE_MS);
  });
}
