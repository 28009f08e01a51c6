"""Reads the coach's sentences, and checks each against the cards that it names.

It shares no code with the coach: its evidence is the rules, the real position and raw `Advice`.
"""

import re
from dataclasses import replace

from game.engine import DECK, Card, Play

CARDS = {f"the {card.name}": card for card in DECK}
ONE_CARD = r"the \w+ of (?:club|diamond|heart|spade)s"
PARTS = {
    "CARDS": rf"({ONE_CARD}(?:(?:,| and) {ONE_CARD})*)",
    "CARD": f"({ONE_CARD})",
    "MOVE": rf"({ONE_CARD}|a bid of \d+)",
    "BID": r"(a bid of \d+)",
    "SUIT": r"(clubs|diamonds|hearts|spades)",
    "OFTEN": r"((?:under |over )?\d+%) of the time",
    "SHARE": r"((?:under |over )?\d+%)",
    "NUM": r"(−?\d+(?:\.\d)?)",
}
CLAIMS = {}


def claim(wording):
    def register(check):
        pattern = re.sub("|".join(PARTS), lambda part: PARTS[part[0]], wording)
        CLAIMS[re.compile(pattern, re.IGNORECASE)] = check
        return check

    return register


def value_of(text):
    if text is None:
        return None
    text = text.lower()
    if re.fullmatch(PARTS["CARDS"], text):
        cards = [CARDS[name] for name in re.findall(ONE_CARD, text)]
        return cards if len(cards) > 1 else cards[0]
    if number := re.fullmatch(r"(?:a bid of )?(-?\d+)", text.replace("−", "-")):
        return int(number[1])
    if re.fullmatch(PARTS["NUM"], text):
        return float(text.replace("−", "-"))
    return {"under 1%": "0%", "over 99%": "100%"}.get(text, text)


def several(cards):
    return [] if cards is None else cards if isinstance(cards, list) else [cards]


def exchanged(text, one, other):
    """The same words, with two moves' names swapped."""
    one, other = (f"the {m.name}" if isinstance(m, Card) else f"bid of {m}" for m in (one, other))
    names = {one: other, other: one}
    return re.sub(rf"({one}|{other})\b", lambda name: names[name[0].lower()], text, flags=re.I)


class Evidence:
    """One position, the search's figures for it, and the two moves that are being compared."""

    def __init__(self, now, advice, better, worse, is_hint=False):
        self.now, self.view = now, now.view(now.to_act)
        self.advice = {each.move: each for each in advice}
        self.best, self.better, self.worse = advice[0], better, worse
        self.hand, self.trump, self.needs = self.view.hand, now.trump, self.view.needs
        seen = {*self.hand, now.turned, *self.view.foreheads, *(move for _, move in now.history)}
        self.unseen = [card for card in DECK if card not in seen]
        self.is_hint, self.used = is_hint, set()

    def false_sentences(self, text):
        return [each for each in text.removesuffix(".").split(". ") if not self.holds(each)]

    def holds(self, sentence):
        for pattern, check in CLAIMS.items():
            if found := pattern.fullmatch(sentence):
                self.used.add(check)
                return check(self, *map(value_of, found.groups()))
        raise AssertionError(f"No check knows this sentence: {sentence}")

    def bid(self, move):
        return self.view.bids[self.view.seat] if isinstance(move, Card) else move

    def score(self, move, tricks):
        return self.now.options.score(self.bid(move), tricks, self.now.hand_size)

    def ends(self, move, how):
        endings, bid = self.advice[move].endings, self.bid(move)
        return sum(endings[:bid] if "short" in how else endings[bid + 1 :])

    def mean(self, move):
        return sum(tricks * chance for tricks, chance in enumerate(self.advice[move].endings))

    def wins(self, move, card):
        """Of cards with nothing unseen between them, the highest counts as winning most."""
        wins = dict(zip(self.hand, self.advice[move].wins, strict=True))
        if card == move:
            return wins[card]
        equals = [
            each
            for each in self.hand
            if each != move
            and each.suit == card.suit
            and not any(min(each, card) < other < max(each, card) for other in self.unseen)
        ]
        return sorted(wins[each] for each in equals)[equals.index(card)]

    def likely(self, move):
        return {card for card in self.hand if card != move and self.wins(move, card) > 0.5}

    def ranked(self, move):
        return sorted((self.wins(move, card) for card in self.hand), reverse=True)

    def winning_after(self, *cards):
        return self.now.best_of((*self.now.trick, *(Play(0, card) for card in cards))).card

    def is_sure(self, card):
        is_last = len(self.now.trick) == self.now.options.players - 1
        replies = [] if is_last else self.unseen
        return all(self.winning_after(card, reply) == card for reply in [card, *replies])

    def is_trump(self, card):
        return card.suit == self.trump

    def is_pair(self, worse, better):
        return (worse, better) == (self.worse, self.better)


