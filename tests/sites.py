"""Real servers for tests: `manage.py up` in a process of its own, on loopback."""

import atexit
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

from tests.forking import Forked

MANAGE = Path(__file__).parent.parent / "manage.py"
PATIENCE = 60
NO_TLS = {"verify": False}
"""These sites are plain HTTP, and httpx would load every root certificate for each request."""


def eventually(probe, explain=lambda: "Gave up waiting"):
    """The first true value of `probe`. The limit is for a hang, and measures nothing."""
    deadline = time.monotonic() + PATIENCE
    while not (value := probe()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)
    return value


@cache
def _prepared_data():
    """A data folder with a migrated database and collected static files."""
    folder = Path(tempfile.mkdtemp(prefix="chrome-table-tests-"))
    atexit.register(shutil.rmtree, folder)
    program = """
from django.core.management import call_command
from chrome_site import static_files
call_command("migrate")
static_files.serve_collected()
"""
    result = Site(folder, sqlite=True).manage("shell", "--no-imports", "-c", program)
    assert result.returncode == 0, result.stderr
    return folder / "data"


def _on_the_database_server(sql):
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
        connection.execute(sql)


@cache
def _prepared_database():
    """The name of a migrated PostgreSQL database, to be copied."""
    site = Site(_prepared_data().parent).from_scratch().__enter__()
    atexit.register(site.__exit__)
    result = site.manage("migrate")
    assert result.returncode == 0, result.stderr
    return site.name


class Site:
    """Uses a database of its own on the server of DATABASE_URL if that is set, else SQLite.

    To save time its processes are forked, and it starts with its tables and static files made.
    `from_scratch()` turns both off.
    """

    def __init__(self, folder, *, sqlite=False):
        self.folder = folder
        self.name = f"site_{uuid.uuid4().hex}"
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "tests.site_settings",
            "CHROME_TABLE_DATA_DIR": str(folder / "data"),
            "CHROME_TABLE_REDIS_PREFIX": self.name,
        }
        self.program = None
        self.port = 0
        self.process = None
        self._has_an_empty_database = False
        if sqlite:
            self.env.pop("DATABASE_URL", None)
        self._postgresql = self.env.get("DATABASE_URL", "").startswith("postgres")

    def from_scratch(self):
        """As a host runs it: a new interpreter each time, and the settings unchanged."""
        self.program = [sys.executable, MANAGE]
        self.env["DJANGO_SETTINGS_MODULE"] = "chrome_site.settings"
        return self

    def _launch(self, arguments, stdout, stderr):
        options = {"env": self.env, "cwd": self.folder, "stdout": stdout, "stderr": stderr}
        if self.program is None and arguments[0] in ("up", "demo", "migrate"):
            self._copy_prepared_data()
        self._has_an_empty_database = False
        if self.program is None:
            return Forked(arguments, **options)
        return subprocess.Popen(
            [*self.program, *arguments],
            # A test run in the background inherits an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
            **options,
        )

    def _copy_prepared_data(self):
        data = Path(self.env["CHROME_TABLE_DATA_DIR"])
        if not (data / "static").exists():
            shutil.copytree(_prepared_data() / "static", data / "static")
        if "DATABASE_URL" not in self.env and not (data / "chrome-table.sqlite3").exists():
            for file in _prepared_data().glob("chrome-table.sqlite3*"):
                shutil.copy(file, data)
        if self._has_an_empty_database:
            _on_the_database_server(f"DROP DATABASE {self.name}")
            _on_the_database_server(f"CREATE DATABASE {self.name} TEMPLATE {_prepared_database()}")

    def __enter__(self):
        if self._postgresql:
            _on_the_database_server(f"CREATE DATABASE {self.name}")
            self._has_an_empty_database = True
            url = urlsplit(os.environ["DATABASE_URL"])
            self.env["DATABASE_URL"] = url._replace(path=f"/{self.name}").geturl()
        return self

    def __exit__(self, *exception):
        self.kill()
        if self._postgresql:
            _on_the_database_server(f"DROP DATABASE {self.name} WITH (FORCE)")

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def console(self):
        return (self.folder / "console.txt").read_text()

    def start(self, *flags):
        """With flags it may be waiting for Celery, and so is not expected to be healthy yet."""
        with (self.folder / "console.txt").open("w") as console:
            self.process = self._launch(["up", "--port", str(self.port), *flags], console, console)

        def greeting():
            assert self.process.poll() is None, self.console
            return re.search(r"is at http://127\.0\.0\.1:(\d+)/", self.console)

        self.port = int(eventually(greeting)[1])
        eventually(lambda: flags or self.is_healthy(), lambda: f"Never healthy:\n{self.console}")

    def is_healthy(self):
        return httpx.get(f"{self.url}/healthz", timeout=PATIENCE, **NO_TLS).is_success

    def stop(self):
        """Ctrl-C. Returns the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def manage(self, *args):
        arguments = list(map(str, args))
        with tempfile.NamedTemporaryFile("w+") as out, tempfile.NamedTemporaryFile("w+") as err:
            status = self._launch(arguments, out, err).wait()
            printed = [Path(file.name).read_text() for file in (out, err)]
        return subprocess.CompletedProcess(arguments, status, *printed)

    def demo(self, *flags):
        result = self.manage("demo", "--json", *flags)
        assert result.returncode == 0, result.stderr
        return Demo(self, json.loads(result.stdout))


class SharedSite(Site):
    """It hands out many demos, so one process stays up to make them."""

    def __enter__(self):
        self._maker = None
        return super().__enter__()

    def __exit__(self, *exception):
        if self._maker:
            self._maker.communicate()
        super().__exit__(*exception)

    def demo(self, *flags):
        program = """
