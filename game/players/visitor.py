"""Who is visiting: the device that a cookie names, its player, and what it remembers."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import msgspec
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone
from django.utils.functional import cached_property

from game.errors import PlayerChangedError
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


class Keys(NamedTuple):
    """What a request's cookies hold. Each may be empty."""

    own: str
    format_1: str
    offered: str


class RestoreNotice(NamedTuple):
    device: str
    at: datetime


class Visitor:
    """Looking stores nothing: a visitor becomes a player when they first save something."""

    def __init__(self, meta: Mapping[str, str], keys: Keys) -> None:
        self._meta, self.keys = meta, keys
        self._key = keys.own or keys.offered
        self._is_renewal_due = False
        self.key_to_send = ""

    @property
    def address(self) -> str:
        return limits.address_of(self._meta)

    @property
    def has_sent_key(self) -> bool:
        """If not, this is a new browser, or one that left its cookies off this request."""
        return bool(self._key or self.device)

    @cached_property
    def device(self) -> Device | None:
        now = timezone.now()
        times = [connection.ops.adapt_datetimefield_value(t) for t in (now + RENEW_BEFORE, now)]
        for key in filter(None, dict.fromkeys((self.keys.own, self.keys.format_1, self._key))):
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

    def has_changed_rules_since(self, moment: datetime) -> bool:
        return bool(self.session.get("rules_changed", 0) > moment.timestamp())

    @property
    def name(self) -> str:
        return str(self.session.get("name", ""))

    @property
    def face(self) -> int | None:
        face: int | None = self.session.get("face")
        return face

    @property
    def restore_notice(self) -> RestoreNotice | None:
        """That another browser has used the recovery key, until this one has said that it knows."""
        if not (news := self.session.get("restore")):
            return None
        return RestoreNotice(news["device"], datetime.fromtimestamp(news["at"], UTC))

    def dismiss_restore_notice(self) -> None:
        self._save(restore=None)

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
        """The player's id, for something that is known to be new, and so is counted."""
        self.count_creation()
        return self._create_player()

    def count_creation(self) -> None:
        limits.count("create", self.address)

    def save_preferences(self, preferences: Preferences) -> None:
        is_change = preferences.options != self.preferences.options
        changed = {"rules_changed": timezone.now().timestamp()} if is_change else {}
        self._save(preferences=asdict(preferences), **changed)

    def save_name(self, name: str) -> None:
        self._save(name=name)

    def save_face(self, face: int) -> None:
        self._save(face=face)

    def offer_key(self) -> str:
        """This browser's key, which is sent to it now if it has none.

        A browser resends a form whose reply was lost, without that reply's cookie. So the key goes
        out with the form. It stores nothing, and makes both sendings one player's.
        """
        if not (self._key or self.key_to_send):
            self.key_to_send = new_secret()
        return self._key or self.key_to_send

    def forget_device(self) -> None:
        """Look it up again when it is next asked for."""
        vars(self).pop("device", None)
        vars(self).pop("session", None)

    def has_changed_player(self) -> bool:
        if not (device := vars(self).get("device")):
            return False
        return not Device.objects.filter(pk=device.pk, player=device.player_id).exists()

    def rotate_session_key(self) -> None:
        """Take a new key, so that not even a restored backup knows this browser."""
        self.device, self.key_to_send = None, new_secret()

    def renew_if_due(self) -> None:
        if not (device := self.device):
            return
        now = timezone.now()
        if self._is_renewal_due or device.session_id not in (self.keys.own, self.key_to_send):
            self.key_to_send = device.session_id
            with optional_write(), transaction.atomic():
                Session.objects.filter(pk=device.session_id).update(expire_date=now + LIFETIME)
                Device.objects.filter(pk=device.pk).update(last_used=now, label=self.label)

    @property
    def label(self) -> str:
        return device_label(self._meta.get("HTTP_USER_AGENT", ""))

    def _create_player(self) -> int:
        if self.device:
            return self.player_id
        # A cookie that this database does not know keeps its key, which another may know.
        key, now = self.offer_key(), timezone.now()
        with transaction.atomic():
            Session.objects.filter(pk=key, expire_date__lte=now).delete()
            empty = {"session_data": "{}", "expire_date": now + LIFETIME}
            # The lock makes a second tap wait for the first one's player, and not make another.
            _, is_new = Session.objects.select_for_update().get_or_create(pk=key, defaults=empty)
            known = None if is_new else Device.objects.filter(session=key).first()
            self.device = known or Device.objects.create(
                session_id=key, player=Player.objects.create(), label=self.label
            )
        self._key = self.key_to_send = key
        self.session = PlayerSession(key)
        return self.player_id

    def _save(self, **values: Any) -> None:
        self.register()
        if not (self.session.session_key and self.session.change(**values)):
            raise PlayerChangedError
        self.session.update(values)
