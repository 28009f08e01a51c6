// Shows the moves in a reply one at a time. The server sends the table as it now stands, and in
// data-steps how it got there. This winds the table back, plays the steps, and knows no rules.

import { sayMoves, sayPosition } from "./speech.js";

const game = document.getElementById("game");
const PACES = { slow: 1.7, normal: 1, fast: 0.45, instant: 0 };
const MOVE_MS = 560;
const TRICK_MS = 1150;
const FLIGHT_MS = 260;
const DEAL_MS = 45; // between one card and the next
const CONFETTI = { made: 16, won: 70 };
const CARD_BACK = '<span class="card back"></span>';
const UNTOUCHABLE = { pointerEvents: "none" }; // a dealt card flies over the bids
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const one = (selector) => game.querySelector(selector);
const all = (selector) => [...game.querySelectorAll(selector)];
const chairOf = (seat) => one(`.chair[data-seat="${seat}"]`);
const spotOf = (seat) => one(`.spot[data-seat="${seat}"]`);
const boxOf = (element) => element?.getBoundingClientRect();

const flights = [];
let skip = null; // ends the playback in progress
let isSkipping = false;
let before = {}; // what the table showed when the reply came
let takeBack = null; // undoes the showing of a move that did not arrive

const pace = () => PACES[game.dataset.pace];
const isMoving = () => pace() && !stillness.matches && !isSkipping && !document.hidden;
const sound = (name) => isSkipping || document.dispatchEvent(new CustomEvent("table:sound", { detail: name }));

// The `translate` that would put `element` over `box`.
function over(element, box) {
  const own = boxOf(element);
  return `${box.x + box.width / 2 - own.x - own.width / 2}px ${box.y + box.height / 2 - own.y - own.height / 2}px`;
}

function move(element, keyframes, timing) {
  if (!isMoving()) return;
  flights.push(element.animate(keyframes, { duration: FLIGHT_MS * pace(), easing: "cubic-bezier(.2, .7, .3, 1)", ...timing }));
}

// `from` is a seat, or the box that a tapped card has reached.
function lay(seat, html, from) {
  const spot = spotOf(seat);
  spot.innerHTML = html;
  if (!from || !isMoving()) return; // measuring is the slow part
  const [box, scale] = from instanceof Element ? [boxOf(from), 0.4] : [from, 1];
  move(spot.firstChild, { translate: [over(spot, box), "0 0"], scale: [scale, 1] });
}

function deal() {
  if (!isMoving()) return;
  sound("deal");
  const stock = boxOf(one(".stock"));
  const hands = all(".hand, .held").map((hand) => [...hand.querySelectorAll(".card")].map((card) => [card, over(card, stock)]));
  for (const hand of hands) {
    hand.forEach(([card, translate], index) => {
      const timing = { delay: index * DEAL_MS * pace(), fill: "backwards" };
      move(card, [{ translate, scale: 0.6, opacity: 0, ...UNTOUCHABLE }, { opacity: 1, offset: 0.3 }, UNTOUCHABLE], timing);
    });
  }
}

// The bids' panel takes room from the felt as it comes and goes, and the seats slide to suit.
function slideSeats() {
  if (!isMoving() || before.hadBids === Boolean(one(".my-bid"))) return;
  const places = all(".chair, .stock").map(boxOf);
  all(".chair, .stock").forEach((piece, index) => {
    const [was, is] = [before.places[index], places[index]];
    if (was.width && was.y !== is.y) move(piece, { transform: [`translate(${was.x - is.x}px, ${was.y - is.y}px)`, "none"] });
  });
}

function gather(winner) {
  sound("trick");
  if (!isMoving()) return;
  const home = boxOf(chairOf(winner));
  for (const [card, translate] of all(".spot .card").map((card) => [card, over(card, home)])) {
    move(card, { translate: ["0 0", translate], scale: [1, 0.3], opacity: [1, 1, 0] }, { easing: "ease-in", fill: "forwards" });
  }
}

