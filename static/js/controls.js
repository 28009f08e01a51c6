// What the player's hands and ears need at the table: focus, confirming, forced cards and sound.

const game = document.getElementById("game");
const FORCED_MS = { slow: 900, normal: 500, instant: 0 }[game.dataset.pace];
const table = () => document.getElementById("table");

let hadFocus = false;
let focusedId, openPopupId, audio;
let roundsFinished = table().dataset.finished;

function chime() {
  const tone = new OscillatorNode(audio, { frequency: 784 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.6);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.6);
}

function focusNextChoice() {
  const before = document.getElementById(focusedId);
  const choice =
    table().querySelector("#carry-on, .suggested") ??
    (before?.matches(":enabled") && before.checkVisibility() ? before : null) ??
    table().querySelector("button[name=move]:enabled") ??
    table().querySelector("#prompt");
  choice.focus({ preventScroll: true });
}

function playForcedCard() {
  const card = table().querySelector("[data-forced] button:enabled");
  if (card) setTimeout(() => card.click(), FORCED_MS);
}

game.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target !== table()) return;
  const active = document.activeElement;
  hadFocus = active === document.body || target.contains(active);
  focusedId = active.id;
  openPopupId = target.querySelector(":popover-open")?.id;
});

game.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== table()) return;
  if (hadFocus && target.matches(".replaying")) target.querySelector("#prompt").focus();
  document.getElementById(openPopupId)?.showPopover();
  const becameMyTurn = target.dataset.title !== document.title && target.querySelector(".turn.mine");
  document.title = target.dataset.title;
  if (becameMyTurn && document.hidden && audio) chime();
});

document.addEventListener("table:settled", () => {
  if (hadFocus && document.activeElement.matches("body, #table *")) focusNextChoice();
  if ("autoPlay" in game.dataset) playForcedCard();
  if (table().dataset.finished !== roundsFinished) {
    roundsFinished = table().dataset.finished;
    document.dispatchEvent(new Event("round:finished"));
  }
});

game.addEventListener("click", (event) => {
  // A browser allows sound only once the page has been touched.
  if ("sound" in game.dataset) audio ??= new AudioContext();
  const card = event.target.closest(".hand button");
  const lifted = game.querySelector(".lifted");
  if (!("confirm" in game.dataset) || !event.isTrusted || card === lifted) return;
  lifted?.classList.remove("lifted");
  if (!card) return;
  event.preventDefault();
  card.classList.add("lifted");
  document.getElementById("announcer").textContent = `${card.ariaLabel}? Press again to confirm.`;
});

// Arrow keys run along the bids or the hand.
game.addEventListener("keydown", ({ key, target }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!step || !target.matches("button[name=move]")) return;
  const choices = [...table().querySelectorAll("button[name=move]:enabled")];
  choices.at((choices.indexOf(target) + step) % choices.length).focus();
});

if ("autoPlay" in game.dataset) addEventListener("load", playForcedCard);
