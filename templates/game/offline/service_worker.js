// Shows the site's own page when the network is gone. It stores only the public files listed here,
// never a reply that passes through it, and it leaves htmx's requests to the browser.

const CACHE = "ohhell-{{ version }}";
const URLS = {{ urls|safe }};
const OFFLINE_PAGE = "{% url 'offline' %}";

async function store() {
  const cache = await caches.open(CACHE);
  await cache.addAll(URLS.map((url) => new Request(url, { credentials: "omit" })));
  await self.skipWaiting();
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith("ohhell-") && name !== CACHE) await caches.delete(name);
  }
}

async function fetchOrStored(request, storedUrl) {
  try {
    return await fetch(request);
  } catch {
    const stored = await caches.match(storedUrl, { cacheName: CACHE, ignoreVary: true });
    return stored ?? Response.error();
  }
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method === "GET" && URLS.includes(pathname)) {
    event.respondWith(fetchOrStored(request, pathname));
  } else if (request.mode === "navigate") {
    event.respondWith(fetchOrStored(request, OFFLINE_PAGE));
  }
});
