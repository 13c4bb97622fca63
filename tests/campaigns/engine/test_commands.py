from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.engine import stores
from campaigns.engine.models import Entry, Roll
from rulebook.refusal import Refusal


def test_a_refusal_changes_nothing(cast):
    before, entries = cast.state, Entry.objects.count()
    with pytest.raises(Refusal, match="left over"):
        cast.control.do("check", operator=cast.kit.operator, score="speed", faces=[99, 1])
    assert (cast.state, Entry.objects.count(), Roll.objects.count()) == (before, entries, 0)


def test_a_command_that_fails_while_saving_leaves_no_trace(cast, monkeypatch):
    before, save = cast.control.table(), stores.save

    def save_then_fail(*args):
        save(*args)
        raise OSError("disk full")

    monkeypatch.setattr(stores, "save", save_then_fail)
    with pytest.raises(OSError, match="disk full"):
        cast.control.do("distort", operator=cast.kit.operator, faces=[5])
    assert (cast.control.table(), Roll.objects.count()) == (before, 0)


def test_a_repeated_key_returns_the_first_result(cast):
    first = cast.control.do("damage", key="k", operator=cast.kit.operator, amount=2)
    again = cast.control.do("damage", key="k", operator=cast.kit.operator, amount=2)
    assert (again, cast.figure("Kit").hp) == (first, 18)


def test_a_key_cannot_be_reused_for_another_command(cast):
    cast.control.do("new_day", key="k")
    with pytest.raises(Refusal, match="different command"):
        cast.control.do("end_scene", key="k")


def test_keys_are_each_persons_own(cast):
    assert cast.kit.do("post", key="k", text="Hi") != cast.mox.do("post", key="k", text="Hi")


def test_rolls_are_numbered_without_a_break(cast):
    cast.control.do("adjust", operator=cast.kit.operator, set={"conviction": 2})
    cast.control.do("panic_check", operator=cast.kit.operator, faces=[2, 5])
    cast.kit.do("skill_check", operator=cast.kit.operator, skill="tech")
    assert list(Roll.objects.order_by("pk").values_list("number", flat=True)) == [1, 2, 3]


@pytest.mark.parametrize("route", ["table", "dashboard"])
def test_a_page_takes_as_many_queries_with_a_long_log_and_a_big_squad(cast, route):
    def queries():
        cast.control.get(route)
        with CaptureQueriesContext(connection) as captured:
            cast.control.get(route)
        return len(captured)

    few = queries()
    for number in range(60):
        cast.kit.do("post", text="More") if number % 10 else cast.kit.recruit(f"Spare {number}")
    assert queries() == few


def together(*jobs):
    def run(job):
        try:
            return job()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


def test_two_people_acting_at_once_never_spend_the_same_ap(committed_cast):
    cast = committed_cast
    attack = {"attacker": cast.kit.operator, "target": cast.fight(hp=999), "weapon": "smg"}
    results = together(
        *(lambda p=p: p.do("attack", **attack) for p in [cast.kit, cast.control] * 3)
    )
    assert sum(isinstance(each, Entry) for each in results) == 1


def test_simultaneous_commands_lose_no_update(committed_cast):
    cast = committed_cast
    together(*[lambda: cast.control.do("damage", operator=cast.kit.operator, amount=1)] * 8)
    assert cast.figure("Kit").hp == 12


def test_simultaneous_retries_take_effect_once(committed_cast):
    cast = committed_cast
    together(
        *[lambda: cast.control.do("damage", key="k", operator=cast.kit.operator, amount=1)] * 6
    )
    assert cast.figure("Kit").hp == 19
