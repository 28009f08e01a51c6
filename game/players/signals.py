"""For a feature that keeps rows of its own for a player."""

from django.dispatch import Signal

merging_players = Signal()
"""`player_id` is about to become part of `owner_id`. Both are locked."""
deleting_history = Signal()
"""`player_id` is deleting their history. Their matches are still there."""
