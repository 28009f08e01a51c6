// Reads what the keeper types. Each function gives a value that the server will take, or refuses.

import { range } from "./card.js";

export class Refusal extends Error {}

export function refuse(reason) {
  throw new Refusal(reason);
}

const JOINERS = /[\u200c\u200d\u{e0020}-\u{e007f}]/u;
const tidy = (text) =>
  text.normalize("NFC").replace(/\s+/g, " ").replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, (mark) => (JOINERS.test(mark) ? mark : "")).replace(/ +/g, " ").trim();

export function text(typed, longest, what) {
  const { length } = [...tidy(typed)];
  return length <= longest ? tidy(typed) : refuse(`${what} can have up to ${longest} characters, and this has ${length}.`);
}

// Numbered, if another player has it.
export function name(typed, others, limits) {
  const plain = text(typed, limits.name, "A name") || refuse("Please give a name.");
  const bare = (each) => each.normalize("NFKC").toLowerCase();
  const candidates = [plain, ...range(2, others.length + 2).map((number) => `${plain} ${number}`)];
  return candidates.find((each) => !others.map(bare).includes(bare(each)));
}

export function points(typed, least, most) {
  const plain = typed.normalize("NFKC").replace(/[−–]/, "-").replace(/\s/g, "");
  const isInRange = /^([-+]?\d+)?$/.test(plain) && Number(plain) >= least && Number(plain) <= most;
  return isInRange ? Number(plain) : refuse(`Points are whole numbers from ${least} to ${most}.`);
}

// Such as "8 7 6" or "10-1-10", where a dash runs through every size between two.
export function hands(typed, limits, dealt = 0) {
  const plain = typed.normalize("NFKC").toLowerCase().replace(/\s*(\p{Pd}|−|to|\.{2,})\s*/gu, "-");
  const runs = plain.split(/[\s,;./]+/).filter(Boolean);
  if (!runs.length || !runs.every((run) => /^\d+(-\d+)*$/.test(run))) refuse("Write deals like 10-1-10 or 8 7 6.");
  const sizes = [];
  for (const run of runs) {
    run.split("-").map(Number).forEach((size, place) => {
      if (size < 1 || size > limits.cards) refuse(`A hand has from 1 to ${limits.cards} cards, not ${size}.`);
      const step = place && Math.sign(size - sizes.at(-1));
      do sizes.push(step ? sizes.at(-1) + step : size);
      while (sizes.at(-1) !== size);
    });
  }
  return dealt + sizes.length <= limits.rounds ? sizes : refuse(`A match has at most ${limits.rounds} deals, not ${dealt + sizes.length}.`);
}
