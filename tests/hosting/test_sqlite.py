"""The SQLite backend, on a database of its own whichever kind the site's tests are using."""

import gc
import sqlite3
import weakref
from contextlib import closing

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from ohhell_site import environment
from support.client import Player
from support.server import Server, wait_until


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


def is_stored(file, text):
    return any(text in each.read_bytes() for each in file.parent.iterdir())


@pytest.mark.parametrize("ending", ["close", "close_if_unusable_or_obsolete"])
def test_a_deleted_row_leaves_the_files_when_a_command_or_request_ends(database, file, ending):
    assert is_stored(file, b"Zebedee")
    database.cursor().execute("DELETE FROM names WHERE name LIKE 'Z%'")
    getattr(database, ending)()
    assert not is_stored(file, b"Zebedee")


def test_an_erasure_that_a_reader_held_up_is_tried_again(database, file):
    with closing(sqlite3.connect(file)) as reader:
        half_read = reader.execute("SELECT * FROM names")
        database.cursor().execute("DELETE FROM names WHERE name LIKE 'Z%'")
        database.close_if_unusable_or_obsolete()
        half_read.close()
    assert is_stored(file, b"Zebedee")
    wait_until(lambda: database.close_if_unusable_or_obsolete() or not is_stored(file, b"Zebedee"))


def test_a_health_check_makes_no_checkpoint_and_a_deletion_does(tmp_path):
    with Server(tmp_path, OHHELL_WORKERS="1") as server:
        player, log = Player(server.url), tmp_path / "data/ohhell.sqlite3-wal"
        player.post(
            "/keep-score/", scoring="exact", sequence="up", name1="Zebedee", name2="Bo", name3="Cy"
        )
        before = log.read_bytes()
        player.get("/healthz")
        assert b"Zebedee" in before
        assert log.read_bytes().startswith(before)
        assert log.stat().st_size > len(before)
        player.post("/history/delete/")
        assert b"Zebedee" not in log.read_bytes() + log.with_suffix(".sqlite3").read_bytes()


def test_the_next_request_on_a_connection_sees_the_present(database, file):
    half_read = database.cursor().execute("SELECT * FROM names")
    kept = half_read.connection
    database.close_if_unusable_or_obsolete()
    with closing(sqlite3.connect(file)) as other, other:
        other.execute("INSERT INTO names VALUES ('Cy')")
    assert database.cursor().execute("SELECT count(*) FROM names").fetchone() == (4,)
    assert database.connection is kept


def test_a_request_can_end_while_one_of_its_cursors_is_being_collected(database):
    database.close_if_unusable_or_obsolete()
    cursor, ended = database.create_cursor(), []
    # Another thread's collector can stop here: the cursor is dead, and the backend not yet told.
    weakref.finalize(cursor, lambda: ended.append(database.close_if_unusable_or_obsolete()))
    del cursor
    assert ended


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