def says(share, chance):
    return share == f"{chance:.0%}"


def near(number, value):
    return abs(number - value) <= 0.0501


@claim("(?:Bid NUM|Play CARD)")
def suggests(it, bid, card):
    return it.best.move == (card or bid)


@claim("Expert would do the same(?:, rather than (?:bid NUM|play CARD))?")
def agrees(it, bid, card):
    return it.advice[it.better].points == it.best.points and it.worse == (card or bid)


@claim("(?:Expert leans to MOVE, but|it is a close call:) MOVE is about as good")
def close(it, best, move):
    gap = it.best.points - it.advice[move].points
    return best in (None, it.best.move) and gap <= max(0.1, 3 * it.advice[move].noise)


@claim("nothing separates your choices here")
def all_equal(it):
    return len({each.points for each in it.advice.values()}) == 1


@claim("(your bid is lost, and )?you score the same whatever you take, so any card will do")
def settled(it, lost):
    taken = it.view.taken[it.view.seat]
    scores = {it.score(it.better, taken + more) for more in range(len(it.hand) + 1)}
    return len(scores) == 1 and bool(lost) == (not 0 <= it.needs <= len(it.hand))


@claim("MOVE (?:is made|makes your bid) OFTEN, and averages NUM points")
def figures(it, move, share, points):
    return says(share, it.advice[move].chance) and near(points, it.advice[move].points)


@claim("it averages NUM points, against NUM for MOVE")
def figures_in_brief(it, best, points, move):
    return near(best, it.best.points) and near(points, it.advice[move].points) and best > points


# Cards


@claim("you (?:want no more tricks|need exactly NUM more tricks?)")
def needs(it, tricks):
    return it.needs == (tricks or 0)


@claim(
    "(your bid is lost, but|your bid is nearly lost, but|you may miss your bid, and) "
    "a miss scores more with (more|fewer) tricks"
)
def playing_for_points(it, state, way):
    chance = max(it.advice[move].chance for move in (it.worse, it.better))
    is_so = {"your bid is l": not 0 <= it.needs <= len(it.hand), "your bid is n": chance < 0.1}
    return is_so.get(state[:13], True) and miss_pays(it, way)


def miss_pays(it, way):
    pair, bid = (it.worse, it.better), it.bid(it.better)
    misses = {t for move in pair for t, p in enumerate(it.advice[move].endings) if p and t != bid}
    scores = [it.score(it.better, tricks) for tricks in sorted(misses, reverse=way == "fewer")]
    gains_tricks = it.mean(it.better) > it.mean(it.worse)
    return len(scores) > 1 and scores == sorted(set(scores)) and gains_tricks == (way == "more")


@claim(
    "(?:the risk is (falling short|going over)|a miss scores more with (more|fewer) tricks): (.*)"
)
def risk(it, how, way, cause):
    if how:
        return it.ends(it.worse, how) > it.ends(it.better, how) and it.holds(cause)
    return miss_pays(it, way) and it.holds(cause)


@claim("after CARD you (go over|fall short) OFTEN; after CARD, SHARE")
def ending(it, worse, how, share, better, other_share):
    ends = it.ends(worse, how), it.ends(better, how)
    return (
        it.is_pair(worse, better)
        and ends[0] > ends[1]
        and all(map(says, (share, other_share), ends))
    )


@claim("after CARD you average NUM tricks; after CARD, NUM")
def mean_ending(it, worse, mean, better, other):
    return mean != other and near(mean, it.mean(worse)) and near(other, it.mean(better))


@claim("(CARD .*), while (CARD .*)")
def this_trick(it, first, strong, second, weak):
    return it.wins(strong, strong) > it.wins(weak, weak) and it.holds(first) and it.holds(second)


@claim("CARD loses to CARD")
def loses_to(it, card, best):
    return bool(it.now.trick) and it.winning_after(card) == best != card


@claim("CARD is sure to take (?:this trick|it)")
def sure(it, card):
    return it.is_sure(card)


