// Keeps the screen on. Browsers allow that only over HTTPS, and let go whenever the page is hidden.

let lock = null;
let isWanted = false;

function update() {
  if (isWanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => void (lock = null));
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

export function stayAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  update();
}

document.addEventListener("visibilitychange", update);
document.addEventListener("click", update); // Safari grants it only after a tap
