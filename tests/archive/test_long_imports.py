"""A long import on a real server."""

import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.archive.files import long_archive, zipped
from tests.sites import eventually

IMPORT = "/campaigns/import/"
POSTS = 5_000
COUNT_ROWS = """
from django.apps import apps
names = ("engine.Game", "engine.Entry", "engine.Roll", "posts.PostRow", "accounts.User")
print([apps.get_model(name).objects.count() for name in names])
"""
SWEEP_LATER = """
import queue, time, time_machine
from celery.signals import task_postrun
from chrome_site import celery

ran = queue.Queue()
task_postrun.connect(lambda task, **_: ran.put(task.name), weak=False)
with time_machine.travel(time.time() + 11 * 60):
    celery.start_in_threads()
    celery.app.send_task(celery.app.conf.beat_schedule["sweep_imports"]["task"])
    while ran.get(timeout=60) != "chrome_table.sweep_imports":
        pass
"""
needs_pgrep = pytest.mark.skipif(not shutil.which("pgrep"), reason="needs pgrep")


@pytest.fixture
def demo(site):
    site.start()
    return site.demo("--plain")


def shell(site, program):
    result = site.manage("shell", "--no-imports", "-c", program)
    assert result.returncode == 0, result.stderr
    return result.stdout


@contextmanager
def importing(session, files):
    with ThreadPoolExecutor() as threads:
        yield threads.submit(session.post, IMPORT, files={"archive": zipped(files)}, timeout=None)


def percent(session):
    return session.get(f"{IMPORT}progress/").json()["percent"]


def importer_of(site):
    """The id of the one process that this test's server has started."""
    return int(subprocess.check_output(["pgrep", "-P", str(site.process.pid)]))


def test_play_goes_on_during_an_import_even_for_its_sender(demo):
    files = long_archive(demo.control, POSTS)
    with demo.control.session() as session, importing(session, files) as reply:
        eventually(lambda: percent(session))
        for _ in range(3):
            session.post(f"{demo.path}/posts/", data={"text": "Still here"})
        assert percent(session), "The posts waited for the import to end"
        said = [entry["events"][0].get("text") for entry in demo.control.log()[-3:]]
        assert said == ["Still here"] * 3
        people = reply.result().headers["Location"]
        assert (reply.result().status_code, people.endswith("/people/")) == (302, True)
        assert "The rain keeps on" in session.get(people.removesuffix("people/")).text


def test_a_refusal_comes_back_from_the_other_process(demo, site):
    files = long_archive(demo.control, 300)
    before = shell(site, COUNT_ROWS)
    files["log.jsonl"] += '\n{"é": 1}'.encode()
    with demo.control.session() as session:
        reply = session.post(IMPORT, files={"archive": zipped(files)})
    assert (reply.status_code, "Nothing was imported. In log.jsonl" in reply.text) == (422, True)
    assert shell(site, COUNT_ROWS) == before


@needs_pgrep
def test_an_import_whose_process_dies_is_refused_and_taken_away(demo, site):
    files = long_archive(demo.control, POSTS)
    before = shell(site, COUNT_ROWS)
    with demo.control.session() as session, importing(session, files) as reply:
        eventually(lambda: percent(session))
        os.kill(importer_of(site), signal.SIGKILL)
        assert "Nothing was imported. The import was cut off" in reply.result().text
    assert shell(site, COUNT_ROWS) == before


@needs_pgrep
def test_what_is_left_when_the_server_dies_too_is_swept(demo, site):
    files = long_archive(demo.control, POSTS)
    before = shell(site, COUNT_ROWS)
    with demo.control.session() as session, importing(session, files):
        eventually(lambda: percent(session))
        importer = importer_of(site)
        site.kill()
        os.kill(importer, signal.SIGKILL)
    assert shell(site, COUNT_ROWS) != before
    shell(site, SWEEP_LATER)
    assert shell(site, COUNT_ROWS) == before
