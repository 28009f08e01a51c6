from game.models import Match, Seat
from game.rows import rows_where
from tests.browsers import start_together


def test_plain_sql_reads_every_field_as_the_orm_does(friends):
    start_together(friends)
    for model in (Match, Seat):
        names = [field.attname for field in model._meta.concrete_fields]
        rows = rows_where(model, "1 = %s ORDER BY id", [1])
        expected = list(model.objects.order_by("pk").values_list(*names))
        assert expected
        assert repr([tuple(getattr(row, name) for name in names) for row in rows]) == repr(expected)
