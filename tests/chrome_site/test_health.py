from datetime import timedelta

import pytest

from campaigns.engine import timers
from notices.tasks import send_what_is_due

pytestmark = pytest.mark.django_db


def health(client):
    reply = client.get("/healthz")
    return reply.status_code, [name for name, alive in reply.json().items() if not alive]


def test_health_needs_both_the_timers_and_the_outbox_to_be_worked(client):
    assert health(client) == (503, ["timers", "outbox"])
    timers.sweep()
    assert health(client) == (503, ["outbox"])
    send_what_is_due()
    assert health(client) == (200, [])


@pytest.mark.parametrize("hours", [1, -1])
def test_a_round_from_another_hour_does_not_count(client, clock, time_machine, hours):
    clock()
    time_machine.shift(timedelta(hours=hours))
    assert health(client) == (503, ["timers", "outbox"])
    clock()
    assert health(client) == (200, [])
