import hashlib


def digest(*shown: object) -> str:
    """A short stamp that differs when these values do, in any worker."""
    return hashlib.blake2b(repr(shown).encode(), digest_size=5).hexdigest()
