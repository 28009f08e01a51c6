"""Reading the rules that a player has named. Every editor offers them to start from."""

from contextlib import suppress

import msgspec

from game.engine import Options
from game.errors import DamagedError
from game.matches.record import reporting_damage
from game.models import RuleSet


def read_options(rule_set: RuleSet) -> Options:
    with reporting_damage(rule_set):
        return msgspec.convert(rule_set.options, Options)


def kept_by(player_id: int) -> list[tuple[RuleSet, Options | None]]:
    """By name. A damaged set has no options, so that it breaks no page and can be deleted."""
    kept = []
    for rule_set in RuleSet.objects.filter(player=player_id) if player_id else ():
        options = None
        with suppress(DamagedError):
            options = read_options(rule_set)
        kept.append((rule_set, options))
    return sorted(kept, key=lambda each: each[0].name.casefold())
