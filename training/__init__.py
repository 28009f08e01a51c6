"""Self-play training for Expert's network. Nothing here is imported by the site."""
