/** What every page's forms share. They all work without it. */

import { html } from "./dom.js";

/** An error that is off screen looks like a tap that did nothing. */
function focusFirstError() {
  const error = document.querySelector("[aria-invalid=true], main .notice--error:not([hidden])");
  if (!(error instanceof HTMLElement)) return;
  error.closest("details")?.setAttribute("open", "");
  if (!error.matches("input, select, textarea")) error.tabIndex = -1;
  error.focus({ preventScroll: true });
  (error.closest(".field") ?? error).scrollIntoView({ block: "center" });
}

/**
 * The server answers a form that is sent again as it did the first time. But whoever comes back
 * to a button such as Practice wants a new run, so those forms are made to differ.
 * @param {PageTransitionEvent} event
 */
function renewRepeatableForms(event) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (!event.persisted && arrival?.type !== "back_forward") return;
  for (const form of document.querySelectorAll("form[data-repeatable]")) {
    form.querySelector("[name=visit]")?.remove();
    form.append(html("input", { type: "hidden", name: "visit", value: Math.random() }));
  }
}

focusFirstError();
addEventListener("pageshow", renewRepeatableForms);