function celebrate(result) {
  sound(result.dataset.result);
  if (!isMoving()) return;
  result.classList.add("fresh");
  const count = CONFETTI[result.dataset.result] ?? 0;
  for (let index = 0; index < count; index++) {
    const piece = one(".summary").appendChild(document.createElement("i"));
    const [angle, reach] = [Math.random() * 2 * Math.PI, (0.4 + Math.random()) * (40 + 3 * count)];
    const [x, y] = [Math.cos(angle) * reach + count, Math.sin(angle) * reach];
    piece.className = "confetti";
    piece.animate(
      { translate: ["0 0", `${x}px ${y}px`, `${x * 1.3}px ${y + 3 * count}px`], rotate: ["0deg", `${reach * 6}deg`], opacity: [1, 1, 0] },
      { duration: 800 + 22 * count, easing: "ease-out" },
    ).onfinish = () => piece.remove();
  }
}

function draw({ tallies, held, foreheads, toAct, winning, balance }) {
  one("#balance").textContent = balance;
  tallies.forEach(([text, state, marks], seat) => {
    const chair = chairOf(seat);
    const [tally, fan] = [chair.querySelector(".tally"), chair.querySelector(".held")];
    chair.classList.toggle("to-act", seat === toAct);
    spotOf(seat).classList.toggle("best", seat === winning);
    if (tally.dataset.shown && tally.lastElementChild.textContent !== text) move(tally, { scale: [1.35, 1] });
    tally.dataset.shown = true;
    tally.className = `tally ${state}`;
    tally.lastElementChild.textContent = text;
    tally.firstElementChild.innerHTML = marks.map((mark) => `<i class="${mark}"></i>`).join("");
    if (!fan || fan.children.length === held[seat]) return;
    fan.className = `held cards-${held[seat]}`;
    fan.innerHTML = (foreheads[seat] ?? CARD_BACK).repeat(held[seat]);
  });
}

function clearTrick() {
  for (const spot of all(".spot")) {
    spot.replaceChildren();
    spot.classList.remove("winning");
  }
}

// Yields how long to wait after each change.
function* perform([start, ...moves], isAnswer, isDeal) {
  const prompt = one("#prompt");
  const me = one(".watched") ? null : Number(one(".chair.me").dataset.seat);
  const lastWin = moves.filter((step) => "winner" in step).at(-1);
  const lastTrick = one("#trick-shown");
  if (lastWin) lastTrick.replaceWith(before.lastTrick); // or it would tell who is about to win
  clearTrick();
  draw(start);
  for (const [seat, html] of start.cards) lay(seat, html);
  // Translators: the cards are being dealt.
  prompt.textContent = isDeal ? gettext("Dealing…") : "\u00a0";
  for (const [index, step] of moves.entries()) {
    // A friend's move shows the moment it arrives. After a deal, the first bid waits its turn.
    if (step.actor !== me && (index > 0 || isAnswer || isDeal)) yield MOVE_MS;
    prompt.textContent = step.say;
    const tapped = step.actor === me && before.tapped;
    for (const [seat, html] of step.cards) lay(seat, html, tapped || chairOf(seat));
    if (step.actor !== me) sound(step.cards.length ? "card" : "bid");
    if ("winner" in step) {
      yield FLIGHT_MS;
      prompt.textContent = step.won;
      spotOf(step.winner).classList.add("winning");
      draw({ ...step, toAct: step.winner, winning: step.winner });
      if (step === lastWin) before.lastTrick.replaceWith(lastTrick);
      yield TRICK_MS;
      gather(step.winner);
      yield FLIGHT_MS;
      clearTrick();
    }
    draw(step);
  }
  yield FLIGHT_MS;
}

