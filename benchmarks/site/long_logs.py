"""What the length of a campaign's log costs."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryFile

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from archive import packing
from benchmarks.site.copies import repeat
from benchmarks.site.rig import Browser, Server, Table, medians, report
from campaigns.models import Campaign
from rulebook.figures import Operator

REQUESTS = {
    "Table page": ("get", ""),
    "Posting": ("post", "posts/"),
    "Unread counts": ("get", "threads/"),
}


def with_a_log_of(server: Server, length: int) -> Table:
    """Posts in one Scene, of which the reader has read all but the last 20."""
    table = Table(server)
    post = table.do("post", text="The rain keeps on, and *nobody* comes to the door. " * 4)
    repeat(post, length - post.number)
    table.players[0].submit("posts/read/", number=length - 20).raise_for_status()
    return table


def with_hidden_entries(server: Server, hidden: int) -> Table:
    """A page of posts with rolls, then so many in a Scene that the first player does not read."""
    table = Table(server)
    repeat(table.do("post", text="The rain keeps on. [[2d6]]"), 60)
    others = [
        operator.id
        for operator in table.state.all(Operator)
        if operator.player != table.users[1].pk
    ]
    vault = table.do("start_scene", operators=others, cast_only=True).scene
    repeat(table.do("post", text="The rain is louder here. [[2d6]]", scene=str(vault)), hidden)
    return table


def _request(browser: Browser, method: str, route: str) -> Callable[[], object]:
    if method == "get":
        return partial(browser.get, browser.path + route)
    return lambda: browser.submit(route, text="Hello").raise_for_status()


def _queries(table: Table, method: str, route: str) -> int:
    client = Client(headers={"Host": "127.0.0.1"})
    client.force_login(table.users[1])
    send = partial(getattr(client, method), table.control.path + route)
    if method == "post":
        send = partial(send, {"text": "Hello"})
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


def _hidden_entries(server: Server) -> None:
    tables = [with_hidden_entries(server, hidden) for hidden in (0, 100_000)]
    routes = {
        "Table page": "",
        "Unread counts": "threads/",
        "Search": "search/?q=rain",
        "Rolls": "rolls/",
        "Rolls of one person": "rolls/?person={control}",
    }
    for name, route in routes.items():
        asked = [(table, route.format(control=table.users[0].username)) for table in tables]
        few, many = medians(*(_request(table.players[0], "get", path) for table, path in asked))
        without, beside = (_queries(table, "get", path) for table, path in asked)
        report(
            f"{name} with 100,000 hidden entries",
            f"{many:.1f} ms, {many / few:.2f} x that with none; {beside} queries against {without}",
        )


def long_logs(server: Server) -> None:
    tables = short, long = [with_a_log_of(server, length) for length in (100, 100_000)]
    for name, request in REQUESTS.items():
        few, many = medians(*(_request(table.players[0], *request) for table in tables))
        queries = f"{_queries(long, *request)} queries against {_queries(short, *request)}"
        report(
            f"{name} at 100,000 entries",
            f"{many:.1f} ms, {many / few:.2f} x that at 100; {queries}",
        )
    _hidden_entries(server)
    few = _export_peak(with_a_log_of(server, 10_000))
    many = _export_peak(long)
    report(
        "Export of 100,000 entries", f"{many / 2**20:.1f} MiB, {many / few:.2f} x that for 10,000"
    )
