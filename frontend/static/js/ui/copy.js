import { setText } from "./dom.js";

/**
 * Shows a button that copies a link from its input, or selects it where there is no clipboard.
 * @param {HTMLElement} button
 * @param {HTMLElement} input
 * @param {HTMLElement} status
 */
export function offerToCopy(button, input, status) {
  const link = /** @type {HTMLInputElement} */ (input);
  button.hidden = false;
  button.addEventListener("click", async () => {
    link.select();
    const copying = navigator.clipboard?.writeText(link.value) ?? Promise.reject();
    const outcome = copying.then(
      () => "Copied.",
      () => "The link is selected, ready to copy.",
    );
    setText(status, await outcome);
  });
}
