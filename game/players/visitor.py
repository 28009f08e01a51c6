"""Who is visiting: the device that a cookie names, its player, and what it remembers."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta
from typing import Any

import msgspec
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone
from django.utils.functional import cached_property

from game.models import Device, Player, new_secret
from game.storage import optional_write

from . import limits
from .preferences import Preferences
from .sessions import LIFETIME, PlayerSession
from .user_agents import device_label

RENEW_BEFORE = LIFETIME - timedelta(hours=1)
FIND_DEVICE = """
    SELECT game_device.id, session_id, player_id, expire_date < %s
    FROM game_device JOIN django_session ON session_key = session_id
    WHERE expire_date > %s AND session_id = %s
"""
"""Every request asks this, and the ORM would take longer to build it than to do all the rest."""


class Visitor:
    """Looking stores nothing: a visitor becomes a player when they first save something."""

    def __init__(self, meta: Mapping[str, str], key: str, older_key: str) -> None:
        self._meta, self._key, self._older_key = meta, key, older_key
        self._is_renewal_due = False
        self.key_to_send = ""

    @property
    def address(self) -> str:
        return limits.address_of(self._meta)

    @cached_property
    def device(self) -> Device | None:
        now = timezone.now()
        times = [connection.ops.adapt_datetimefield_value(t) for t in (now + RENEW_BEFORE, now)]
        for key in filter(None, (self._key, self._older_key)):
            with connection.cursor() as cursor:
                cursor.execute(FIND_DEVICE, [*times, key])
                found = cursor.fetchone()
            if found:
                *ids, self._is_renewal_due = found
                return Device.from_db(connection.alias, ["id", "session_id", "player_id"], ids)
        return None

    @property
    def player_id(self) -> int:
        """Zero, which no player has, until they register. None would match computers' seats."""
        return self.device.player_id if self.device else 0

    @cached_property
    def session(self) -> PlayerSession:
        return PlayerSession(self.device.session_id if self.device else None)

    @property
    def preferences(self) -> Preferences:
        return msgspec.convert(self.session.get("preferences", {}), Preferences)

    @property
    def name(self) -> str:
        return str(self.session.get("name", ""))

    @property
    def face(self) -> int | None:
        face: int | None = self.session.get("face")
        return face

    @property
    def own_seats(self) -> list[int]:
        """This device's seats at tables where format 1 let its player have several."""
        return list(self.session.get("own_seats", []))

    def register(self) -> int:
        """The player's id. It is committed here, so it exists before anything that it owns."""
        if not self.device:
            limits.count("register", self.address)
        return self._create_player()

    def register_to_create(self) -> int:
        """The player's id, for a new match, table, score card or link, which is counted."""
        limits.count("create", self.address)
        return self._create_player()

    def save_preferences(self, preferences: Preferences) -> None:
        self._save("preferences", asdict(preferences))

    def save_name(self, name: str) -> None:
        self._save("name", name)

    def save_face(self, face: int) -> None:
        self._save("face", face)

    def offer_key(self) -> None:
        """A browser resends a form whose reply was lost, without that reply's cookie.

        So the key goes out with the form. It stores nothing, and makes both sendings one player's.
        """
        if not (self._key or self.key_to_send):
            self.key_to_send = new_secret()

    def start_afresh(self) -> None:
        """Take a new key, so that not even a restored backup knows this browser."""
        self.device, self.key_to_send = None, new_secret()

    def renew_if_due(self) -> None:
        if not (device := self.device):
            return
        now = timezone.now()
        if self._is_renewal_due or device.session_id != self._key:
            self.key_to_send = device.session_id
            with optional_write(), transaction.atomic():
                Session.objects.filter(pk=device.session_id).update(expire_date=now + LIFETIME)
                Device.objects.filter(pk=device.pk).update(last_used=now, label=self._label)

    @property
    def _label(self) -> str:
        return device_label(self._meta.get("HTTP_USER_AGENT", ""))

    def _create_player(self) -> int:
        if self.device:
            return self.player_id
        # A cookie that this database does not know keeps its key, which another may know.
        key, now = self._key or new_secret(), timezone.now()
        with transaction.atomic():
            Session.objects.filter(pk=key, expire_date__lte=now).delete()
            empty = {"session_data": "{}", "expire_date": now + LIFETIME}
            # The lock makes a second tap wait for the first one's player, and not make another.
            Session.objects.select_for_update().get_or_create(pk=key, defaults=empty)
            self.device = Device.objects.filter(session=key).first() or Device.objects.create(
                session_id=key, player=Player.objects.create(), label=self._label
            )
        self._key = self.key_to_send = key
        self.session = PlayerSession(key)
        return self.player_id

    def _save(self, name: str, value: Any) -> None:
        self.register()
        self.session[name] = value
        self.session.save()
        self.key_to_send = self.session.session_key or ""  # saving restarted its lifetime
