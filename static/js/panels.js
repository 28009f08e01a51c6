// The menu, the score sheet, the bid helper and the last trick. Without JavaScript each opens as the
// target of a link. With it they open in place, leave the history alone and outlast a redrawn table.

const game = document.getElementById("game");
const OPENERS = "[role=button][href^='#']:not(.close)";

let opened = null; // the ids of the open panel and of the button that opened it

function draw() {
  if (opened && !document.getElementById(opened.panel)) opened = null;
  for (const panel of game.querySelectorAll(".popup")) panel.classList.toggle("open", panel.id === opened?.panel);
  for (const opener of game.querySelectorAll(OPENERS)) opener.setAttribute("aria-expanded", opener.id === opened?.opener);
}

function open(opener) {
  opened = { panel: opener.hash.slice(1), opener: opener.id };
  draw();
  document.getElementById(opened.panel).focus();
}

function close() {
  const opener = document.getElementById(opened?.opener);
  opened = null;
  draw();
  opener?.focus({ preventScroll: true });
}

// Captured, so that a tap which only puts a panel away plays no card and skips nothing.
game.addEventListener("click", (event) => {
  if (!event.isTrusted && !event.target.matches("[role=button]")) return; // a forced card playing itself
  const opener = event.target.closest(OPENERS);
  const panel = game.querySelector(".popup.open");
  if (opener && opener.id !== opened?.opener) open(opener);
  else if (opener || event.target.matches(".close")) close();
  else if (!panel || panel.contains(event.target)) return;
  else {
    close();
    if (!panel.matches(".dims")) return;
  }
  event.preventDefault();
  event.stopPropagation();
}, true);

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && opened) close();
  else if (event.key === " " && event.target.matches("a[role=button]")) event.target.click();
  else return;
  event.preventDefault();
  event.stopPropagation();
}, true);

game.addEventListener("htmx:afterSwap", draw);
addEventListener("pagehide", close);
game.classList.add("scripted");
draw();
