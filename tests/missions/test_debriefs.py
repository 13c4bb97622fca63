"""A debrief, like a fight's aftermath, is complete for its reader and tells nobody more."""

import pytest

from campaigns.models import MissionRow
from tests.markup import words_in

CRUSHING_DOUBT, HALF_LIFE = 7, 1


def debrief_for(reader):
    page = reader.get("mission", MissionRow.objects.get().pk).text
    return page.partition("<h2>Debrief</h2>")[2].partition("</section>")[0]


def tolls_for(reader, handle):
    """In the latest entry that has any."""
    for entry in reversed(reader.log()):
        if tolls := [event for event in entry["events"] if event["type"] == "toll"]:
            return [toll["line"] for toll in tolls if toll["name"] == handle]
    return []


@pytest.mark.parametrize("ending", ["end_mission", "end_encounter"])
def test_a_private_panic_is_named_to_control_and_its_player_alone(cast, ending):
    cast.fight()
    cast.control.do("apply_panic", operator=cast.kit.operator, row=CRUSHING_DOUBT)
    cast.control.do(ending)
    for reader in (cast.control, cast.kit):
        assert tolls_for(reader, "Kit")[-1].endswith("Panicked: Crushing Doubt")
    for reader in (cast.mox, cast.spectator):
        assert tolls_for(reader, "Kit")[-1].endswith("Panicked")
        assert "Crushing Doubt" not in reader.everything()
    told_once_each = 2 if ending == "end_mission" else 1
    for reader in (cast.control, cast.kit, cast.mox):
        assert len(tolls_for(reader, "Kit")) == told_once_each


def test_a_private_panic_that_was_shown_to_the_squad_is_named_to_all(cast):
    cast.control.do("apply_panic", operator=cast.kit.operator, row=CRUSHING_DOUBT)
    cast.kit.do("show_effect", operator=cast.kit.operator, effect="crushing_doubt")
    cast.control.do("end_mission")
    for reader in (cast.control, cast.mox):
        assert debrief_for(reader).count("Crushing Doubt") == 1


def test_a_panic_that_control_rolled_in_secret_is_in_controls_debrief_alone(cast):
    kit = cast.kit.operator
    cast.control.do("adjust", operator=kit, set={"conviction": 10})
    cast.control.do("check", operator=kit, score="fear_save", visibility="secret", faces=[99])
    (offer,) = cast.control.table()["prompts"]
    cast.control.do("answer", prompt=offer["id"], choice=offer["choices"][0], faces=[16])
    cast.control.do("end_mission")
    assert "Panicked: Creeping Tension" in debrief_for(cast.control)
    for reader in (cast.kit, cast.mox):
        assert "Kit" in debrief_for(reader)
        assert "Panicked" not in debrief_for(reader)


def test_the_dead_who_were_retired_are_in_the_debrief_and_the_aftermath(cast):
    cast.fight()
    cast.control.do("damage", operator=cast.mox.operator, amount=40)
    cast.control.do("retire_operator", operator=cast.mox.operator)
    cast.control.do("end_mission")
    assert tolls_for(cast.kit, "Mox") == ["Mox · Dead, and left the squad · HP 20 → -20"] * 2
    assert "Dead, and left the squad" in debrief_for(cast.control)


def test_a_retirement_that_was_undone_is_not(cast):
    cast.control.do("retire_operator", operator=cast.mox.operator)
    cast.control.do("undo")
    cast.control.do("end_mission")
    assert tolls_for(cast.kit, "Mox") == ["Mox · Healthy · as they came in"]


def test_half_life_does_not_read_as_healthy(cast):
    cast.control.do("apply_panic", operator=cast.kit.operator, row=HALF_LIFE, faces=[5])
    cast.control.do("end_mission")
    assert tolls_for(cast.mox, "Kit")[0].startswith("Kit · Unconscious, in Half-Life")
    assert words_in(cast.mox.get("sheet", cast.kit.operator), ".hero p").startswith("Unconscious")
