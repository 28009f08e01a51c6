"""How one device likes to play."""

from dataclasses import dataclass, field

from game.engine import Options


@dataclass(frozen=True)
class Preferences:
    options: Options = field(default_factory=Options)
    level: str = "standard"
    pace: str = "normal"
    four_colour: bool = False
    confirm: bool = False
    auto_play: bool = False
    sound: bool = False
