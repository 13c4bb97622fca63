import gc
import uuid
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.db import connection
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from campaigns.engine import append_only, playing, timers
from notices.tasks import push_what_is_due, send_what_is_due
from tests.cast import Cast
from tests.sites import SharedSite, Site

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    """The garbage collector is set as `up` sets it, since rendering makes many objects."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _fresh_rate_limits(settings):
    """A cache of the test's own, without flushing a Redis that may be shared."""
    cache = settings.CACHES["default"]
    settings.CACHES = {"default": {**cache, "KEY_PREFIX": f"test-{uuid.uuid4().hex}"}}


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    """Dice that a test does not name fall the same way in every run. A real server's do not."""
    monkeypatch.setattr(playing, "chance", Random(0))


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def committed_cast(transactional_db):
    """For tests with threads. The triggers would block the flush, which then puts them back."""
    yield Cast()
    append_only.remove(connection)


@pytest.fixture
def clock(time_machine):
    """Stopped at noon UTC, Monday 7 January 2030. `clock(hours=2)` moves it, as Celery would."""
    time_machine.move_to(datetime(2030, 1, 7, 12, tzinfo=UTC), tick=False)

    def move(**span):
        time_machine.shift(timedelta(**span))
        timers.sweep()
        send_what_is_due()
        push_what_is_due()

    return move


@pytest.fixture
def site(tmp_path):
    """A site of the test's own, not yet started."""
    with Site(tmp_path) as site:
        yield site


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    with SharedSite(tmp_path_factory.mktemp("site")) as site:
        site.start()
        yield site


@pytest.fixture
def demo(shared_site):
    """A plain demo campaign on a running server."""
    return shared_site.demo("--plain")