import sys
from django.core.management import call_command
for line in sys.stdin:
    call_command("demo", "--json", *line.split())
    sys.stdout.flush()
"""
        self._maker = self._maker or subprocess.Popen(
            [sys.executable, MANAGE, "shell", "--no-imports", "-c", program],
            env=self.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        print(*flags, file=self._maker.stdin, flush=True)
        return Demo(self, json.loads(self._maker.stdout.readline()))


class Demo:
    def __init__(self, site, printed):
        self.site, self.printed, self.campaign = site, printed, printed["campaign"]
        self.path = f"/campaigns/{printed['campaign']}"
        self.control = Login(self, printed["control"])
        self.players = [Login(self, each) for each in printed["players"]]
        self.kit, self.mox = self.players[:2]

    @property
    def url(self):
        return f"{self.site.url}{self.path}/"

    def through(self, site):
        """The same campaign and people, by way of another server."""
        return Demo(site, self.printed)


class Login:
    def __init__(self, demo, printed):
        self.demo = demo
        self.username, self.password = printed["username"], printed["password"]
        self.operator, self.token = printed.get("operator"), printed["token"]
        self._headers = {"Authorization": f"Bearer {printed['token']}"}

    def api(self, method, path="", **options):
        url = f"{self.demo.site.url}/api/v1{self.demo.path}{path}"
        response = httpx.request(
            method, url, headers=self._headers, timeout=PATIENCE, **NO_TLS, **options
        )
        assert response.status_code == 200, response.text
        return response.json()

    def send(self, key, tag, **fields):
        """Unlike `do`, it can be sent again."""
        url = f"{self.demo.site.url}/api/v1{self.demo.path}/commands"
        headers = self._headers | {"Idempotency-Key": key}
        return httpx.post(
            url, json={"type": tag, **fields}, headers=headers, timeout=PATIENCE, **NO_TLS
        )

    def do(self, tag, **fields):
        return self.api("POST", "/commands", json={"type": tag, **fields})["entry"]

    def table(self):
        return self.api("GET")

    def log(self):
        entries, page = [], {"more": True}
        while page["more"]:
            page = self.api("GET", f"/log?after={entries[-1]['number'] if entries else 0}")
            entries += page["entries"]
        return entries

    def sheet(self):
        return next(each for each in self.table()["operators"] if each["id"] == self.operator)

    @contextmanager
    def session(self):
        """An HTTP client that is signed in, from an address of its own as far as rate limits go."""
        address = "10." + ".".join(map(str, os.urandom(3)))
        with httpx.Client(base_url=self.demo.site.url, timeout=PATIENCE, **NO_TLS) as client:
            client.get("/accounts/login/")
            signed_in = client.post(
                "/accounts/login/",
                data={"login": self.username, "password": self.password},
                headers={"X-CSRFToken": client.cookies["csrftoken"], "X-Forwarded-For": address},
            )
            assert signed_in.status_code == 302
            client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
            yield client
