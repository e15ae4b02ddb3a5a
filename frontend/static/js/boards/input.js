/** Turns touch, mouse, keys and a screen reader's clicks into taps on a board's spots. */

/** @param {Event} event */
function spotOf(event) {
  const { target } = event;
  return target instanceof Element
    ? target.closest("[data-spot]")?.getAttribute("data-spot")
    : null;
}

/**
 * @param {HTMLElement} host
 * @param {(spot: string) => void} tap
 * @param {AbortSignal} signal
 */
export function listenForTaps(host, tap, signal) {
  /** @param {Event} event */
  const tapTarget = (event) => {
    const spot = spotOf(event);
    if (!spot) return;
    event.preventDefault();
    tap(spot);
  };
  // A screen reader may send a click alone; any other click repeats its pointer-down.
  let pointerAt = -Infinity;
  /** @param {PointerEvent} event */
  const notePointer = (event) => {
    pointerAt = event.timeStamp;
  };
  host.addEventListener("pointerdown", notePointer, { signal });
  host.addEventListener("pointerup", notePointer, { signal });
  host.addEventListener("pointerdown", (event) => event.button === 0 && tapTarget(event), {
    signal,
  });
  host.addEventListener("click", (event) => event.timeStamp - pointerAt > 500 && tapTarget(event), {
    signal,
  });
  host.addEventListener(
    "keydown",
    (event) => ["Enter", " "].includes(event.key) && !event.repeat && tapTarget(event),
    { signal },
  );
  // iOS zooms on a double tap whatever `touch-action` says, unless the touch's end is cancelled.
  host.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), {
    signal,
  });
}

/**
 * Keys work wherever the focus is, short of a field or a dialog, so play needs no click first.
 * @param {HTMLElement} host
 * @param {Record<string, string>} keys
 * @param {(spot: string) => void} tap
 * @param {AbortSignal} signal
 */
export function listenForKeys(host, keys, tap, signal) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const spot = keys[event.key.toLowerCase()];
    if (!spot || event.ctrlKey || event.metaKey || event.altKey) return;
    if (host.matches(".is-locked") || host.closest("[hidden]")) return;
    if (event.target instanceof Element && event.target.closest("input, textarea, select, dialog"))
      return;
    event.preventDefault();
    // A held key would spend moves that the player never meant.
    if (!event.repeat) tap(spot);
  };
  document.addEventListener("keydown", press, { signal });
}
