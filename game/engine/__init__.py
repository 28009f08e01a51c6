"""Oh Hell as plain Python. docs/engine.md describes this interface."""

from .bots import LEVELS, make_bot, warm_up
from .bots.expert import Advice, advise
from .bots.expert.config import REMEMBERED_ROUNDS
from .bots.standard import BidEstimate, estimate_bid
from .bots.turns import Bot, Turn, finish_round, play_bots
from .errors import IllegalMoveError
from .rules.cards import DECK, Card, Move, Suit, parse_cards, parse_move
from .rules.dealing import deal
from .rules.laws import made_bid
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
    "Turn",
    "View",
    "advise",
    "deal",
    "estimate_bid",
    "finish_round",
    "made_bid",
    "make_bot",
    "parse_cards",
    "parse_move",
    "play_bots",
    "warm_up",
]
