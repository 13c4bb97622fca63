import errno
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from campaigns.engine import games
from tests.sites import Site


def test_a_locked_database_is_a_503_that_says_so(tmp_path):
    with Site(tmp_path, sqlite=True) as site:
        site.start()
        demo = site.demo("--plain")
        path = tmp_path / "data" / "chrome-table.sqlite3"
        with closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as database:
            database.execute("BEGIN IMMEDIATE")
            reply = demo.kit.send("key", "roll", expression="1d6")
        assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")
        assert "The database is locked" in reply.json()["detail"]
        assert demo.kit.send("key", "roll", expression="1d6").status_code == 200


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite can be given a size limit")
def test_a_full_database_is_a_503_that_says_so(committed_cast):
    kit = committed_cast.kit
    kit.table()
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count = 1")  # SQLite takes that for its present size.
        try:
            replies = (
                kit.send("post", text=f"{number} " + "words " * 8_000) for number in range(50)
            )
            reply = next(reply for reply in replies if reply.status_code != 200)
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000000")
    assert (reply.status_code, "disk is full" in reply.json()["detail"]) == (503, True)


def test_a_page_says_that_the_disk_is_full(cast, monkeypatch):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(games, "advance", full)
    reply = cast.kit.say("Hello")
    assert (reply.status_code, "disk is full" in reply.text) == (503, True)
