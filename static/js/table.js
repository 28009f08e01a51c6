// What lasts from one drawing of the table to the next: focus, the title, the sheet and the screen.

const game = document.getElementById("game");
const sheet = document.getElementById("sheet");
const table = () => document.getElementById("table");

let hadFocus = false;
let focusedId, wakeLock;

function focusNextChoice() {
  const before = document.getElementById(focusedId);
  const choice =
    (before?.closest(".popup.open") && before) ||
    table().querySelector("#carry-on, .suggested") ||
    (before?.matches("a, :enabled") && before.offsetWidth && before) ||
    table().querySelector("button[name=move]:enabled") ||
    table().querySelector("#prompt");
  choice.focus({ preventScroll: true });
}

// The sheet says how many rounds it has, so it catches up however it fell behind.
function checkSheet() {
  const isBehind = Number(sheet.firstElementChild.dataset.rounds) < Number(table().dataset.finished);
  sheet.parentNode.classList.toggle("is-behind", isBehind);
  return isBehind;
}

// Safari has wake locks from 16.4, and no browser has them without HTTPS.
async function keepAwake() {
  const isPlaying = !table().querySelector(".ended, .champions");
  const held = await wakeLock;
  if (!isPlaying) return held?.release();
  if (document.hidden || (held && !held.released)) return;
  wakeLock = navigator.wakeLock?.request("screen").catch(() => null); // refused on a low battery
}

game.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target !== table()) return;
  const active = document.activeElement;
  hadFocus = active === document.body || target.contains(active);
  focusedId = active.id;
});

game.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target === sheet) checkSheet();
  if (target !== table()) return;
  if (hadFocus && target.matches(".replaying")) target.querySelector("#prompt").focus({ preventScroll: true });
  document.title = target.dataset.title;
});

document.addEventListener("table:settled", () => {
  if (hadFocus && document.activeElement.matches("body, #table *")) focusNextChoice();
  if (sheet && checkSheet()) htmx.trigger(sheet, "sheet:behind");
  keepAwake();
});

document.addEventListener("visibilitychange", keepAwake);
keepAwake();
