"""Format 2, step 2 of 3: each group of tokens that ever shared a session becomes one player."""

import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.migrations.exceptions import IrreversibleError
from django.utils import timezone

from game.search import folded

SESSION_LIFETIME = timedelta(days=400)


def tokens_to_players(apps: Apps, schema_editor: object) -> None:
    player, seat, card, handover, link, match = (
        apps.get_model("game", name).objects
        for name in ("Player", "Seat", "ScoreCard", "Handover", "DeviceLink", "Match")
    )
    sessions = list(apps.get_model("sessions", "Session").objects.all())
    people = list(seat.exclude(token="").values_list("pk", "token", "name", "match__replay_key"))
    cards = list(card.values_list("pk", "token", "names"))

    player_of: dict[str, int] = {}
    for group in merged(
        *(json.loads(session.session_data).get("players", []) for session in sessions),
        *handover.values_list("players", flat=True),
        *([token] for _, token, *_ in people + cards),
    ):
        player_of |= dict.fromkeys(group, player.create().pk)

    # Nobody knows who shared a replay, so the link belongs to everyone who played.
    for pk, token, name, replay_key in people:
        seat.filter(pk=pk).update(
            player=player_of[token], search_name=folded(name), replay_key=replay_key or ""
        )
    for pk, token, names in cards:
        text = " ".join(map(str, names)) if isinstance(names, list) else ""  # it may be damaged
        card.filter(pk=pk).update(player=player_of[token], search_names=folded(text))
    for old in handover.all():
        link.create(key=old.key, player_id=player_of[old.players[0]], expires=old.expires)
    for session in sessions:
        make_device(apps, session, player_of)
    for games in (match, card):
        games.filter(format=1).update(format=2)


def merged(*lists: Iterable[str]) -> list[set[str]]:
    """The tokens in groups, where lists that share a token are one group."""
    group_of: dict[str, set[str]] = {}
    for tokens in lists:
        group = set().union(*(group_of.get(token, {token}) for token in tokens))
        group_of |= dict.fromkeys(group, group)
    return list({id(group): group for group in group_of.values()}.values())


def make_device(apps: Apps, session: Any, player_of: dict[str, int]) -> None:
    """An admin's login is left behind: it now has a short session of its own."""
    old = json.loads(session.session_data)
    data = {name: old[name] for name in ("preferences", "name") if name in old}
    tokens = old.get("players", [])
    if not (data or tokens):
        session.delete()
        return
    players = apps.get_model("game", "Player").objects
    player_id = player_of[tokens[0]] if tokens else players.create().pk
    if own_seats := seats_to_keep_apart(apps, player_id, tokens):
        data["own_seats"] = own_seats
    session.session_data = json.dumps(data)
    session.save()
    apps.get_model("game", "Device").objects.create(
        session=session,
        player_id=player_id,
        last_used=min(session.expire_date - SESSION_LIFETIME, timezone.now()),
    )


def seats_to_keep_apart(apps: Apps, player_id: int, tokens: list[str]) -> list[int]:
    """At each table where the player now has several seats, the one that this device opened."""
    seats: Any = apps.get_model("game", "Seat").objects.filter(player=player_id)
    by_match: dict[object, dict[str, int]] = defaultdict(dict)
    for match_id, token, pk in seats.values_list("match", "token", "pk"):
        by_match[match_id][token] = pk
    shared = (table for table in by_match.values() if len(table) > 1)
    opened = ([table[token] for token in tokens if token in table] for table in shared)
    return [seat_ids[0] for seat_ids in opened if seat_ids]


def only_if_empty(apps: Apps, schema_editor: object) -> None:
    if apps.get_model("game", "Player").objects.exists():
        raise IrreversibleError("Restore a backup to go back to format 1.")


class Migration(migrations.Migration):
    dependencies = [("game", "0002_add_players")]

    operations = [migrations.RunPython(tokens_to_players, only_if_empty)]
