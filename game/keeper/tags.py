"""`{% load keeper %}`, by which Home offers a card without importing this feature."""

from django import template

from game.players.visitor import Visitor

from . import score_cards
from .score_cards import LoadedScoreCard

register = template.Library()


@register.simple_tag
def card_in_progress(visitor: Visitor) -> LoadedScoreCard | None:
    return score_cards.in_progress(visitor.player_id) if visitor.device else None
