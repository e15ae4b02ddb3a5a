// Plain HTTP has no service workers. There the site works without its offline page.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
