import { drawThumbnails } from "../boards/index.js";
import { find, setText } from "../ui/dom.js";

document.querySelector("[data-copy]")?.addEventListener("click", async () => {
  const link = /** @type {HTMLInputElement} */ (find("#set-link"));
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    setText(find("[data-copied]"), "Copied.");
  } catch {
    // Plain HTTP has no clipboard.
    setText(find("[data-copied]"), "The link is selected, ready to copy.");
  }
});

await drawThumbnails();
