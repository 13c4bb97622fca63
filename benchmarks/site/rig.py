"""A real server on loopback, tables to play at, and clients that behave as the pages do."""

import re
import secrets
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import httpx
from django.conf import settings
from django.test import Client

from accounts.models import User
from campaigns.engine import games
from campaigns.engine.commands import execute
from campaigns.engine.models import Entry, Game
from campaigns.engine.tasks import await_first_sweep
from play import demo
from rulebook.parsing import parse_command
from rulebook.seat import Role, Seat
from rulebook.state import State

_CELERY = ("-m", "celery", "-A", "chrome_site")
_CSRF = "a" * 32
_TLS = httpx.create_ssl_context()  # Never used, but slow to make for each client.


@dataclass(frozen=True)
class Server:
    port: int
    stream_port: int
    pid: int
    """Of the process that serves streams. In scaled mode another takes the requests."""

    def vitals(self) -> tuple[int, int, int]:
        """KiB of memory, threads, and open handles on the database. It reads Linux's /proc."""
        process = settings.BASE_DIR.joinpath(f"/proc/{self.pid}")
        status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
        handles = sum(
            handle.resolve().suffix == ".sqlite3" for handle in (process / "fd").iterdir()
        )
        return int(status["VmRSS"].split()[0]), int(status["Threads"]), handles


@contextmanager
def serving() -> Iterator[Server]:
    with ExitStack() as running:

        def start(*arguments: str, stdout: int = subprocess.DEVNULL) -> subprocess.Popen[str]:
            command = [sys.executable, *arguments]
            process = subprocess.Popen(command, cwd=settings.BASE_DIR, stdout=stdout, text=True)
            running.enter_context(process)
            running.callback(process.kill)
            return process

        def web(*flags: str) -> tuple[int, int]:
            process = start("manage.py", "up", "--port", "0", *flags, stdout=subprocess.PIPE)
            found = process.stdout and re.search(r":(\d+)/", process.stdout.readline())
            assert found, "The server did not start"
            return int(found[1]), process.pid

        if settings.REDIS_URL:
            port, _ = web("--web-only")
            streams = web("--web-only")
            start(*_CELERY, "worker", "--pool", "solo", "--queues", "celery,outbox")
            start(*_CELERY, "worker", "--pool", "solo", "--queues", "forecasts")
            start(*_CELERY, "beat")
            assert await_first_sweep(), "The worker did not start"
        else:
            port, _ = streams = web()
        yield Server(port, *streams)


class Browser(httpx.Client):
    def __init__(self, server: Server, user: User, path: str) -> None:
        login = Client()
        login.force_login(user)
        self.session = login.cookies["sessionid"].value
        self.path = path
        super().__init__(
            base_url=f"http://127.0.0.1:{server.port}",
            headers={
                "Cookie": f"sessionid={self.session}; csrftoken={_CSRF}",
                "X-CSRFToken": _CSRF,
            },
            timeout=120,
            trust_env=False,
            verify=_TLS,
        )

    def submit(self, route: str, **fields: object) -> httpx.Response:
        headers = {"HX-Request": "true", "Idempotency-Key": secrets.token_hex(8)}
        return self.post(self.path + route, data=fields, headers=headers)

    def floor(self) -> None:
        self.post("/floor/").raise_for_status()

    def stream_path(self, page: str = "") -> str:
        panels = re.findall(r'data-panel="([^"]+)"', self.get(self.path + page).text)
        return f"{self.path}stream?{urlencode({'panel': panels, 'log': 'story'}, doseq=True)}"


class Table:
    """Control and four players, in a Mission."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.users = [User.objects.create_user(secrets.token_hex(6)) for _ in range(5)]
        self.id = demo.plain(self.users[0], self.users[1:]).pk
        self.control, *self.players = (
            Browser(server, user, f"/campaigns/{self.id}/") for user in self.users
        )

    def do(self, tag: str, **fields: Any) -> Entry:
        command = parse_command({"type": tag, **fields})
        return execute(self.id, Seat(Role.CONTROL, self.users[0].pk), command)

    @property
    def state(self) -> State:
        return games.state_of(Game.objects.get(pk=self.id))


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def medians(*works: Callable[[], object], rounds: int = 60) -> list[float]:
    """They take turns, so that a busy moment weighs on each alike."""
    times = [[milliseconds(work) for work in works] for _ in range(rounds + 3)][3:]
    return [statistics.median(series) for series in zip(*times, strict=True)]


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def report(work: str, result: str) -> None:
    print(f"| {work} | {result} |", flush=True)
