/** Turns touch, mouse, keys and a screen reader's clicks into taps on a board's spots. */

/** @import { Gestures, Press } from "./types.js" */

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
 * @param {() => Gestures | undefined} gestures What takes presses just now, in place of `tap`.
 * @param {AbortSignal} signal
 */
export function listenForTaps(host, tap, gestures, signal) {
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
  const follow = followPresses(host, gestures, signal);
  host.addEventListener(
    "pointerdown",
    (event) => event.button === 0 && (follow(event) || tapTarget(event)),
    { signal },
  );
  host.addEventListener("click", (event) => event.timeStamp - pointerAt > 500 && tapTarget(event), {
    signal,
  });
  host.addEventListener(
    "keydown",
    (event) => ["Enter", " "].includes(event.key) && !event.repeat && tapTarget(event),
    { signal },
  );
  // Chromium takes a flick for a scroll even where nothing scrolls, and spends the next tap on
  // stopping it, unless the touch's moves are cancelled.
  host.addEventListener(
    "touchmove",
    (event) =>
      event.cancelable && getComputedStyle(host).touchAction === "none" && event.preventDefault(),
    { signal, passive: false },
  );
  // iOS zooms on a double tap whatever `touch-action` says, unless the touch's end is cancelled.
  host.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), {
    signal,
  });
}

/**
 * Returns the function that starts to follow a pointer, and says whether it does.
 * @param {HTMLElement} host
 * @param {() => Gestures | undefined} gestures
 * @param {AbortSignal} signal
 */
function followPresses(host, gestures, signal) {
  /** @type {Map<number, {press: Press, toView: DOMMatrix}>} */
  const down = new Map();
  /** @param {PointerEvent} event */
  const track = (event) => {
    const { press, toView } = down.get(event.pointerId) ?? {};
    if (!press) return;
    const lifts = event.type === "pointerup";
    // A mouse that moves with its button up was released where the page could not hear it.
    const goesOn = event.type === "pointermove" && event.buttons & 1;
    if (!goesOn) down.delete(event.pointerId);
    if (!goesOn && !lifts) return gestures()?.cancel(press);
    const { from } = press;
    press.to = new DOMPoint(event.clientX, event.clientY).matrixTransform(toView);
    press.reach = Math.max(press.reach, Math.hypot(press.to.x - from.x, press.to.y - from.y));
    gestures()?.move(press);
    if (lifts) gestures()?.up(press);
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
    addEventListener(type, track, { signal });
  for (const type of ["blur", "resize"])
    addEventListener(type, () => gestures()?.cancel(), { signal });
  // Holding a finger or a pen still would open a menu.
  host.addEventListener("contextmenu", (event) => down.size && event.preventDefault(), { signal });

  return (/** @type {PointerEvent} */ event) => {
    // A pointer of no type comes from software, and neither travels nor need ever lift.
    const toView = event.pointerType && host.querySelector("svg")?.getScreenCTM()?.inverse();
    if (!toView || !gestures()) return false;
    event.preventDefault();
    const from = new DOMPoint(event.clientX, event.clientY).matrixTransform(toView);
    const press = { spot: spotOf(event) ?? null, at: event.timeStamp, from, to: from, reach: 0 };
    down.set(event.pointerId, { press, toView });
    gestures()?.down(press);
    return true;
  };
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