function settle(table) {
  const result = one("[data-result]");
  if (result && !before.hadResult) celebrate(result);
  else if (one(".turn.mine") && table.dataset.turn !== before.turn && !before.wasBidding && (pace() || table.dataset.stamp)) sound("turn");
  document.dispatchEvent(new Event("table:settled"));
}

function play(table, script) {
  const prompt = one("#prompt");
  const finalPrompt = prompt.textContent;
  const choices = table.querySelectorAll("button[name=move]:enabled");
  let timer;

  function finish() {
    clearTimeout(timer);
    skip = null;
    if (!table.isConnected) return;
    isSkipping = true;
    while (!script.next().done);
    isSkipping = false;
    prompt.textContent = finalPrompt;
    for (const choice of choices) choice.disabled = false;
    table.classList.remove("replaying");
    for (const flight of flights.splice(0)) flight.finish();
    settle(table);
  }
  function advance() {
    const { done, value } = script.next();
    if (done) finish();
    else timer = setTimeout(advance, value * pace());
  }

  table.classList.add("replaying");
  for (const choice of choices) choice.disabled = true;
  skip = finish;
  advance();
}

// A move shows at once, without waiting for the server.
game.addEventListener("htmx:beforeSend", ({ detail }) => {
  const button = detail.requestConfig.triggeringEvent?.submitter;
  if (button?.name !== "move") return;
  const [table, prompt, chair, card] = [one("#table"), one("#prompt"), one(".chair.me"), button.querySelector(".card")];
  const [asked, title] = [prompt.textContent, document.title];
  if (card) lay(chair.dataset.seat, card.outerHTML, boxOf(card));
  sound(card ? "card" : "bid");
  button.classList.add("sent");
  table.classList.add("sending");
  chair.classList.remove("to-act");
  prompt.textContent = gettext("Waiting for the table…");
  document.title = "Oh Hell";
  takeBack = () => {
    table.querySelector(".spot.me").replaceChildren();
    button.classList.remove("sent", "lifted");
    table.classList.remove("sending");
    chair.classList.add("to-act");
    prompt.textContent = asked;
    document.title = title;
  };
});

game.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.id === "moves" && !detail.successful) takeBack();
});

game.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target.id !== "table") return;
  before = {
    ...target.dataset,
    tapped: boxOf(one(".spot.me .card")),
    hadBids: Boolean(one(".my-bid")),
    places: all(".chair, .stock").map(boxOf),
    lastTrick: one("#trick-shown").cloneNode(true),
    wasBidding: one(".my-bid:not(.sending)"), // a rival's unseen bid is no new turn
    hadResult: one(".table:not(.replaying) [data-result]"),
  };
});

game.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target.id !== "table") return;
  skip?.();
  const steps = JSON.parse(target.dataset.steps || "[]");
  const isDeal = target.dataset.round !== before.round;
  // With bids all at once, a new turn number can be only a rival's unseen bid.
  const hasJumped = !steps.length && (isDeal || (target.dataset.turn !== before.turn && !(before.wasBidding && one(".my-bid"))));
  const isUndone = detail.requestConfig.elt.id === "take-back" && !one("#table > .notice");
  if (hasJumped) sayPosition(isUndone && gettext("Your move is taken back. This round is now marked as assisted."));
  else sayMoves(steps, isDeal);
  if (steps.length && pace() && !document.hidden) play(target, perform(steps, detail.requestConfig.verb === "post", isDeal));
  else settle(target);
  if (isDeal) deal();
  else slideSeats();
});

game.addEventListener("click", ({ target }) => target.closest(".tool, .popup, #read-table") || skip?.());
document.addEventListener("keydown", (event) => {
  if (!skip || !["Enter", " ", "Escape"].includes(event.key)) return;
  if (event.key !== "Escape" && event.target.matches("a, button, input")) return;
  event.preventDefault();
  if (!event.repeat) skip();
});

if (one(".bidding[data-round='0']") && !one(".ended")) deal();
