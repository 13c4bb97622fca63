"""Many streams, many tables and many timers."""

import resource
import socket
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from uuid import uuid4

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from archive.format import rewritten
from benchmarks.site.fights import Fight
from benchmarks.site.rig import Browser, Server, Table, milliseconds, p95, report
from campaigns import membership
from campaigns.engine.commands import execute
from campaigns.engine.models import Entry, Game, TimerRow
from campaigns.models import Campaign
from rulebook.calendar.downtime import StartDowntime
from rulebook.figures import Operator
from rulebook.seat import Role, Seat

STREAMS = 5_000
TABLES = 50
BLOWS = 4


def allow_many_files() -> None:
    """Before the server starts, since it inherits the limit."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * STREAMS), most))


def _open_stream(server: Server, browser: Browser, path: str) -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", server.stream_port), timeout=120)
    stream.sendall(
        f"GET {path} HTTP/1.1\r\nHost: x\r\nCookie: sessionid={browser.session}\r\n\r\n".encode()
    )
    return stream


def _await_first_update(stream: socket.socket) -> None:
    received = b""
    while b'"revision"' not in received:
        piece = stream.recv(2**20)
        assert piece, "The stream was closed"
        received += piece


def idle_streams(server: Server) -> None:
    fight = Fight(server)
    tables = [Table(server) for _ in range(TABLES)]
    pages = [(table.control, table.control.stream_path()) for table in tables]
    alone, _ = fight.attack_and_floor()
    before = server.vitals()
    with ExitStack() as streams:
        for page in pages:
            batch = [
                streams.enter_context(_open_stream(server, *page)) for _ in range(STREAMS // TABLES)
            ]
            for stream in batch:
                _await_first_update(stream)
        memory, threads, handles = (
            new - old for new, old in zip(server.vitals(), before, strict=True)
        )
        crowded, _ = fight.attack_and_floor()
    report(
        f"{STREAMS:,} idle streams",
        f"{memory / STREAMS:.1f} KiB each; {threads} more threads and {handles} more database "
        f"handles in all; attacks take {crowded / alone:.2f} x as long",
    )


def many_tables(server: Server) -> None:
    tables = [Table(server) for _ in range(TABLES)]
    victims = [table.state.all(Operator)[0] for table in tables]

    def blows(table: Table, victim: Operator) -> int:
        fields = {"type": "damage", "operator": victim.id, "amount": 1}
        return sum(not table.control.submit("commands/", **fields).is_success for _ in range(BLOWS))

    with ExitStack() as streams, ThreadPoolExecutor(3 * TABLES) as pool:
        for table in tables:
            player = table.players[0]
            _await_first_update(
                streams.enter_context(_open_stream(server, player, player.stream_path()))
            )
        start = time.perf_counter()
        errors = sum(pool.map(blows, tables * 3, victims * 3))
        rate = 3 * TABLES * BLOWS / (time.perf_counter() - start)
    lost = sum(
        table.state.get(Operator, was.id).hp - (was.hp - 3 * BLOWS)
        for table, was in zip(tables, victims, strict=True)
    )
    report(
        f"{TABLES} tables at once",
        f"{errors} errors, {lost} lost updates; {rate:.0f} commands a second",
    )


@transaction.atomic
def _downtimes_that_end_now(table: Table, count: int) -> list[Game]:
    """Copies of one campaign that is in Downtime."""
    model = membership.found("Asleep", table.users[0])
    entry = execute(model.pk, Seat(Role.CONTROL, model.owner_id), StartDowntime(seconds=10**6))
    model.refresh_from_db()
    timer = TimerRow.objects.get(game=model.pk)
    due = timezone.now() - timedelta(seconds=1)
    fields = Entry.objects.filter(pk=entry.pk).values()[0]
    copies = Game.objects.bulk_create(Game(entries=1, revision=1) for _ in range(count))
    entries = Entry.objects.bulk_create(
        Entry(**fields | {"id": None, "game_id": copy.pk}) for copy in copies
    )
    campaigns = []
    timers = []
    for game, began in zip(copies, entries, strict=True):
        id_ = str(uuid4())
        calendar, data = rewritten(
            [model.calendar, timer.data], partial(_renamed, str(timer.pk), id_)
        )
        campaigns.append(Campaign(game=game, name=model.name, owner=model.owner, calendar=calendar))
        timers.append(
            TimerRow(id=id_, game=game, began=began, due=due, data=data | {"due": due.isoformat()})
        )
    Campaign.objects.bulk_create(campaigns)
    TimerRow.objects.bulk_create(timers)
    return copies


def _renamed(old: str, new: str, text: str) -> str:
    return new if text == old else text


def many_timers(server: Server) -> None:
    table = Table(server)
    seconds = []
    posts = []
    post = partial(table.players[0].submit, "posts/", text="Still here")
    calm = statistics.median(milliseconds(post) for _ in range(20))
    for count in (1_000, 10_000):
        _downtimes_that_end_now(table, count)
        start = time.perf_counter()
        while TimerRow.objects.filter(due__lte=timezone.now()).exists():
            posts.append(milliseconds(lambda: post().raise_for_status()))
            time.sleep(0.25)
        seconds.append(time.perf_counter() - start)
    fired = (
        Entry.objects.filter(command="complete_downtime").values("game").annotate(times=Count("pk"))
    )
    report(
        "10,000 timers due together",
        f"{seconds[1]:.0f} s, {seconds[1] / seconds[0]:.1f} x the time for 1,000; "
        f"{fired.filter(times=1).count():,} of the 11,000 fired once; a post meanwhile takes "
        f"{p95(posts):.0f} ms at p95, against a median of {calm:.0f} ms before",
    )
