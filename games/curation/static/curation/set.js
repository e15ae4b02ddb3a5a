/** A set's page is one form, so Enter has to be told which of its buttons a field belongs to. */

import { find } from "../js/ui/dom.js";

const form = find("#set");

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  if (!(event.target instanceof HTMLInputElement)) return;
  const button = event.target.closest("[data-enter]")?.querySelector("button");
  if (!button) return;
  event.preventDefault();
  button.click();
});
