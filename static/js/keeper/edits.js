// What each button does to a card: the fields that it sets, and how "Undo" will describe that.

import { keyOf, range } from "./card.js";
import * as typed from "./typed.js";
import { signed } from "./words.js";

// Writing down its dealer begins a round, so that no correction of the last can take its place.
const beginCurrent = (card) => (card.current === card.begun ? { [`dealer/${card.current}`]: card.dealer(card.current) } : {});
const otherNames = (card, player) => card.seating.filter((each) => each !== player).map((each) => card.name(each));

export function enter(card, cell, value) {
  const [name, isBid] = [card.name(cell.player), cell.column === "bids"];
  const label = value === null ? `Cleared ${name}’s ${isBid ? "bid" : "tricks"}` : `${name} ${isBid ? "bid" : "took"} ${value}`;
  return { label, round: cell.round, set: { [keyOf(cell)]: value, ...beginCurrent(card) } };
}

// "Undo" for entries that were made on another device: clears the last box that is filled.
export function takeBack(card) {
  const cell = card.lastCell;
  if (!cell) return null;
  const hasBonus = (round) => card.seating.some((player) => card.score(round, player).bonus);
  const kept = 1 + Math.max(cell.round, ...range(0, card.begun).filter(hasBonus));
  const later = range(kept, card.begun).map((round) => [`dealer/${round}`, null]);
  return { ...enter(card, cell, card.entry(cell)), set: { [keyOf(cell)]: null, ...Object.fromEntries(later) } };
}

export function moveSeat(card, player, places) {
  const seating = [...card.seating];
  const here = seating.indexOf(player);
  const there = (here + places + seating.length) % seating.length;
  [seating[here], seating[there]] = [seating[there], seating[here]];
  return { label: `${card.name(player)} changed seats`, set: { seating } };
}

export const giveDeal = (card, player) => ({ label: `${card.name(player)} deals`, set: { [`dealer/${card.current}`]: player } });

export function rename(card, player, text) {
  const name = typed.name(text, otherNames(card, player), card.rules.limits);
  return { label: `${card.name(player)} is now ${name}`, set: { [`name/${player}`]: name } };
}

export function addPlayer(card, text, startText) {
  const [player, { limits }] = [card.seating.length, card.rules];
  const name = typed.name(text, otherNames(card, player), limits);
  const start = typed.points(startText, -limits.extraPoints, limits.extraPoints);
  const first = card.current + card.entries(card.current, "tricks").some((count) => count !== null);
  const set = { [`name/${player}`]: name, [`start/${player}`]: start || null, [`away/${player}`]: first ? range(0, first) : null };
  return { label: `${name} joined`, set: { ...set, seating: [...card.seating, player] } };
}

// Out of so many rounds from the current one. With none, they are back in.
export function missRounds(card, player, count) {
  const { rounds: most, fewestPlayers } = card.rules.limits;
  const missed = range(card.current, Math.min(card.current + count, most));
  const isTooFew = (round) => card.playing(round).filter((each) => each !== player).length < fewestPlayers;
  if (missed.some(isTooFew)) typed.refuse("A round needs at least two players.");
  const rounds = [...card.away(player).filter((round) => round < card.current), ...missed];
  const label = `${card.name(player)} ${["is back in", "sits out"][count] ?? "left"}`;
  return { label, set: { [`away/${player}`]: rounds.length ? rounds : null } };
}

export function giveBonus(card, form) {
  const [round, player, { limits }] = [form.round - 1, Number(form.player), card.rules];
  const amount = typed.points(form.points, -limits.extraPoints, limits.extraPoints);
  const points = form.kind === "penalty" ? -Math.abs(amount) : amount;
  const bonus = points ? [points, typed.text(form.note, limits.note, "A note")] : null;
  return { label: `${card.name(player)} ${signed(points)} in round ${round + 1}`, set: { [`bonus/${round}/${player}`]: bonus, ...beginCurrent(card) } };
}

export function dealNext(card, text) {
  const dealt = card.handsDealt;
  return { label: "The deals changed", set: { hands: [...dealt, ...typed.hands(text, card.rules.limits, dealt.length)] } };
}

export const end = (ended) => ({ label: ended ? "The game ended" : "The game went on", set: { ended: ended || null } });

export function newFields(names, hands) {
  return { hands, seating: range(0, names.length), ...Object.fromEntries(names.map((name, player) => [`name/${player}`, name])) };
}
