// Plain HTTP has no service workers, and the site only loses its offline page by that.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
