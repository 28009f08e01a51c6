// The card's main page: the pad for one round, or the final scores.

import * as addresses from "./addresses.js";
import { COLUMNS, fill, keyOf, MISSED, range, TRUMP_SIGNS, trumpLabel } from "./card.js";
import { html, sentence } from "./html.js";
import { ranking, sheet } from "./sheet.js";
import { problems, sign } from "./status.js";
import * as words from "./words.js";

const BONUSES_OFFERED = 4;

const undoButton = ({ undo }) => html`<button id="undo" class="quiet" type="button" data-action="undo" aria-describedby="last-step" ${!undo && html`disabled`}>${gettext("Undo")}</button>`;
const lastStep = ({ undo }) => html`<span id="last-step">${undo && fill(gettext("Last: %(step)s"), { step: undo.label })}</span>`;

// The hidden fields name the box and what it held, so a tap means what was on screen.
function numbers({ card, round, cell }) {
  const [entry, barred] = [card.entry(cell), card.barredBid(cell)];
  const hidden = Object.entries({ round: round + 1, column: cell.column, player: cell.player, was: entry });
  const label = cell.column === "bids" ? pgettext("button: this player bid so many", "Bid %(number)s") : pgettext("button: this player took so many", "Took %(number)s");
  const key = (number) => html`<button id="number-${number}" name="value" value="${number}" aria-label="${fill(label, { number })}"
    ${number === barred ? html`disabled aria-describedby="hook"` : html`aria-describedby="question"`} ${number === entry && html`class="suggested"`}>${number}</button>`;
  const bid = cell.column === "tricks" && card.takesMarks ? card.entry({ ...cell, column: "bids" }) : null;
  const mark = (id, value, label) => html`<button id="${id}" class="quiet word" name="value" value="${value}" aria-describedby="question">${label}</button>`;
  const marks = bid !== null && [mark("made", bid, gettext("Made")), mark("missed", MISSED, gettext("Missed"))];
  return html`${hidden.map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`)}
    <div class="bids">${range(0, card.hands[round] + 1).map(key)}${marks}${entry !== null && html`<button class="quiet clear" name="clear" value="on">${pgettext("button: empty this box", "Clear")}</button>`}</div>`;
}

function boxes({ card, url, round, cell: selected, isCorrection }) {
  const box = (cell, entry = card.entry(cell)) => html`<td><a id="${cell.column}-${cell.player}" data-stay
    href="${url}?${isCorrection && `round=${round + 1}&`}column=${cell.column}&player=${cell.player}" ${selected && keyOf(cell) === keyOf(selected) && html`aria-current="true"`}
    aria-label="${words.boxLabel(card, cell)}">${entry === MISSED ? "✕" : entry}</a></td>`;
  const row = (player) => html`<tr>
    <th scope="row"><bdi>${card.name(player)}</bdi>${player === card.dealer(round) && html`<abbr class="dealer" title="${gettext("Dealer")}">${pgettext("initial of Dealer", "D")}</abbr>`}</th>
    ${COLUMNS.map((column) => box({ round, column, player }))}
  </tr>`;
  return html`<table class="boxes">
    <thead><tr><th scope="col"><span class="unseen">${gettext("Player")}</span></th><th scope="col">${pgettext("column heading", "Bid")}</th><th scope="col">${pgettext("column heading", "Took")}</th></tr></thead>
    <tbody>${card.order(round).map(row)}</tbody>
  </table>`;
}

function unsettled({ card, url, round: shown }) {
  const rounds = card.unsettledRounds.filter((round) => round !== shown);
  const notice = (round) => html`<p class="notice warning">${fill(gettext("Round %(number)s doesn’t add up."), { number: round + 1 })}
    <a href="${url}?round=${round + 1}">${gettext("Put it right")}</a></p>`;
  return html`<div>${rounds.map(notice)}</div>`;
}

function turnedTrump({ card, round }) {
  const noted = card.fields[`trump/${round}`];
  const choice = ([word, sign]) => html`<button id="trump-${word}" class="quiet ${word}" name="trump" value="${word !== noted && word}"
    aria-label="${trumpLabel(word)}" aria-pressed="${String(word === noted)}">${sign}</button>`;
  return !card.trumpByRule(round) && html`<form class="chips-row" data-action="trump"><span>${gettext("Turned up")}</span>${Object.entries(TRUMP_SIGNS).map(choice)}</form>`;
}

// Those that the card has had before, for the player whose box is being filled.
function bonusesAgain({ card, round, cell }) {
  const choice = ({ points, note }, place) => html`<button id="again-${place}" class="quiet" name="again" value="${place}"><span><bdi>${note}</bdi> ${words.signed(points)}</span></button>`;
  return cell && card.bonuses.length > 0 && html`<form class="chips-row" data-action="bonusAgain">
    <input type="hidden" name="round" value="${round + 1}"><input type="hidden" name="player" value="${cell.player}">
    <span>${interpolate(gettext("For %s"), [card.name(cell.player)])}</span>${card.bonusesUsed.slice(0, BONUSES_OFFERED).map(choice)}
  </form>`;
}

const deckNotice = ({ card, id }) => card.outgrowsOneDeck && html`<p class="notice">${gettext("With this many players, one deck can’t supply every deal.")}
  <a href="${addresses.url("keeper_deals", id)}">${gettext("Choose smaller deals")}</a></p>`;

function pad(view) {
  const { card, url, round, cell, isCorrection } = view;
  const [size, trump, warning] = [card.hands[round], card.trump(round), words.warning(card, round)];
  const barred = cell && card.barredBid(cell);
  const hookNote = gettext("The dealer can’t bid %(bid)s: the bids would add up to %(size)s.");
  // Translators: "Ann deals 3 cards · Trump: hearts". The trump is empty, or starts with " · ". Keep the name first.
  const deal = ngettext(
    "<b><bdi>%(name)s</bdi></b> <span>deals <b>%(count)s card</b>%(trump)s</span>",
    "<b><bdi>%(name)s</bdi></b> <span>deals <b>%(count)s cards</b>%(trump)s</span>",
    size,
  );
  return html`<div class="title-row"><h1>${fill(gettext("Round %(number)s of %(rounds)s"), { number: round + 1, rounds: card.hands.length })}</h1>${sign(view)}</div>
    <p class="deal">${sentence(deal, { name: card.name(card.dealer(round)), count: size, trump: trump && ` · ${trump}` })}</p>
    ${ranking(card)}
    <section class="panel entry">
      <div class="pad">
        <div class="asking"><h2 id="question" aria-live="polite">${words.question(card, cell)}</h2><p>${words.balance(card, round)}</p>${undoButton(view)}</div>
        <form data-action="enter">${cell && numbers(view)}</form>
        <p class="note"><span id="hook">${barred !== null && fill(hookNote, { bid: barred, size })}</span> ${lastStep(view)}</p>
        <div>${warning && html`<p class="notice warning" role="alert">${warning}</p>`}</div>
      </div>
      <div>${round === card.current && !card.nextCell(round) && html`<button id="anyway" type="button" class="quiet big" data-action="anyway">${gettext("Score it anyway")}</button>`}</div>
      <div>${deckNotice(view)}</div>
      ${problems(view)}
      ${unsettled(view)}
      <div>${isCorrection && html`<a class="button" href="${url}">${gettext("Done correcting")}</a>`}</div>
      ${boxes(view)}
      <div>${bonusesAgain(view)}</div>
      <div>${turnedTrump(view)}</div>
      <p class="links">${round > 0 && !isCorrection && html`<a href="${url}?round=${round}">${fill(gettext("Correct round %(number)s"), { number: round })}</a>`}</p>
    </section>`;
}

function final(view) {
  const { card, copy } = view;
  const standings = !copy.waiting.length && copy.standings; // the server's, so true only once all is saved
  return html`<div class="title-row"><h1>${gettext("Final scores")}</h1>${sign(view)}</div>
    <p class="winner" role="status">${words.verdict(card)}</p>
    ${ranking(card)}
    <p class="aside screen-only">${standings && html`<a href="${standings.url}">${gettext("Group standings")}</a> ${standings.words && `· ${standings.words}`}`}</p>
    ${problems(view)}
    ${unsettled(view)}
    <p class="note screen-only">${lastStep(view)}</p>
    <p class="actions">
      <button type="button" class="big" data-action="again">${gettext("Same players again")}</button>
      ${undoButton(view)}${card.ended && html`<button type="button" class="quiet" data-action="carryOn">${gettext("Carry on playing")}</button>`}
    </p>`;
}

export const rulesUrl = ({ card, url }) => `${addresses.url("rules")}${card.rules.query}&back=${encodeURIComponent(url)}`;

export function cardPage(view) {
  const { card, round } = view;
  const url = (route) => addresses.url(route, view.id);
  const { title, group } = view.copy;
  return html`<p class="card-title"><bdi>${title}</bdi></p>
    <div id="${round === null ? "final" : "round"}">${round === null ? final(view) : pad(view)}</div>
    ${sheet(view)}
    <p class="actions">
      <a class="button quiet" href="${url("keeper_share")}">${gettext("Share")}</a>
      <a class="button quiet" href="${url("keeper_seating")}">${gettext("Seating")}</a>
      <a class="button quiet" href="${url("keeper_bonus")}">${gettext("Bonus or penalty")}</a>
      <button type="button" class="quiet" data-print>${gettext("Print")}</button>
      <a class="button quiet" href="${url("keeper_export")}" data-export>${gettext("Export CSV")}</a>
      <a class="button quiet" href="${url("keeper_export_xlsx")}" data-export>${gettext("Export for Excel")}</a>
      <a class="button quiet" href="${rulesUrl(view)}">${gettext("These rules")}</a>
    </p>
    <p class="links">
      <a href="${url("keeper_seating")}">${gettext("Add, rename or sit out a player")}</a>
      ${group ? html`<a href="${addresses.url("group", group)}">${gettext("The group’s page")}</a>` : html`<a href="${url("keeper_group")}">${gettext("Add to a group")}</a>`}
      <a href="${url("keeper_deals")}">${gettext("Change the deals")}</a>
      <a href="${url("keeper_rules")}">${gettext("Change the rules")}</a>
      <a href="${url("keeper_delete")}">${gettext("Delete this card")}</a>
      ${card.current !== null && html`<button type="button" class="plain" data-action="end">${gettext("End the game now")}</button>`}
    </p>`;
}
