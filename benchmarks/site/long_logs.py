"""What the length of a campaign's log costs."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryFile

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from archive import packing
from benchmarks.site.rig import Browser, Server, Table, medians, report
from campaigns.engine import games
from campaigns.engine.models import Entry
from campaigns.models import Campaign
from posts import index
from posts.models import PostRow

BATCH = 2_000
REQUESTS = {
    "Table page": ("get", ""),
    "Posting": ("post", "posts/"),
    "Unread counts": ("get", "threads/"),
}


def with_a_log_of(server: Server, length: int) -> Table:
    """Posts in one Scene, of which the reader has read all but the last 20."""
    table = Table(server)
    post = table.do("post", text="The rain keeps on, and *nobody* comes to the door. " * 4)
    fields = Entry.objects.filter(pk=post.pk).values()[0] | {"id": None}
    for first in range(post.number + 1, length + 1, BATCH):
        with games.revising(table.id) as game:
            numbers = range(first, min(first + BATCH, length + 1))
            entries = Entry.objects.bulk_create(Entry(**fields | {"number": n}) for n in numbers)
            PostRow.objects.bulk_create(row for each in entries for row in index.rows_for(each))
            game.entries = numbers[-1]
    table.players[0].submit("posts/read/", number=length - 20).raise_for_status()
    return table


def _request(browser: Browser, method: str, route: str) -> Callable[[], object]:
    if method == "get":
        return partial(browser.get, browser.path + route)
    return lambda: browser.submit(route, text="Hello").raise_for_status()


def _queries(table: Table, method: str, route: str) -> int:
    client = Client(headers={"Host": "127.0.0.1"})
    client.force_login(table.users[1])
    send = partial(getattr(client, method), table.control.path + route, {"text": "Hello"})
    send()
    with CaptureQueriesContext(connection) as queries:
        send()
        return len(queries)


def _export_peak(table: Table) -> int:
    with TemporaryFile() as file:
        tracemalloc.start()
        packing.write(Campaign.objects.get(pk=table.id), file)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peak


def long_logs(server: Server) -> None:
    tables = short, long = [with_a_log_of(server, length) for length in (100, 100_000)]
    for name, request in REQUESTS.items():
        few, many = medians(*(_request(each.players[0], *request) for each in tables))
        queries = f"{_queries(long, *request)} queries against {_queries(short, *request)}"
        report(
            f"{name} at 100,000 entries",
            f"{many:.1f} ms, {many / few:.2f} x that at 100; {queries}",
        )
    few, many = _export_peak(with_a_log_of(server, 10_000)), _export_peak(long)
    report(
        "Export of 100,000 entries", f"{many / 2**20:.1f} MiB, {many / few:.2f} x that for 10,000"
    )
