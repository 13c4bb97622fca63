from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.engine import timers
from campaigns.engine.models import Roll
from operators.models import DistortionRecord, OperatorRow
from rulebook.refusal import NotYours, Refusal
from rulebook.state import Timer


def test_undoing_a_critical_hit_and_the_turn_brings_everything_back(clock, cast):
    cast.control.do("adjust", operator=cast.mox.operator, set={"dr": 3})
    cast.fight()
    before = cast.state
    attack = {"attacker": cast.kit.operator, "target": cast.mox.operator, "weapon": "light_pistol"}
    cast.control.do("attack", **attack, faces=[9, 7, 7, 4, 4, 2, 6])
    cast.kit.do("end_turn", combatant=cast.kit.operator)
    cast.control.do("undo")
    cast.control.do("undo")
    assert cast.state == before
    assert [(each["command"], each["undone"]) for each in cast.kit.log()[-4:]] == [
        *[("attack", True), ("end_turn", True), ("undo", False), ("undo", False)]
    ]


def test_rolls_stay_marked_void(cast):
    cast.kit.do("check", operator=cast.kit.operator, score="speed")
    cast.control.do("undo")
    assert [note.kind for note in Roll.objects.get().notes.all()] == ["void"]


def test_an_undone_distortion_is_annulled_never_erased(cast):
    cast.control.do("distort", operator=cast.kit.operator, faces=[5])
    cast.control.do("undo")
    assert cast.figure("Kit").record == ()
    assert [line.kind for line in DistortionRecord.objects.all()] == ["gained", "undone"]
    assert "<s>◆ Dissonance</s>" in cast.mox.get("sheet", cast.kit.operator).text


def test_posts_and_sheet_text_are_untouched(cast):
    cast.control.do("damage", operator=cast.kit.operator, amount=3)
    cast.kit.do("post", text="Ow.", speaker=cast.kit.operator)
    OperatorRow.objects.filter(pk=cast.kit.operator).update(handle="Kit Two", notes="Limping")
    cast.control.do("undo")
    assert (cast.figure("Kit Two").hp, cast.kit.log()[-2]["undone"]) == (20, False)
    assert cast.kit.table()["operators"][0]["handle"] == "Kit Two"


def test_an_earlier_command_can_go_if_nothing_later_touched_the_same_operator(cast):
    first = cast.control.do("damage", operator=cast.kit.operator, amount=3)
    cast.control.do("damage", operator=cast.mox.operator, amount=4)
    cast.control.do("undo", entry=first.number)
    assert (cast.figure("Kit").hp, cast.figure("Mox").hp) == (20, 16)


def test_it_is_refused_if_something_did_and_names_that(cast):
    first = cast.control.do("damage", operator=cast.kit.operator, amount=3)
    later = cast.control.do("check", operator=cast.kit.operator, score="speed", faces=[10])
    with pytest.raises(Refusal, match=f"First undo #{later.number}, Kit: Speed Check"):
        cast.control.do("undo", entry=first.number)


def test_it_is_refused_if_it_would_leave_something_dangling(cast):
    opened = cast.control.do("start_scene", name="Roof")
    cast.control.do("add_npc", name="Sniper", scene=str(opened.scene))
    with pytest.raises(Refusal, match=r"depends on it\. First undo #5, Enter Sniper"):
        cast.control.do("undo", entry=opened.number)


def test_a_timer_that_fired_at_once_is_undone_with_its_command(cast):
    cast.control.do("apply_panic", operator=cast.kit.operator, row=11)
    before = cast.state
    cast.control.do("end_mission")
    timers.sweep()
    cast.control.do("undo")
    timers.sweep()
    assert cast.state == before


def test_a_restored_deadline_gets_back_the_time_it_had_left(cast, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    cast.control.do("end_mission")
    cast.control.do("start_downtime", seconds=3600)
    time_machine.shift(timedelta(minutes=20))
    cast.control.do("cut_downtime")
    time_machine.shift(timedelta(days=2))
    cast.control.do("undo")
    assert cast.state.all(Timer)[0].due == timezone.now() + timedelta(minutes=40)


def test_what_ran_out_by_the_clock_is_not_undone(cast, time_machine):
    cast.control.do("end_mission")
    cast.control.do("start_downtime", seconds=5)
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    with pytest.raises(Refusal, match="its time ran out"):
        cast.control.do("undo")


def test_only_control_undoes(cast):
    with pytest.raises(NotYours):
        cast.kit.do("undo")


def test_a_command_is_undone_once(cast):
    entry = cast.control.do("new_day")
    cast.control.do("undo", entry=entry.number)
    with pytest.raises(Refusal, match="has been undone"):
        cast.control.do("undo", entry=entry.number)
