"""Database sessions, stored as plain JSON.

Django signs session data with the secret key, although it never leaves the server. A session is
a player's only claim to their matches, so here it outlives a lost or changed key, and servers
with different keys can share it.
"""

import json
from typing import Any

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        decoded: dict[str, Any] = json.loads(session_data)
        return decoded
