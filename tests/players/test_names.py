from game.models import NAME_LENGTH, Seat
from game.players.names import distinct


def test_a_name_fits_its_column_however_often_it_is_numbered():
    """PostgreSQL refuses a longer one, and SQLite would not say so."""
    taken = ["A" * NAME_LENGTH]
    for _ in range(30):
        taken.append(distinct(taken[-1], taken))
    assert len(set(taken)) == len(taken)
    assert max(map(len, taken)) <= Seat._meta.get_field("name").max_length
