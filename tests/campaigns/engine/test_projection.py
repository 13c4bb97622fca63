import pytest

from campaigns.engine.projection.log import PAGE
from operators.models import OperatorRow

SECRET = "Pangolin"


def who_sees_each(cast, *secrets):
    names = ("control", "kit", "mox", "spectator")
    seen = {name: getattr(cast, name).everything() for name in names}
    return {secret: {name for name in names if secret in seen[name]} for secret in secrets}


def who_sees(cast, secret):
    return who_sees_each(cast, secret)[secret]


@pytest.mark.parametrize("secret", ["Enemy Within", "enemy_within"])
@pytest.mark.long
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


def test_an_npcs_bonuses_are_not_on_its_rolls_until_control_shows_them(cast):
    guard = cast.fight(body=9, skills={"athletics": 3}, hp=900)
    attack = {"attacker": cast.kit.operator, "target": guard, "weapon": "smg"}
    cast.control.do("attack", **attack, faces=[1, 2, 3, 4])
    assert who_sees(cast, "+3 Athletics") == who_sees(cast, "+2 Body") == {"control"}
    mine, theirs = (one.log()[-1]["events"][0] for one in (cast.control, cast.kit))
    assert (theirs["line"], theirs["roll_number"]) == (mine["line"], mine["roll_number"])
    assert "secret</span>" not in cast.kit.get("rolls").text
    cast.control.do("show_npc", npc=guard)
    cast.control.do("attack", **attack, faces=[1, 2, 3, 4], override=True)
    assert who_sees(cast, "+3 Athletics") == {"control", "kit", "mox", "spectator"}


@pytest.mark.long
def test_a_hidden_npc_plays_a_round_and_appears_nowhere(cast):
    kit, mox, control = cast.kit.operator, cast.mox.operator, cast.control
    control.do("start_encounter", map=["." * 30] * 30, places={kit: "Z20", mox: "A1"}, faces=[9, 3])
    sniper = {"name": "Roof Sniper", "hp": 987, "body": 10, "weapons": ["smg"], "hidden": True}
    control.do("add_npc", **sniper, square="AC27", faces=[4])
    sniper = cast.figure("Roof Sniper").id
    control.do("adjust_combatant", combatant=kit, initiative=88)
    control.do("adjust_combatant", combatant=sniper, initiative=77)
    control.do("attack", attacker=kit, weapon="frag", square="AC26", faces=[10, 9, 1, 2])
    cast.kit.do("end_turn", combatant=kit)
    assert cast.kit.table()["encounters"][0]["active"] is None
    refused = cast.mox.send("take_cover", combatant=mox)
    assert refused.json()["detail"] == "It is Control’s turn, not Mox’s."
    assert cast.kit.send("attack", attacker=kit, target=sniper, weapon="smg").json()["detail"] == (
        "There is no such target in sight."
    )
    secrets = ("Roof Sniper", sniper, "AC27", ">77<", ": 77", "/987", ": 987")
    assert who_sees_each(cast, *secrets) == {secret: {"control"} for secret in secrets}
    control.do("attack", attacker=sniper, target=kit, weapon="smg", faces=[7, 5, 6, 4, 1, 1, 1])
    assert cast.kit.log()[-1]["speaker"] == "Someone unseen"
    assert cast.kit.table()["operators"][0]["hp"] == 17
    control.do("undo")
    control.do("post", speaker=sniper, text="Smile.")
    control.do("play_stance", combatant=sniper)
    control.do("end_turn", combatant=mox)
    control.do("end_encounter")
    assert who_sees(cast, "Roof Sniper") == who_sees(cast, sniper) == {"control"}
    control.do("hide_npc", npc=sniper, hidden=False)
    assert "kit" in who_sees(cast, "Roof Sniper")


def test_an_npcs_orders_are_for_control_and_an_operators_for_their_player_too(cast):
    cast.control.do(
        "add_npc", name="Guard", items=[{"kind": "weapon", "name": SECRET, "damage": "1d6"}]
    )
    cast.control.do("start_encounter", pace="orders")
    guard, attack = cast.figure("Guard").id, {"type": "attack", "target": cast.kit.operator}
    cast.control.do("submit_orders", combatant=guard, actions=[attack | {"weapon": SECRET}])
    cast.kit.do("submit_orders", combatant=cast.kit.operator, actions=[], says="Axolotl")
    assert (who_sees(cast, SECRET), who_sees(cast, "Axolotl")) == ({"control"}, {"control", "kit"})
    handed_in = [
        each["handle"]
        for each in cast.mox.table()["encounters"][0]["combatants"]
        if each["handed_in"]
    ]
    assert handed_in == ["Kit"]


def test_preparations_and_heat_are_for_control(cast):
    cast.control.do("prepare_encounter", name=SECRET)
    cast.control.do("save_template", name=SECRET)
    cast.control.do("change_heat", amount=71, reason=SECRET)
    assert who_sees(cast, SECRET) == who_sees(cast, '"heat": 71') == {"control"}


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
