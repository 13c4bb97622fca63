"""Whatever one person does, other people's pages answer. A hang fails; nothing is timed."""

import io
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random

import httpx
import pytest
from PIL import Image

from chrome_site.server import Server
from tests.sites import Site

MORE_THAN_THE_THREADS = 12
CADDYS_KEEP_ALIVE_SECONDS = 120


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("shared"), sqlite=True) as site:
        site.start()
        yield site


def large_handout(demo):
    noise = Image.frombytes("RGB", (2_000, 2_000), Random(0).randbytes(12_000_000))
    noise.save(picture := io.BytesIO(), "JPEG", quality=90)
    with demo.control.session() as control:
        files = {"picture": ("noise.jpg", picture.getvalue())}
        control.post(f"{demo.path}/do/handout/", data={"text": "Static"}, files=files)
    return f"{demo.path}/posts/{demo.control.log()[-1]['number']}/picture/"


def test_readers_who_stop_reading_hold_no_thread(site):
    demo = site.demo("--plain")
    path = large_handout(demo)
    with demo.kit.session() as kit, ExitStack() as readers:
        assert len(kit.get(path).content) > 2_000_000
        request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        request += f"Cookie: sessionid={kit.cookies['sessionid']}\r\n\r\n"
        for _ in range(MORE_THAN_THE_THREADS):
            reader = readers.enter_context(socket.socket())
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4_096)
            reader.settimeout(30)
            reader.connect(("127.0.0.1", site.port))
            # Loopback's buffers can take one whole picture, so each reader asks for several.
            reader.sendall(request.encode() * 4)
            assert reader.recv(12) == b"HTTP/1.1 200"
        assert site.is_healthy()
        assert kit.get(f"{demo.path}/").status_code == 200


def test_commands_that_wait_for_a_lock_leave_threads_for_other_peoples_pages(site):
    busy, other = site.demo("--plain"), site.demo("--plain")
    path = site.folder / "data" / "chrome-table.sqlite3"
    with (
        other.kit.session() as reader,
        ThreadPoolExecutor(MORE_THAN_THE_THREADS) as pool,
        closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as database,
    ):
        reader.get(f"{other.path}/")
        database.execute("BEGIN IMMEDIATE")
        waiting = [
            pool.submit(busy.players[number % 4].send, str(number), "roll", expression="1d6")
            for number in range(MORE_THAN_THE_THREADS)
        ]
        pages = [reader.get(f"{other.path}/").status_code for _ in range(20)]
        health = httpx.get(f"{site.url}/healthz", timeout=60).json()
        finished_meanwhile = [command for command in waiting if command.done()]
        database.execute("ROLLBACK")
    assert (set(pages), bool(health), finished_meanwhile) == ({200}, True, [])
    assert {command.result().status_code for command in waiting} == {200}


def test_an_idle_connection_is_kept_for_longer_than_a_proxy_keeps_it():
    assert Server().config.timeout_keep_alive > CADDYS_KEEP_ALIVE_SECONDS
