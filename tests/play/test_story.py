"""How entries are told: speech, narration, one line for mechanics, and moments."""

import json

from tests.markup import each_of, parts_of, words_in


def card(person, entry):
    [found] = parts_of(person.get("table"), f"#entry-{entry.number}")
    return str(found)


def round_by_orders(cast, **lurker):
    """Kit walks up to a Guard and stabs it. Returns the report."""
    cast.control.do("add_npc", name="Guard", hp=500, stance="hold")
    kit, guard = cast.kit.operator, cast.figure("Guard").id
    places = {kit: "A1", guard: "E1"}
    if lurker:
        cast.control.do("add_npc", **lurker)
        places[cast.figure(lurker["name"]).id] = "H3"
    cast.control.do(
        "start_encounter", operators=[kit], pace="orders", map=["." * 8] * 3, places=places
    )
    attack = {"type": "attack", "attacker": kit, "target": guard, "weapon": "katana"}
    cast.control.do("hold_round", held=True)
    actions = [{"type": "move", "combatant": kit, "to": "D1"}, attack]
    cast.kit.do("submit_orders", combatant=kit, actions=actions)
    return cast.run_round()


def test_control_narrates_without_a_face_and_an_npc_speaks_with_one(cast):
    cast.control.do("add_npc", name="Sable")
    narration = cast.control.do("post", text="Rain.")
    speech = cast.control.do("post", text="Late again.", speaker=cast.figure("Sable").id)
    assert words_in(card(cast.kit, narration), ".narration:not(:has(.face)) .post") == "Rain."
    assert words_in(card(cast.kit, speech), ".speech:has(.face) header > b") == "Sable"


def test_a_roll_is_one_closed_line_and_housekeeping_is_a_chore(cast):
    roll = cast.control.do("check", operator=cast.kit.operator, score="speed", faces=[12])
    edit = cast.kit.do("adjust", operator=cast.kit.operator, set={"hp": 19})
    pause = cast.kit.do("pause_scene")
    assert words_in(card(cast.mox, roll), ".fold:not([open]) .gist").startswith("Kit Speed Check")
    chores = [bool(parts_of(card(cast.mox, each), ".chore")) for each in (roll, edit, pause)]
    assert chores == [False, True, False]


def test_panic_distortion_death_and_a_horror_are_staged(cast):
    kit = cast.kit.operator
    cast.control.do("apply_panic", operator=kit, row=11)
    cast.control.do("distort", operator=kit, faces=[5])
    cast.control.do("add_npc", name="The Vat", horror=True)
    cast.control.do("appear", name="a wet shape", horror=True)
    cast.control.do("damage", operator=kit, amount=99)
    moments = parts_of(cast.mox.get("table"), ".moment")
    kinds = [moment["class"][1] for moment in moments]
    assert kinds == ["panic", "distortion", "horror", "horror", "death"]
    assert [moment["data-subject"] == kit for moment in moments] == [True, True, False, False, True]


def test_a_private_panic_is_named_only_on_its_victims_stage(cast):
    panic = cast.control.do("apply_panic", operator=cast.kit.operator, row=3)
    name = words_in(card(cast.kit, panic), ".moment h2")
    assert name not in card(cast.mox, panic)


def test_a_long_report_keeps_its_details_until_it_is_opened(cast):
    cast.control.do("add_npc", name="Guard", count=12, weapons=["light_pistol"])
    cast.control.do("start_encounter", pace="orders")
    report = cast.run_round()
    shown = card(cast.kit, report)
    assert parts_of(shown, ".line") == []
    [fold] = parts_of(shown, ".fold")
    assert len(parts_of(cast.kit.browser.get(fold["hx-get"]), ".line")) > 24


def steps_of(person, report):
    page = person.get("replay", report.number)
    return page, [json.loads(step["data-step"]) for step in parts_of(page, "[data-step]")]


def test_a_replay_has_a_step_for_each_move_and_attack(cast):
    _, steps = steps_of(cast.mox, round_by_orders(cast))
    kit = f"replayed-{cast.kit.operator}"
    squares = [step["tokens"].get(kit, {}).get("square") for step in steps]
    assert list(filter(None, squares)) == ["A1", "D1"]
    assert "M140 20L180 20" in [step["fire"] for step in steps]


def test_a_replay_shows_a_player_no_hidden_npc(cast):
    report = round_by_orders(cast, name="Lurker", hidden=True, stance="hold")
    cast.control.do("end_encounter")
    lurker = cast.figure("Lurker").id
    assert "Lurker" in cast.control.get("details", report.number).text
    page, _ = steps_of(cast.mox, report)
    assert sorted(each_of(page, ".token title")) == ["Guard", "Kit"]
    assert (lurker in page.text, "Lurker" in page.text) == (False, False)


def test_someone_who_returns_reads_what_happened_in_order(clock, cast):
    kit = cast.kit.operator
    clock(minutes=1)
    cast.kit.read_to(1)
    clock(minutes=1)
    cast.control.do("damage", operator=kit, amount=12)
    cast.control.do("heal", operator=kit, amount=12)
    cast.control.do("apply_panic", operator=kit, row=11)
    cast.control.do("post", text="For Mox", whisper=[cast.mox.operator])
    cast.control.do("end_mission")
    clock(hours=9)
    told = each_of(cast.kit.get("table"), ".news li")
    assert len(told) == 3
    assert ("12 damage" in told[0], "Gutless" in told[1], "over" in told[2]) == (True, True, True)


def test_like_prompts_are_one_and_are_answered_together(cast):
    cast.control.do("add_npc", name="The Vat", horror=True)
    page = cast.control.get("dashboard")
    buttons = parts_of(page, ".call > .prompt > .answers button")
    assert [button.text.strip() for button in buttons] == ["Roll all", "Ask them", "Skip"]
    assert cast.control.post("command", **json.loads(buttons[1]["hx-vals"])).status_code == 200
    for player, handle in ((cast.kit, "Kit"), (cast.mox, "Mox")):
        page = player.get("rules")
        assert words_in(page, ".call .prompt b") == f"{handle}: Panic Check"
        [prompt] = player.table()["prompts"]
        rolled = player.do("answer", prompt=prompt["id"], choice="roll")
        assert "Panic Check" in card(player, rolled)
    assert cast.control.table()["prompts"] == []


def test_acting_on_several_says_how_many_went_through_and_keeps_to_ones_own(cast):
    both = {"each[]": [cast.kit.operator, cast.mox.operator], "for_each": "operator"}
    reply = cast.kit.post("command", type="adjust", **{"by.hp": -2}, **both)
    assert "1 of 2 went through." in reply.text
    assert (cast.figure("Kit").hp, cast.figure("Mox").hp) == (18, 20)
