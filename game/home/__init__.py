"""The front page, starting a solo match, and the options."""