@claim("CARD takes (?:this trick|it) OFTEN")
def takes(it, card, share):
    return says(share, it.wins(card, card))


@claim("if you keep CARD, it wins later OFTEN; if you keep CARD, SHARE")
def kept(it, strong, share, weak, other_share):
    wins = it.wins(weak, strong), it.wins(strong, weak)
    return wins[0] > wins[1] and all(map(says, (share, other_share), wins))


@claim("after CARD, CARD wins OFTEN; after CARD, SHARE")
def third_card(it, one, card, share, other, other_share):
    wins = it.wins(one, card), it.wins(other, card)
    return wins[0] > wins[1] and all(map(says, (share, other_share), wins))


@claim("CARD is a trump, and CARD is not")
def one_is_a_trump(it, trump, other):
    return it.is_trump(trump) and not it.is_trump(other)


@claim(r"CARD has (no|\d+) unseen cards? of its suit above it, and CARD has NUM")
def outranked(it, strong, few, weak, many):
    above = [sum(o.suit == c.suit and o.rank > c.rank for o in it.unseen) for c in (strong, weak)]
    return above == [0 if few == "no" else few, many] and above[0] < many


@claim("(there is no hurry: )?saved for later, CARD wins (?:only )?OFTEN")
def saved(it, no_hurry, card, share):
    later = it.wins(it.better if no_hurry else it.worse, card)
    return says(share, later) and (later > 0.5 if no_hurry else later < it.wins(card, card))


@claim("CARDS will probably win later anyway")
def others_win(it, cards):
    return set(several(cards)) == it.likely(it.worse)


@claim(
    "(?:this is a safe moment to get rid of CARD|CARD is wasted here): "
    "(?:SUIT were led, so it can’t win|it loses to CARD(, a trump)?)"
)
def cannot_win(it, dumped, wasted, led, best, trumped):
    card = dumped or wasted
    if card != (it.better if dumped else it.worse) or not it.now.trick:
        return False
    if led:
        return it.now.led_suit.word == led != card.suit.word and not it.is_trump(card)
    return loses_to(it, card, best) and (not trumped or it.is_trump(best))


@claim("CARD will probably take this trick anyway, so use up CARD")
def use_up(it, worse, better):
    return it.is_pair(worse, better) and it.wins(worse, worse) > 0.5


@claim("either card takes this trick, so use up CARD")
def either_wins(it, better):
    return better == it.better and it.is_sure(better) and it.is_sure(it.worse)


@claim("CARD is enough to take this trick, so save CARD")
def enough(it, better, worse):
    return it.is_pair(worse, better) and it.is_sure(better)


@claim("CARD(, a trump,)? is (more dangerous to hold|a better card to save) than CARD")
def stronger_later(it, strong, trump, how, weak):
    pair = (weak, strong) if "dangerous" in how else (strong, weak)
    is_stronger = it.wins(weak, strong) > it.wins(strong, weak)
    return it.is_pair(*pair) and is_stronger and (not trump or it.is_trump(strong))


@claim(
    "keep CARD as a (?:low card to play in place of|guard, so that) CARD"
    "(?: is not forced out early)?"
)
def low_card(it, low, high):
    return low == it.worse and high in it.hand and low.suit == high.suit and low.rank < high.rank


@claim("playing CARD leaves you with no SUIT, so CARD can (trump|be thrown away on) them")
def void(it, card, suit, third, use):
    left = tuple(each for each in it.hand if each != card)
    led = next(each for each in DECK if each.suit.word == suit)
    later = replace(it.view, hand=left, trick=(Play(0, led),))
    is_void = card == it.better and card.suit == led.suit and all(c.suit != led.suit for c in left)
    return is_void and third in later.legal_moves() and it.is_trump(third) == (use == "trump")


@claim("(?:the danger is|think ahead to) CARD, which is harder to (lose|win with) after CARD")
def harder(it, third, aim, worse):
    wins_more = it.wins(it.worse, third) > it.wins(it.better, third)
    return worse == it.worse and wins_more == (aim == "lose")


# Bids


@claim("BID (falls short|goes over) OFTEN(?: and is made SHARE; BID is made SHARE)?")
def bid_fails(it, worse, how, share, made, better, other):
    if not (says(share, it.ends(worse, how)) and (worse > it.better) == ("short" in how)):
        return False
    chances = it.advice[worse].chance, it.advice[it.better].chance
    is_shown = made is None or (better == it.better and all(map(says, (made, other), chances)))
    return is_shown and chances[0] < chances[1]


