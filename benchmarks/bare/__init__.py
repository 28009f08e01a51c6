"""The site with one more view: the bare one that a move is compared with."""
