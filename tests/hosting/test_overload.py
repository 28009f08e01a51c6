"""Queues are bounded, reading outlasts writing, and the health check tells which."""

import resource
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager

import psycopg
import pytest
import requests
from django.db import connection

from ohhell_site.admission import MOVERS, QUEUED_MOVERS
from ohhell_site.queues import OverloadedError, Queue
from support.client import HTMX, Player, seat_friends
from support.server import MANAGE, Server, wait_until
from tests.browsers import Browser


@contextmanager
def write_lock(server):
    """Held by another program, once any look at a table has something to note."""
    url = server.env.get("DATABASE_URL")
    other = psycopg.connect(url) if url else sqlite3.connect(server.folder / "data/ohhell.sqlite3")
    with closing(other):
        other.execute("UPDATE game_seat SET last_seen = '2020-01-01 00:00:00'")
        other.commit()
        tables = "game_match, game_seat, django_session"
        other.execute(f"LOCK {tables} IN EXCLUSIVE MODE" if url else "BEGIN IMMEDIATE")
        yield


def health(server):
    return Player(server.url).http.get(f"{server.url}/healthz").status_code


def table_of_two(server):
    players = [Player(server.url), Player(server.url)]
    seat_friends(players)
    return next(player for player in players if player.get(player.page.path).moves)


def test_while_the_write_lock_is_held_moves_are_refused_and_reading_works(new_server):
    with new_server(OHHELL_WORKERS="1") as server:
        mover = table_of_two(server)
        path, data = mover.page.action()
        headers = HTMX | {"X-CSRFToken": mover.csrf_token}
        request = {"data": data, "headers": headers, "cookies": mover.http.cookies, "timeout": 60}
        crowd = MOVERS + QUEUED_MOVERS + 20
        with write_lock(server), ThreadPoolExecutor(crowd) as pool:
            moves = [pool.submit(requests.post, server.url + path, **request) for _ in range(crowd)]
            first = next(as_completed(moves)).result()
            assert first.text.startswith("The site is very busy. Nothing was changed.")
            assert first.headers["Retry-After"]
            assert mover.get(mover.page.path).moves
            assert health(server) == 503
            assert not all(move.done() for move in moves)
            assert {move.result().status_code for move in moves} == {503}
        assert health(server) == 200
        assert mover.act().turn > int(data["turn"])
        assert server.log.read_text().count("Overloaded") <= 3


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process’s files")
def test_while_no_file_can_grow_moves_are_refused_and_reading_works(tmp_path):
    with Server(tmp_path, OHHELL_WORKERS="1") as server:
        mover, (worker,) = table_of_two(server), server.workers()
        with write_lock(server):
            worker.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        with pytest.raises(requests.HTTPError, match="503"):
            mover.act()
        assert mover.get(mover.page.path).moves
        assert health(server) == 503
        worker.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert health(server) == 200
        assert not mover.act().notice


@pytest.mark.parametrize("option", ["-n", "-Sn"], ids=["hard limit", "soft limit"])
def test_140_friends_wait_with_256_open_files(new_server, option):
    command = ["sh", "-c", f'ulimit {option} 256 && exec "$@"', "sh", *MANAGE]
    with new_server(command=command, OHHELL_WORKERS="1") as server, ExitStack() as stack:
        mover, (worker,) = table_of_two(server), server.workers()
        url = f"{server.url}{mover.page.path}changes/?stamp={mover.page.stamp}"
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            for _ in range(200)
        ]
        with ThreadPoolExecutor(140) as pool:
            request = {"cookies": mover.http.cookies, "timeout": 60}
            polls = [pool.submit(requests.get, url, **request) for _ in range(140)]
            assert {poll.result().status_code for poll in polls} <= {200, 204}
        assert len([file for file in worker.open_files() if "sqlite3" in file.path]) <= 40
        assert server.workers() == [worker]
        if option == "-Sn":
            assert worker.num_fds() > len(idle)
        assert "Too many open files" not in server.log.read_text()


def test_a_download_holds_no_connection_while_it_is_sent(transactional_db):
    browser = Browser()
    browser.start()
    chunks = browser.client.get("/history/download/").streaming_content
    assert [connection.connection for _chunk in chunks] == [None] * 3


def test_a_queue_serves_in_order_and_refuses_past_its_length():
    queue, served = Queue(places=1, longest=3, seconds=60), []

    def visit(number):
        with queue:
            served.append(number)

    with ThreadPoolExecutor(3) as pool, queue:
        for number in range(3):
            pool.submit(visit, number)
            wait_until(lambda ahead=number: len(queue._waiting) > ahead)
        with pytest.raises(OverloadedError, match="Too many"):
            queue.enter()
    assert served == [0, 1, 2]


def test_giving_up_on_a_queue_loses_no_place():
    queue = Queue(places=1, longest=1, seconds=0.01)
    for _ in range(2):
        with queue, pytest.raises(OverloadedError, match="No place"):
            queue.enter()
