from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.engine import timers
from campaigns.engine.models import Entry
from rulebook.calendar.downtime import CompleteDowntime
from tests.campaigns.engine.test_commands import together


def start_downtime(cast):
    cast.control.do("damage", operator=cast.kit.operator, amount=5)
    cast.control.do("end_mission")
    cast.control.do("start_downtime", seconds=3600)


@pytest.fixture
def an_hour_passes(time_machine):
    return lambda: time_machine.move_to(timezone.now() + timedelta(hours=1))


def test_pages_say_clearing_until_the_sweep_has_run(cast):
    cast.control.do("apply_panic", operator=cast.kit.operator, row=11)
    cast.control.do("end_mission")
    assert "Clearing its effects" in cast.kit.get("table").text
    assert cast.figure("Kit").has("gutless")
    timers.sweep()
    assert "Clearing its effects" not in cast.kit.get("table").text
    assert not cast.figure("Kit").has("gutless")


def test_a_timer_fires_when_due_and_once(cast, an_hour_passes):
    start_downtime(cast)
    timers.sweep()
    assert cast.figure("Kit").hp == 15
    an_hour_passes()
    timers.sweep()
    timers.sweep()
    assert (cast.figure("Kit").hp, Entry.objects.filter(command="complete_downtime").count()) == (
        20,
        1,
    )


def test_several_workers_fire_a_timer_once(committed_cast, an_hour_passes):
    start_downtime(committed_cast)
    an_hour_passes()
    together(*[timers.sweep] * 4)
    assert Entry.objects.filter(command="complete_downtime").count() == 1


def test_a_command_first_fires_what_is_overdue(cast, an_hour_passes):
    start_downtime(cast)
    an_hour_passes()
    cast.control.do("start_mission", name="Thaw")
    assert [each["command"] for each in cast.kit.log()[-2:]] == [
        "complete_downtime",
        "start_mission",
    ]


def test_a_failing_timer_is_set_aside_reported_and_can_be_retried(
    cast, an_hour_passes, monkeypatch
):
    start_downtime(cast)
    an_hour_passes()
    with monkeypatch.context() as broken:
        broken.setattr(CompleteDowntime, "apply", lambda self, table: 1 / 0)
        assert timers.sweep() is False
    cast.kit.do("post", text="Play goes on.")
    assert "It failed and was set aside" in cast.control.get("dashboard").text
    cast.control.post("retry_timer", cast.state.calendar.downtime)
    assert (cast.state.phase, cast.figure("Kit").hp) == ("between", 20)
