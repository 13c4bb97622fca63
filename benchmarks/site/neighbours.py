"""What one person's heaviest requests cost the pages of another campaign."""

import io
import secrets
import socket
import statistics
import struct
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from archive import packing
from benchmarks.site.fights import Fight
from benchmarks.site.long_logs import with_a_log_of
from benchmarks.site.rig import Browser, Server, Table, milliseconds, p95, report
from campaigns.engine.models import Entry
from campaigns.models import Campaign
from rulebook.board.encounter import Encounter
from rulebook.figures import Operator

SECONDS = 8
CLIENTS = 6
Request = Callable[[], object]


@contextmanager
def _repeating(*requests: Request) -> Iterator[None]:
    """Each is sent again as soon as it is answered."""
    stop = threading.Event()

    def repeat(request: Request) -> None:
        while not stop.is_set():
            request()

    with ThreadPoolExecutor(len(requests)) as pool:
        senders = [pool.submit(repeat, request) for request in requests]
        try:
            yield
        finally:
            stop.set()
    for sender in senders:
        sender.result()


def _posting(browser: Browser, text: str, status: int) -> Request:
    def post() -> None:
        reply = browser.submit("posts/", text=f"{text} {secrets.token_hex(4)}")
        assert reply.status_code == status, reply.text
        time.sleep(0.2)  # Faster than this, a person's posts are refused.

    return post


@contextmanager
def refused_posts(table: Table) -> Iterator[None]:
    with _repeating(_posting(table.players[0], "[" * 49_970 + " [[1d6]] @Kit", 422)):
        yield


@contextmanager
def dearest_posts(table: Table) -> Iterator[None]:
    text = "- a\n" * 490 + "a\n\n" * 500 + "*a*" * 2_400 + "a:" * 2_200 + " www.a.example" * 99
    with _repeating(_posting(table.players[0], (text + " word" * 9_000)[:49_900], 200)):
        yield


def _noise(side: int) -> bytes:
    picture = io.BytesIO()
    noise = Image.frombytes("RGB", (2_000, 2_000), Random(0).randbytes(12_000_000))
    noise.resize((side, side)).save(picture, "JPEG", quality=85 if side == 2_000 else 30)
    return picture.getvalue()


def _hand_out(browser: Browser, picture: bytes) -> None:
    files = {"picture": ("noise.jpg", picture)}
    reply = browser.post(f"{browser.path}do/handout/", data={"text": "Static"}, files=files)
    assert reply.is_redirect, reply.text


@contextmanager
def stalled_readers(table: Table) -> Iterator[None]:
    _hand_out(table.control, _noise(2_000))
    handout = Entry.objects.filter(game=table.id).latest("number")
    reader = table.players[0]
    request = f"GET {reader.path}posts/{handout.number}/picture/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    request += f"Cookie: sessionid={reader.session}\r\n\r\n"
    with ExitStack() as open_sockets:
        for _ in range(CLIENTS):
            link = open_sockets.enter_context(socket.socket())
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4_096)
            link.connect(("127.0.0.1", table.server.port))
            link.sendall(request.encode() * 4)
            assert link.recv(12) == b"HTTP/1.1 200"
        yield


@contextmanager
def queued_commands(table: Table) -> Iterator[None]:
    def command() -> None:
        table.control.submit("commands/", type="new_day").raise_for_status()

    with _repeating(*[command] * CLIENTS):
        yield


@contextmanager
def large_pictures(table: Table) -> Iterator[None]:
    picture = _noise(7_000)
    with _repeating(lambda: _hand_out(table.control, picture)):
        yield


def _importing(browser: Browser, archive: bytes, status: int) -> Request:
    def send() -> None:
        reply = browser.post("/campaigns/import/", files={"archive": ("campaign.zip", archive)})
        assert reply.status_code == status, reply.text

    return send


@contextmanager
def long_imports(table: Table) -> Iterator[None]:
    archive = io.BytesIO()
    packing.write(Campaign.objects.get(pk=with_a_log_of(table.server, 20_000).id), archive)
    with _repeating(_importing(table.control, archive.getvalue(), 302)):
        yield


@contextmanager
def lying_archives(table: Table) -> Iterator[None]:
    archive = io.BytesIO()
    size = 200 * 2**20
    with ZipFile(archive, "w", ZIP_DEFLATED) as packed:
        packed.writestr("campaign.json", b" " * size)
        packed.writestr("log.jsonl", b"")
    lying = archive.getvalue().replace(struct.pack("<I", size), struct.pack("<I", 100))
    with _repeating(_importing(table.control, lying, 422)):
        yield


@contextmanager
def long_reports(table: Table) -> Iterator[None]:
    for name in ("Guard", "Thug", "Drone", "Dog"):
        table.do("add_npc", name=name, hp=999, count=10)
    table.do("start_encounter", pace="orders")
    (fight,) = table.state.all(Encounter)
    for operator in table.state.all(Operator):
        table.do("adjust", operator=operator.id, set={"max_hp": 999, "hp": 999})
    for _ in range(10):
        table.do("run_round", encounter=fight.id)
    reader = table.players[0]
    with _repeating(lambda: reader.get(reader.path).raise_for_status()):
        yield


NUISANCES = {
    "posts 50,000 brackets": refused_posts,
    "sends the dearest posts that are allowed": dearest_posts,
    f"stops reading a 2 MB handout on {CLIENTS} connections": stalled_readers,
    f"keeps {CLIENTS} commands queued": queued_commands,
    "uploads pictures of 49 megapixels": large_pictures,
    "imports archives of 20,000 posts": long_imports,
    "imports a zip that inflates to 200 MB": lying_archives,
    "reads reports of 44-combatant rounds": long_reports,
}


def _page_times(reader: Browser, seconds: float) -> list[float]:
    times = []
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        times.append(milliseconds(lambda: reader.get(reader.path).raise_for_status()))
        time.sleep(0.05)
    return times


def neighbours(server: Server) -> None:
    reader = Fight(server).players[0]
    _page_times(reader, 1)
    for doing, nuisance in NUISANCES.items():
        quiet = statistics.median(_page_times(reader, 2))
        with nuisance(Table(server)):
            times = _page_times(reader, SECONDS)
        report(
            f"Another campaign's page, while someone {doing}",
            f"{statistics.median(times) / quiet:.1f} x its quiet {quiet:.0f} ms; "
            f"p95 {p95(times) / quiet:.1f} x",
        )
