"""Oh Hell as plain Python. docs/engine.md describes this interface."""

from .bots import LEVELS, BidEstimate, Bot, estimate_bid, make_bot, warm_up
from .bots.expert.advice import Advice, advise
from .bots.expert.memory import REMEMBERED_ROUNDS
from .errors import IllegalMoveError
from .rules.cards import DECK, Card, Move, Suit, parse_cards, parse_move
from .rules.dealing import deal
from .rules.options import Options
from .rules.position import Phase, Play, Trick, View
from .rules.round import Round

__all__ = [
    "DECK",
    "LEVELS",
    "REMEMBERED_ROUNDS",
    "Advice",
    "BidEstimate",
    "Bot",
    "Card",
    "IllegalMoveError",
    "Move",
    "Options",
    "Phase",
    "Play",
    "Round",
    "Suit",
    "Trick",
    "View",
    "advise",
    "deal",
    "estimate_bid",
    "make_bot",
    "parse_cards",
    "parse_move",
    "warm_up",
]
