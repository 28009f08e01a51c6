"""Oh Hell as plain Python. docs/engine.md describes this interface."""

from .advice import Advice, advise
from .bots import LEVELS, Bot, estimate_bid, make_bot, warm_up
from .cards import DECK, Card, Move, Suit, parse_cards, parse_move
from .dealing import deal
from .errors import IllegalMoveError
from .options import Options
from .position import Phase, Play, Trick, View
from .round import Round

__all__ = [
    "DECK",
    "LEVELS",
    "Advice",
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
