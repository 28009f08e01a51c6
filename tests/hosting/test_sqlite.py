"""The SQLite backend, on a database of its own whichever kind the site's tests are using."""

import gc
import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from ohhell_site import environment


@pytest.fixture
def file(tmp_path):
    return tmp_path / "ohhell.sqlite3"


@pytest.fixture
def database(file, django_db_blocker):
    file.touch()
    config = environment.database("", file.parent, lock_seconds=0)
    with django_db_blocker.unblock():
        database = ConnectionHandler({"default": config})["default"]
        database.cursor().execute("CREATE TABLE names (name text)")
        database.cursor().execute("INSERT INTO names VALUES ('Ann'), ('Bo'), ('Zebedee')")
        yield database
        database.close()
        database.close_pool()


def is_stored(file, text):
    return any(text in each.read_bytes() for each in file.parent.iterdir())


def test_a_deleted_row_leaves_the_files(database, file):
    assert is_stored(file, b"Zebedee")
    database.cursor().execute("DELETE FROM names WHERE name LIKE 'Z%'")
    database.close()
    assert not is_stored(file, b"Zebedee")


def test_the_next_borrower_of_a_connection_sees_the_present(database, file):
    half_read = database.cursor().execute("SELECT * FROM names")
    borrowed = half_read.connection
    database.close()
    with closing(sqlite3.connect(file)) as other, other:
        other.execute("INSERT INTO names VALUES ('Cy')")
    assert database.cursor().execute("SELECT count(*) FROM names").fetchone() == (4,)
    assert database.connection is borrowed


def test_a_transaction_that_times_out_leaves_no_cursor_for_another_thread(database, file):
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked") as failure:
            database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
    cursors = [each for each in gc.get_objects() if issubclass(type(each), sqlite3.Cursor)]
    (kept_by_traceback,) = [each for each in cursors if each.connection is database.connection]
    with pytest.raises(sqlite3.ProgrammingError, match="closed cursor"):
        kept_by_traceback.fetchone()
    assert failure.traceback
