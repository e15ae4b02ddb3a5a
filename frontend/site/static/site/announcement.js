/** Dismisses the announcement in place, so that nothing typed on the page is lost. */

const form = /** @type {HTMLFormElement} */ (document.querySelector(".announcement form"));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const request = { method: "POST", body: new FormData(form), keepalive: true };
  // If this is lost, the next page shows the announcement again.
  fetch(form.action, { ...request, redirect: "manual" }).catch(() => {});
  form.closest(".announcement")?.remove();
});
