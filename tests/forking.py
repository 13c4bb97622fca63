"""Running `manage.py` in a process of its own, forked from one that has imported the libraries.

A new interpreter spends two seconds on imports, and the tests start hundreds. Nothing that reads
the settings is imported beforehand, so each process is still configured by its own environment.
"""

import gc
import multiprocessing
import os
import signal
import sys

from chrome_site import cli

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(
    [
        __name__,
        "bs4",
        "celery.apps.worker",
        "celery.beat",
        "django.contrib.admin",
        "django.core.management.commands.migrate",
        "django.test",
        "django_stubs_ext",
        "PIL.Image",
        "redis",
        "rulebook.catalog",
        "rulebook.odds.forecasts",
        "uvicorn",
    ]
)


def _manage(arguments, env, cwd, stdout, stderr):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    for stream, path in ((sys.stdout, stdout), (sys.stderr, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), stream.fileno())
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.argv = ["manage.py", *arguments]
    gc.freeze()
    gc.set_threshold(20_000)
    cli.main()


class Forked:
    """As much of `subprocess.Popen` as the tests use. Its output goes to named files."""

    def __init__(self, arguments, *, env, cwd, stdout, stderr):
        given = (arguments, env, cwd, stdout.name, stderr.name)
        self._process = _context.Process(target=_manage, args=given, daemon=True)
        self._process.start()
        self.pid = self._process.pid
        self.kill = self._process.kill

    def send_signal(self, number):
        os.kill(self.pid, number)

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self._process.exitcode
