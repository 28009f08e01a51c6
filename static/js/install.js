// Registers the service worker. Browsers offer one only over HTTPS and on localhost, and some
// refuse it in private windows. The site works without it.

navigator.serviceWorker?.register(document.currentScript.dataset.worker).catch(console.warn);
