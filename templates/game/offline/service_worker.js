// Shows the site's own page when the network is gone. It stores only the public files listed here,
// never a reply that passes through it, and it leaves htmx's requests to the browser.

const CACHE = "ohhell-{{ version }}";
const URLS = {{ urls|safe }};
const OFFLINE_PAGE = "{% url 'offline' %}";
// One stored page stands in for the score keeper's form and for every card, which app.js draws.
const KEEPER_PAGE = "{% url 'keeper_offline' %}";
const KEEPER_ADDRESS = /^\/keep-score\/([0-9a-f-]{36}\/((seating|bonus|deals|delete)\/)?)?$/;
const PATIENCE_MS = 4000;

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

const stored = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

// Where the stored copy is as good, a weak signal or a proxy's error page counts as no network.
async function promptOrStored(request, storedUrl) {
  const fetched = fetch(request).catch(() => Response.error());
  const reply = await Promise.race([fetched, new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS))]);
  if (reply && reply.type !== "error" && reply.status < 500) return reply;
  return (await stored(storedUrl)) ?? fetched;
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method === "GET" && URLS.includes(pathname)) {
    event.respondWith(promptOrStored(request, pathname));
  } else if (request.method === "GET" && request.mode === "navigate" && KEEPER_ADDRESS.test(pathname)) {
    event.respondWith(promptOrStored(request, KEEPER_PAGE));
  } else if (request.mode === "navigate") {
    event.respondWith(fetch(request).catch(async () => (await stored(OFFLINE_PAGE)) ?? Response.error()));
  }
});
