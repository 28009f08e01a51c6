"""What a browser's session remembers: who is playing, and how they like to play."""

from dataclasses import asdict, dataclass, field

import msgspec
from django.contrib.sessions.backends.base import SessionBase
from django.utils import timezone

from ..engine import Options
from ..models import new_secret

KEYS = ("players", "preferences", "name")


@dataclass(frozen=True)
class Preferences:
    options: Options = field(default_factory=Options)
    level: str = "standard"
    pace: str = "normal"
    four_colour: bool = False
    confirm: bool = False
    auto_play: bool = False
    sound: bool = False


class Visitor:
    """Reading stores nothing, so a session begins only when someone does something."""

    def __init__(self, session: SessionBase) -> None:
        self.session = session

    @property
    def tokens(self) -> list[str]:
        """This browser's player token, after any that it had before taking on another's."""
        return list(self.session.get("players", []))

    def token(self) -> str:
        """The token for anything new, made on first use."""
        self.session["players"] = self.tokens or [new_secret()]
        return self.tokens[-1]

    def adopt(self, tokens: list[str]) -> None:
        self.session["players"] = [mine for mine in self.tokens if mine not in tokens] + tokens

    def renew(self) -> None:
        """Restart the session's lifetime, which runs from its last change. Once a day will do."""
        today = timezone.localdate().isoformat()
        if self.session.get("renewed") != today:
            self.session["renewed"] = today

    @property
    def preferences(self) -> Preferences:
        return msgspec.convert(self.session.get("preferences", {}), Preferences)

    @preferences.setter
    def preferences(self, preferences: Preferences) -> None:
        self.session["preferences"] = asdict(preferences)

    @property
    def name(self) -> str:
        return str(self.session.get("name", ""))

    @name.setter
    def name(self, name: str) -> None:
        self.session["name"] = name
