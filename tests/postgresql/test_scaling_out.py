import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from support.client import Player, seat_friends
from support.postgres import Postgres, new_database, program
from support.server import Server
from tests.hosting.test_data import SAMPLES, assert_opens_whole, with_database


@pytest.fixture
def database():
    return new_database(os.environ["DATABASE_URL"])


def test_friends_play_across_two_instances_that_share_only_the_database(tmp_path, database):
    servers = [Server(tmp_path / name, DATABASE_URL=database) for name in ("one", "two")]

    def play(player):
        while not player.page.is_final:
            if player.page.can_act:
                assert not player.act().notice
            else:
                player.wait()
            player.url = next(server.url for server in servers if server.url != player.url)
        return player.page.turn

    with ThreadPoolExecutor(4) as pool:
        try:
            list(pool.map(Server.start, servers))
            players = [Player(servers[seat % 2].url) for seat in range(4)]
            seat_friends(players, largest_hand=3, sequence="down")
            assert list(pool.map(play, players, timeout=120)) == [17 + 13 + 9] * 4
        finally:
            for server in servers:
                server.kill()


def test_moving_from_sqlite_then_backing_up_and_restoring(tmp_path, database):
    site, data, dump = with_database(tmp_path, SAMPLES[-1]), "site.jsonl", tmp_path / "site.dump"
    assert site.manage("migrate").returncode == 0
    assert site.manage("export_site", data).returncode == 0
    assert site.manage("migrate", DATABASE_URL=database).returncode == 0
    assert site.manage("loaddata", data, DATABASE_URL=database).returncode == 0

    restored = new_database(database)
    subprocess.run([program("pg_dump"), "--format=custom", "--file", dump, database], check=True)
    subprocess.run([program("pg_restore"), "--no-owner", "--dbname", restored, dump], check=True)
    with Server(tmp_path, DATABASE_URL=restored) as server:
        assert "is out of date" in site.manage("backup", "stale.sqlite3").stderr
        assert_opens_whole(server, SAMPLES[-1])
        assert Player(server.url).start().moves


def test_the_health_check_follows_the_database_and_play_resumes(tmp_path):
    with Postgres() as postgres, Server(tmp_path, DATABASE_URL=postgres.url) as server:
        player = Player(server.url)
        player.start()
        acknowledged = player.act()
        postgres.crash()
        for attempt in (lambda: Player(server.url).get("/healthz"), player.act):
            with pytest.raises(requests.HTTPError, match="503"):
                attempt()
        postgres.start()
        server.wait_until_healthy()
        assert player.get(acknowledged.path).turn == acknowledged.turn
        assert not player.act().notice
