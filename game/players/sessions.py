"""A player's server-side session, which is their only claim to their matches."""

import json
from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends import db

LIFETIME = timedelta(days=400)  # the longest that browsers keep a cookie


class PlayerSession(db.SessionStore):
    """Stored as plain JSON, not signed, so that it outlives a lost or changed secret key."""

    def get_session_cookie_age(self) -> int:
        return int(LIFETIME.total_seconds())

    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        decoded: dict[str, Any] = json.loads(session_data)
        return decoded
