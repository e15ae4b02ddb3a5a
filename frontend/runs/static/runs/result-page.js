/**
 * The Share button: a phone's share sheet, else the clipboard, else the text to copy by hand.
 * It serves any page that has #share, and #share-text inside #share-by-hand.
 */

import { announce } from "../js/ui/announce.js";
import { find, setText } from "../js/ui/dom.js";
import { gettext, pgettext } from "../js/ui/language.js";

const COPIED_FOR_MS = 2500;

const button = find("#share");
const label = find("span", button);
const box = /** @type {HTMLTextAreaElement} */ (find("#share-text"));

/** Have the page's picture drawn now, so that it is ready when a chat app comes for it. */
function orderPicture() {
  const address = document.querySelector("#preview-picture")?.getAttribute("content");
  if (!address) return;
  // If this fails, the chat app's own request has the picture drawn.
  fetch(address, { method: "HEAD", headers: { Prefer: "respond-async" } }).catch(() => {});
}

async function share() {
  // Over plain HTTP neither API exists, and either may be refused.
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text: box.value });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  try {
    await navigator.clipboard.writeText(box.value);
    sayCopied();
  } catch {
    showToCopyByHand();
  }
}

function sayCopied() {
  setText(label, gettext("Copied"));
  announce(gettext("Your result is on the clipboard."));
  setTimeout(() => setText(label, pgettext("button", "Share")), COPIED_FOR_MS);
}

function showToCopyByHand() {
  find("#share-by-hand").classList.add("is-needed");
  box.style.height = `${box.scrollHeight + 2}px`;
  box.focus();
  box.setSelectionRange(0, box.value.length);
}

button.addEventListener("click", orderPicture, { once: true });
button.addEventListener("click", share);
button.hidden = false;
