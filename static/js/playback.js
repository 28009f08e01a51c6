// Shows the moves in a reply one at a time. The server sends the table as it now stands, and in
// data-steps how it got there. This winds the table back, plays the steps, and knows no rules.

const game = document.getElementById("game");
const PACE = { slow: 1.7, normal: 1, instant: 0 }[game.dataset.pace];
const MOVE_MS = 560;
const TRICK_MS = 1150;
const FLIGHT_MS = 240;
const DOUBLE_TAP_MS = 350;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const one = (selector) => game.querySelector(selector);
const chairOf = (seat) => one(`.chair[data-seat="${seat}"]`);
const spotOf = (seat) => one(`.spot[data-seat="${seat}"]`);

let skip = null; // ends the playback in progress
let startedAt = 0;
let tapped = null; // where this player's own card had got to when the reply came

// The transform that would put `element` over `box`.
function over(element, box) {
  const own = element.getBoundingClientRect();
  const x = box.x + box.width / 2 - own.x - own.width / 2;
  const y = box.y + box.height / 2 - own.y - own.height / 2;
  return `translate(${x}px, ${y}px)`;
}

function fly(card, keyframes) {
  if (stillness.matches || !PACE) return;
  card.animate(keyframes, { duration: FLIGHT_MS, easing: "ease-out", fill: "forwards" });
}

function lay(seat, html, from) {
  const spot = spotOf(seat);
  spot.innerHTML = html;
  if (from) fly(spot.firstChild, { transform: [over(spot, from), "none"] });
}

function draw({ tallies, toAct, balance }) {
  one("#balance").textContent = balance;
  tallies.forEach(([text, state], seat) => {
    const chair = chairOf(seat);
    chair.classList.toggle("to-act", seat === toAct);
    Object.assign(chair.querySelector(".tally"), { textContent: text, className: `tally ${state}` });
  });
}

function clearTrick() {
  for (const spot of game.querySelectorAll(".spot")) {
    spot.replaceChildren();
    spot.classList.remove("winning");
  }
}

// Yields how long to wait after each change.
function* perform([start, ...moves], isAnswer) {
  const prompt = one("#prompt");
  const me = Number(one(".chair.me").dataset.seat);
  clearTrick();
  draw(start);
  for (const [seat, html] of start.cards) lay(seat, html);
  prompt.textContent = "\u00a0";
  for (const [index, step] of moves.entries()) {
    // A friend's move shows the moment it arrives. After a deal, the first bid waits its turn.
    if (step.actor !== me && (index > 0 || isAnswer)) yield MOVE_MS;
    prompt.textContent = step.say;
    const from = (step.actor === me && tapped) || chairOf(step.actor).getBoundingClientRect();
    for (const [seat, html] of step.cards) lay(seat, html, from);
    if ("winner" in step) {
      yield FLIGHT_MS;
      prompt.textContent = step.won;
      spotOf(step.winner).classList.add("winning");
      draw({ ...step, toAct: step.winner });
      yield TRICK_MS;
      const home = chairOf(step.winner).getBoundingClientRect();
      for (const card of game.querySelectorAll(".spot .card")) {
        fly(card, { transform: ["none", `${over(card.parentNode, home)} scale(.4)`], opacity: [1, 0] });
      }
      yield FLIGHT_MS;
      clearTrick();
    }
    draw(step);
  }
  yield FLIGHT_MS;
}

function play(table, steps, isAnswer) {
  const prompt = one("#prompt");
  const finalPrompt = prompt.textContent;
  const choices = table.querySelectorAll("button[name=move]:enabled");
  const script = perform(steps, isAnswer);
  let timer;

  function finish() {
    clearTimeout(timer);
    skip = null;
    if (!table.isConnected) return;
    while (!script.next().done);
    for (const card of table.querySelectorAll(".spot .card")) card.getAnimations()[0]?.finish();
    prompt.textContent = finalPrompt;
    for (const choice of choices) choice.disabled = false;
    table.classList.remove("replaying");
    document.dispatchEvent(new Event("table:settled"));
  }
  function advance() {
    const { done, value } = script.next();
    if (done) finish();
    else timer = setTimeout(advance, value * PACE);
  }

  table.classList.add("replaying");
  for (const choice of choices) choice.disabled = true;
  skip = finish;
  startedAt = performance.now();
  advance();
}

function announce(steps) {
  const moves = steps.flatMap((step) => [step.say, step.won]);
  const now = one("#verdict") ?? one("#advice") ?? one("#prompt");
  one("#announcer").textContent = [...moves, now.textContent].filter(Boolean).join(" ");
}

// The tapped card moves at once, without waiting for the server.
game.addEventListener("htmx:beforeSend", ({ detail }) => {
  const button = detail.requestConfig.triggeringEvent?.submitter;
  if (button?.matches(".bids button")) button.classList.add("suggested");
  if (!button?.matches(".hand button")) return;
  const card = button.querySelector(".card");
  lay(one(".chair.me").dataset.seat, card.outerHTML, card.getBoundingClientRect());
  button.classList.add("sent");
});

game.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (detail.successful || target.id !== "moves" || !one(".sent")) return;
  one(".sent").classList.remove("sent");
  one(".spot.me").replaceChildren();
});

game.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target.id === "table") tapped = one(".spot.me .card")?.getBoundingClientRect();
});

game.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target.id !== "table") return;
  skip?.();
  const steps = JSON.parse(target.dataset.steps || "[]");
  announce(steps);
  if (steps.length && PACE && !document.hidden) play(target, steps, detail.requestConfig.verb === "post");
  else document.dispatchEvent(new Event("table:settled"));
});

game.addEventListener("click", () => performance.now() - startedAt > DOUBLE_TAP_MS && skip?.());
document.addEventListener("keydown", (event) => {
  if (!skip || !["Enter", " ", "Escape"].includes(event.key)) return;
  if (event.target.matches("a, button")) return;
  event.preventDefault();
  if (!event.repeat) skip();
});
