"""Scaled mode as real processes, with a Redis of its own."""

import copy
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from redis import Redis, RedisError

from tests.sites import MANAGE, eventually

needs_postgresql = pytest.mark.skipif(
    not os.environ.get("DATABASE_URL", "").startswith("postgres"),
    reason="needs DATABASE_URL and redis-server; .ci/run has both",
)


class Cluster:
    """With `embedded`, each web process runs its own workers and beat."""

    def __init__(self, site, *, embedded=False):
        self._flags = () if embedded else ("--web-only",)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._redis_port = probe.getsockname()[1]
        site.from_scratch()
        site.env["REDIS_URL"] = f"redis://127.0.0.1:{self._redis_port}/0"
        self.redis = Redis.from_url(site.env["REDIS_URL"])
        self.site, self.webs, self._processes = site, [site, copy.copy(site)], []
        self.webs[1].folder = site.folder / "second"
        self.webs[1].folder.mkdir()

    def __enter__(self):
        try:
            self.start_redis()
            with ThreadPoolExecutor() as pool:  # Together, on an empty database, as Compose does.
                list(pool.map(lambda web: web.start(*self._flags), self.webs))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        for each in (*self.webs, *self._processes):
            each.kill()
        for each in self._processes:
            each.wait()

    def _spawn(self, name, *command, cwd):
        with (self.site.folder / f"{name}-{len(self._processes)}.txt").open("w") as console:
            process = subprocess.Popen(
                command, env=self.site.env, cwd=cwd, stdout=console, stderr=console
            )
        self._processes.append(process)
        return process

    def consoles(self, name):
        return [each.read_text() for each in self.site.folder.glob(f"{name}-*.txt")]

    def celery(self, role, queues="celery,outbox"):
        options = ["--pool", "solo", "--queues", queues] if role == "worker" else []
        command = [
            sys.executable,
            "-m",
            "celery",
            "-A",
            "chrome_site",
            role,
            "-l",
            "INFO",
            *options,
        ]
        return self._spawn(role, *command, cwd=MANAGE.parent)

    def start_redis(self):
        options = ["--bind", "127.0.0.1", "--port", str(self._redis_port), "--save", ""]
        self._redis = self._spawn("redis", "redis-server", *options, cwd=self.site.folder)

        def answers():
            with suppress(RedisError):
                return self.redis.ping()

        eventually(answers)

    def stop_redis(self):
        self._redis.kill()
        self._redis.wait()
