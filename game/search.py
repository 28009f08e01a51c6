"""Finding people by name, whatever the letter case, accents or script, on either database."""

import unicodedata


def folded(text: str) -> str:
    """The form in which names are stored for searching. SQLite itself folds only A to Z."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
