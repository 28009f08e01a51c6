"""Rules that a player has named, to keep and to send."""
