"""Drawing cards and figures. The suits are SVG symbols defined once, in `suits.html`."""

from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.engine import Card, Move, Suit

register = template.Library()


@register.filter
@cache
def pip(suit: Suit) -> SafeString:
    return format_html('<svg class="pip" aria-hidden="true"><use href="#{}"/></svg>', suit.word)


@register.filter
@cache
def face(card: Card) -> SafeString:
    """A playing card. CSS gives it a size, or flattens it into a chip."""
    return format_html(
        '<span class="card {}" role="img" aria-label="{}"><b>{}</b>{}{}</span>',
        card.suit.word,
        card.name,
        card.label,
        pip(card.suit),
        pip(card.suit),
    )


@register.filter
def token(move: Move) -> SafeString:
    """A bid or a card, small enough for a line of text."""
    if isinstance(move, Card):
        return format_html('<span class="chips">{}</span>', face(move))
    return format_html('<span class="bid-token">Bid {}</span>', move)


@register.filter
def figure(points: object) -> str:
    return str(points).replace("-", "−")


@register.filter
def signed(points: int) -> str:
    return f"+{points}" if points > 0 else figure(points)


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def bar(share: float) -> SafeString:
    """A bar for a figure that is also given as text beside it."""
    return format_html(
        '<svg class="meter" aria-hidden="true"><rect width="{}" height="100%" rx="5"/></svg>',
        percent(share),
    )
