"""One thing from a form, however often it is sent. `{% once %}` puts a token in the form."""

from uuid import UUID, uuid4, uuid5

from django.http import QueryDict

FIELD = "once"
NAMESPACE = UUID("5d0c7a52-6f0b-4a55-9a0e-0f4e1c3b8d17")


def form_id(posted: QueryDict, player_id: int) -> UUID:
    """The id for what a form creates: the same each time that this player sends this form."""
    token = posted.get(FIELD)
    return uuid5(NAMESPACE, f"{player_id} {token!a}") if token else uuid4()
