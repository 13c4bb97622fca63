import pytest

from campaigns.engine.live.updates import Watcher, updates_for
from campaigns.engine.projection.log import PAGE
from campaigns.watchers import seats_of_sessions
from operators.models import OperatorRow

SECRET = "Pangolin"


def streamed(cast, person):
    """What the stream sends a page that asks for every panel, from the start of the campaign."""
    panels = ["where", "call", "board", "squad", "voices", "calendar", "roster"]
    panels.append(f"sheet:{cast.kit.operator}")
    watcher = Watcher(person.browser.session.session_key, panels, wants_log=True, revision=0)
    return str(updates_for(cast.campaign.pk, [watcher], seats_of_sessions))


def who_sees(cast, secret):
    names = ("control", "kit", "mox", "spectator")
    people = {name: getattr(cast, name) for name in names}
    return {
        name for name, one in people.items() if secret in one.everything() + streamed(cast, one)
    }


@pytest.mark.parametrize("secret", ["Enemy Within", "enemy_within"])
def test_a_private_panic_row_stays_with_its_player_through_its_whole_life(cast, secret):
    cast.control.do("adjust", operator=cast.kit.operator, set={"conviction": 1})
    cast.control.do("panic_check", operator=cast.kit.operator, faces=[3])
    assert who_sees(cast, secret) == {"control", "kit"}
    (told,) = cast.mox.log()[-1]["events"]
    assert (told["what"], told["roll_number"]) == ("panicked", None)
    for tag, fields in [
        ("end_mission", {}),
        ("start_downtime", {"seconds": 9}),
        ("complete_downtime", {}),
        ("undo", {}),
    ]:
        cast.control.do(tag, **fields)
    assert who_sees(cast, secret) == {"control", "kit"}


def test_its_player_can_show_it(cast):
    cast.control.do("apply_panic", operator=cast.kit.operator, row=3)
    cast.kit.do("show_effect", operator=cast.kit.operator, effect="enemy_within")
    assert [each["key"] for each in cast.mox.table()["operators"][0]["effects"]] == ["enemy_within"]


def test_a_whisper_reaches_its_reader_its_writer_and_control(cast):
    cast.control.do("post", text=SECRET, whisper=[cast.mox.operator])
    cast.kit.do("post", text="Axolotl", to_control=True)
    assert who_sees(cast, SECRET) == {"control", "mox"}
    assert who_sees(cast, "Axolotl") == {"control", "kit"}


def test_an_npcs_numbers_are_for_control(cast):
    guard = cast.fight(hp=987)
    cast.control.do("damage", operator=guard, amount=300)
    assert who_sees(cast, "687/987") == who_sees(cast, '"hp": 687') == {"control"}
    assert cast.kit.table()["npcs"][0]["wound"] == "bloodied"


def test_notes_are_for_their_player_and_control(cast):
    OperatorRow.objects.filter(pk=cast.kit.operator).update(notes=SECRET)
    assert who_sees(cast, SECRET) == {"control", "kit"}


def test_a_scene_limited_to_its_cast_shows_nobody_else_its_name_npcs_or_fight(cast):
    opened = cast.control.do(
        "start_scene", name=SECRET, operators=[cast.mox.operator], cast_only=True
    )
    scene = str(opened.scene)
    cast.control.do("add_npc", name=f"{SECRET} guard", scene=scene)
    cast.control.do("start_encounter", scene=scene)
    cast.mox.do("post", text=SECRET, speaker=cast.mox.operator)
    cast.control.do("distort", operator=cast.mox.operator, cause=SECRET, faces=[5])
    cast.control.do("end_encounter", scene=scene)
    cast.control.do("undo")
    cast.control.do("post", text="Psst", whisper=[cast.kit.operator], scene=scene)
    assert who_sees(cast, SECRET) == {"control", "mox"}
    cast.control.do("end_mission")
    assert who_sees(cast, SECRET) == {"control", "mox"}


def test_a_prompt_shows_only_to_those_who_can_answer_it(cast):
    cast.control.do("distort", operator=cast.kit.operator, faces=[1])
    cast.control.do("damage", operator=cast.kit.operator, amount=6)
    kinds = [
        [each["kind"] for each in one.table()["prompts"]]
        for one in (cast.control, cast.kit, cast.mox)
    ]
    assert kinds == [["insight", "panic_trigger"], ["insight"], []]


def test_a_run_of_secrets_does_not_empty_anothers_page(cast):
    cast.kit.do("post", text="Before the whispers")
    for _ in range(PAGE * 2):
        cast.control.do("post", text=SECRET, whisper=[cast.mox.operator])
    assert "Before the whispers" in cast.kit.get("table").text


def test_users_text_stays_text(cast):
    attack = '<img src=x>{{ 7|add:7 }}"'
    kit = cast.kit.recruit(attack)
    cast.kit.do("post", text=attack, speaker=kit)
    cast.control.do("add_npc", name=attack)
    cast.control.do("start_scene", name=attack, operators=[kit])
    cast.control.do("distort", operator=kit, cause=attack, faces=[6])
    pages = [cast.control.get(route) for route in ("table", "dashboard", "people")]
    pages += [cast.control.get("sheet", kit), cast.control.get("edit_sheet", kit, "speed")]
    pages += [cast.control.get("do", "attack")]
    for page in pages:
        assert "<img src=x" not in page.text
        assert "&lt;img src=x&gt;{{ 7|add:7 }}" in page.text
