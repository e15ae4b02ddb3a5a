/** The browser's storage, for what is nice to keep. Private windows may refuse it altogether. */

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {Area} area
 * @param {string} key
 * @returns {any}
 */
export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(`fewest:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value Null forgets the key.
 */
export function remember(area, key, value) {
  try {
    if (value === null) window[area].removeItem(`fewest:${key}`);
    else window[area].setItem(`fewest:${key}`, JSON.stringify(value));
  } catch {
    // Without storage the page still works, but the value is lost on a reload.
  }
}
