// Keeps the page true to the server: reports failures, recovers, and waits for friends' moves.
// The element marked data-live (the table or the lobby) is the one that is kept up to date.

const RETRY_MS = [300, 1000, 2000, 3000];
const PAUSE_BETWEEN_POLLS_MS = 250;
const OFFLINE = "Connection lost. Trying again…";

const toast = document.getElementById("toast");
const fetcher = document.body.appendChild(document.createElement("div"));
fetcher.setAttribute("hx-sync", "this:replace");
const live = () => document.querySelector("[data-live]");

let failures = 0;
let timer, toastTimer;
let acting = false;

function tell(message, forMs) {
  clearTimeout(toastTimer);
  toast.textContent = message;
  toast.hidden = !message;
  if (forMs) toastTimer = setTimeout(tell, forMs, "");
}

function fetchLive(path) {
  clearTimeout(timer);
  if (acting) return;
  const target = live();
  const { live: url, stamp = "", turn = "" } = target.dataset;
  // A failure arrives as an event, below.
  htmx.ajax("GET", url + path, { source: fetcher, target, values: { stamp, turn } }).catch(() => {});
}

function refresh() {
  if (live()) fetchLive("");
  else document.dispatchEvent(new Event("connection:retry"));
}

function poll() {
  const target = live();
  if (target?.dataset.stamp && !target.classList.contains("replaying")) fetchLive("changes/");
}

function later(task, ms) {
  clearTimeout(timer);
  timer = setTimeout(task, ms);
}

const changesLive = ({ elt, target }) => elt !== fetcher && target?.matches("[data-live]");

function standAside() {
  acting = true;
  clearTimeout(timer);
  htmx.trigger(fetcher, "htmx:abort");
}

document.addEventListener("htmx:beforeRequest", ({ detail }) => changesLive(detail) && standAside());
// A plain form leaves the page, which a poll's reply must not interrupt.
addEventListener("submit", (event) => event.defaultPrevented || standAside());

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (changesLive(detail)) acting = false;
  if (detail.xhr.status >= 400) return;
  failures = 0;
  if (toast.textContent === OFFLINE) tell("");
  if (detail.elt === fetcher && detail.xhr.status === 204) later(poll, PAUSE_BETWEEN_POLLS_MS);
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    const { elt, xhr, requestConfig } = detail;
    if ("optional" in elt.dataset) return;
    if (changesLive(detail)) acting = false;
    // The whole page explains a lost seat or a damaged match better than a notice can.
    if (xhr.status === 404 || xhr.status === 410) return location.reload();
    if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) tell(xhr.responseText, 7000);
    else if (live() || requestConfig.verb === "get") tell(OFFLINE);
    else tell("Connection lost, so that may not be saved. Please tap it again.", 7000);
    if (xhr.status !== 429) later(refresh, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  });
}

// Not at once: htmx still counts the request that brought this reply as being in flight.
document.addEventListener("htmx:afterSettle", ({ target }) => target === live() && later(poll, 0));
document.addEventListener("table:settled", () => later(poll, 0));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("online", refresh);
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return poll();
  acting = false;
  refresh();
});
