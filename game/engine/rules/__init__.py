"""The rules of the game: cards, options, rounds, scoring and the score card."""
