"""The score keeper, for games with real cards."""
