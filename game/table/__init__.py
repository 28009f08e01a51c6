"""The card table: showing it to one seat, and taking that seat's moves."""