@claim(
    "BID is (safer|about as safe), but (making|missing) it scores (?:only )?NUM(?: on average)?, "
    "against NUM for BID"
)
def scoring(it, worse, safety, when, points, more, better):
    def mean_score(bid):
        endings = enumerate(it.advice[bid].endings)
        weights = {bid: 1} if when == "making" else {t: p for t, p in endings if t != bid}
        return sum(it.score(bid, t) * p for t, p in weights.items()) / sum(weights.values())

    lead = it.advice[worse].chance - it.advice[better].chance
    is_safe = lead > 0 if safety == "safer" else abs(lead) < 0.03
    return (
        is_safe
        and points < more
        and near(points, mean_score(worse))
        and near(more, mean_score(better))
    )


@claim(
    "BID is safer as you have been playing, but good play averages NUM points with BID, against NUM"
)
def good_play(it, worse, more, better, points):
    worse, better = it.advice[worse], it.advice[better]
    is_true = near(more, better.points) and near(points, worse.points)
    return is_true and worse.chance > better.chance and points < more


@claim(
    "(?:CARDS (?:is your one likely winner|are your likely winners)|NUM of your cards are likely "
    "to win|no single card of yours is likely to win)(?:, which is (not enough for|more than) BID"
    "(?: allows)?)?"
)
def winners(it, cards, count, too, bid):
    likely = it.likely(it.better if it.is_hint else it.worse)
    if len(likely) != count if count else likely != set(several(cards)):
        return False
    return not too or (len(likely) < bid if too == "not enough for" else len(likely) > bid)


@claim("BID counts on (?:not only CARDS but also )?CARD, which loses OFTEN")
def counts_on(it, bid, surer, card, share):
    wins = [it.wins(bid, each) for each in (*several(surer), card)]
    return bid > 0 and wins == it.ranked(bid)[:bid][-len(wins) :] and says(share, 1 - wins[-1])


@claim("BID (?:covers CARDS, but )?leaves no room for CARD, which wins OFTEN")
def no_room(it, bid, surer, card, share):
    wins = [it.wins(bid, each) for each in (*several(surer), card)]
    return wins == it.ranked(bid)[: bid + 1][-len(wins) :] and says(share, wins[-1])


@claim("even when you aim for NUM, you average NUM tricks")
def aiming(it, bid, mean):
    return near(mean, it.mean(bid)) and (mean < bid) == (bid > it.better)


@claim("the others have already bid NUM, and there are NUM tricks in all")
def others_bid(it, total, size):
    return not it.now.options.simultaneous and (total, size) == (it.now.total_bid, len(it.hand))


@claim("the hook bars BID")
def hook(it, bid):
    return bid <= len(it.hand) and bid not in it.now.legal_moves()


@claim("the others want only NUM of the NUM tricks, so expect to be left some")
def others_want_few(it, total, size):
    return others_bid(it, total, size) and it.now.to_act == it.now.dealer and total < size


@claim(
    "of the NUM cards that could be yours, NUM would win"
    "(?:, but the others’ bids make your chance SHARE)?"
)
def forehead(it, possible, winning, share):
    players, seat = it.now.options.players, it.view.seat
    order = [(it.now.dealer + 1 + place) % players for place in range(players)]
    tricks = ([Play(s, it.view.foreheads[s] or card) for s in order] for card in it.unseen)
    wins = sum(it.now.best_of(trick).seat == seat for trick in tricks)
    is_shown = not share or (says(share, it.best.endings[1]) and it.view.bids != (None,) * players)
    return (possible, winning) == (len(it.unseen), wins) and is_shown


@claim("CARD takes the trick OFTEN")
def only_card(it, card, share):
    return it.hand == (card,) and says(share, it.best.endings[1])


@claim("it is not a trump, so it can win only if SUIT are led")
def must_be_led(it, suit):
    leads = (it.now.dealer + 1) % it.now.options.players == it.view.seat
    return it.hand[0].suit.word == suit and not it.is_trump(it.hand[0]) and not leads


@claim("it can be beaten by NUM of the NUM cards that you can’t see")
def beaten(it, stronger, unseen):
    [card] = it.hand
    count = sum(it.winning_after(card, other) != card for other in it.unseen)
    return (stronger, unseen) == (count, len(it.unseen))


FIGURES_ALONE = {needs, playing_for_points, figures, ending, mean_ending, bid_fails, hook}
"""The claims that give no reason."""
