"""Trust No One, horrors, Corruption, Reality Blur, Death Presences, and a long chain."""

import pytest

from rulebook.figures import Npc
from rulebook.refusal import NotYours, Refusal
from tests.rulebook.squad.test_sheet import RECRUIT


@pytest.fixture
def wary(game):
    game.panic("Kit", "trust_no_one")
    game.given("Kit", conviction=10)
    return game


@pytest.mark.parametrize(
    ("tag", "fields"),
    [
        ("appear", {"joins": True, "name": "A guide"}),
        ("add_npc", {"name": "Porter", "count": 3, "joins": True}),
        ("create_operator", {"handle": "Ash", "sheet": RECRUIT}),
    ],
)
def test_trust_no_one_saves_or_takes_stress_in_private_when_someone_joins(wary, tag, fields):
    wary.do(tag, 80, **fields)
    assert wary["Kit"].conviction == 9
    assert "Trust No One" in wary.read_by("Kit")
    assert not {"Trust", "Save", "Stress"} & set(wary.read_by("Mox").split())


def test_a_passed_save_costs_nothing_and_an_enemy_does_not_join_the_group(wary):
    wary.do("add_npc", name="Guard")
    wary.do("appear", 10, joins=True)
    assert wary["Kit"].conviction == 11


@pytest.mark.parametrize("who_left", ["Kit", "Mox"])
def test_the_squad_coming_back_together_counts(wary, who_left):
    wary.do("start_scene", operators=[who_left])
    wary.do("end_scene", 80, scene=wary[who_left].scene)
    assert wary["Kit"].conviction == 9


@pytest.mark.parametrize(
    ("tag", "fields"), [("appear", {}), ("add_npc", {"name": "Thing", "count": 2})]
)
def test_meeting_a_horror_is_one_trigger_for_each_who_is_there(game, tag, fields):
    game.do(tag, horror=True, **fields)
    assert game.prompts == [("panic_trigger", "Kit"), ("panic_trigger", "Mox")]


def test_an_operator_has_one_trigger_a_round(game):
    game.house(panic_triggers="auto")
    game.do("start_encounter", 9, 1)
    game.do("damage", 1, operator="Kit", amount=6)
    game.do("damage", operator="Kit", amount=6)
    game.end_turn()
    game.end_turn(9, 1)
    game.do("damage", 20, operator="Kit", amount=6)
    assert game.effects("Kit") == ["ultra_sharp"]


def test_checks_forced_by_an_effect_are_rolled_even_with_triggers_off(game):
    game.house(panic_triggers="off")
    game.distort("Kit", "flashbacks")
    game.check("Kit", "fear_save", 80, 20)
    assert game.effects("Kit") == ["ultra_sharp"]


def test_corruption_that_takes_the_last_hp_puts_a_horror_in_their_place(game):
    game.distort("Kit", "corruption")
    game.given("Kit", hp=2, skills={"melee": 3})
    game.do("start_encounter", 9, 1)
    game.check("Kit", "body_save", 80)
    (horror,) = game.state.all(Npc)
    assert (horror.hp, horror.horror, horror.skills) == (20, True, {"melee": 3})
    assert (game.order, game.encounter.active) == ([horror.id, "Mox"], horror.id)
    assert (game["Kit"].wound, game["Kit"].presence, game.prompts) == (
        "dead",
        False,
        [("panic_trigger", "Mox")],
    )
    with pytest.raises(NotYours):
        game.do("end_turn", combatant=horror.id, by="Kit")


def test_other_damage_does_not_turn_the_corrupted(game):
    game.distort("Kit", "corruption")
    game.do("damage", operator="Kit", amount=20)
    assert (game["Kit"].wound, game.state.all(Npc)) == ("down", [])


def test_only_the_blurred_get_hallucinations(game):
    post = {"text": "The wall breathes.", "whisper": ["Kit"], "hallucination": True}
    with pytest.raises(Refusal, match="does not have Reality Blur"):
        game.do("post", **post)
    game.panic("Kit", "reality_blur")
    with pytest.raises(NotYours):
        game.do("post", by="Mox", **post)
    game.do("post", **post)
    assert (game.read_by("Kit"), game.read_by("Mox")) == ("The wall breathes.", "")


@pytest.fixture
def ghost(game):
    game.house(panic_triggers="auto")
    game.do("start_encounter", 1, 9)
    game.do("damage", 1, operator="Kit", amount=40)
    return game


def test_a_presence_keeps_its_scores_posts_and_gets_one_check_a_round(ghost):
    ghost.do("post", text="Behind you.", speaker="Kit", by="Kit")
    ghost.check("Kit", "body_save", 99, by="Kit")
    assert ghost.event("check_rolled").target.value == 30
    with pytest.raises(Refusal, match="one check a round"):
        ghost.skill("Kit", by="Kit")
    ghost.end_turn(5)
    ghost.skill("Kit", 1, 2, by="Kit")


def test_a_presence_cannot_be_attacked_or_give_conviction(ghost):
    with pytest.raises(Refusal, match="already dead"):
        ghost.attack("Mox", "Kit", "smg")
    with pytest.raises(Refusal, match="cannot spend Conviction"):
        ghost.do("give_conviction", giver="Kit", operator="Mox", amount=1)


def test_the_dead_leave_word_of_their_fate_and_their_player_brings_a_new_operator(ghost):
    ghost.do("create_operator", handle="Ash", sheet=RECRUIT, by="Kit")
    assert ghost["Kit"].fate == "Died in Cold Storage, Scene 1."
    assert [each.handle for each in ghost.state.cast(ghost["Mox"].scene)] == ["Kit", "Mox", "Ash"]


def test_half_life_keeps_its_presence_through_the_mission_and_wakes_with_downtime(game):
    game.panic("Kit", "half_life", 5)
    game.end_mission()
    assert game["Kit"].presence
    game.do("start_downtime", seconds=5)
    game.fire_timer()
    assert (game["Kit"].presence, game["Kit"].conscious) == (False, True)


def test_a_chain_runs_across_operators_each_step_with_its_cause(game):
    game.distort("Kit", "flashbacks")
    game.distort("Mox", "subversion")
    game.given("Kit", conviction=2)
    game.given("Mox", conviction=5)
    game.check("Kit", "fear_save", 88, 2, 5)
    assert [line.split(" · entered")[0] for line in game.read_by("Mox").splitlines()] == [
        "Critical Failure · 88 against 30",
        "Mox: Conviction 5 → 7 · Subversion",
        "Kit Panics: Haywire · against Conviction 2 · from Flashbacks · "
        "Loses 1 maximum Conviction for good, and gains a Distortion",
        "Kit: maximum Conviction 20 → 19 · Haywire",
        "◆ Dissonance · permanent for Kit, from Haywire · "
        "Slower and frailer, but harder to shake · "
        "Speed 40 → 30 · Body Save 30 → 20 · Fear Save 30 → 35 · Sanity Save 30 → 35",
    ]


def test_flashbacks_give_conviction_on_a_passed_fear_save(game):
    game.distort("Kit", "flashbacks")
    game.given("Kit", conviction=10)
    game.check("Kit", "fear_save", 12)
    assert game["Kit"].conviction == 12


def test_after_flashbacks_bring_crushing_doubt_a_critical_success_gives_nothing(game):
    game.distort("Kit", "flashbacks")
    game.given("Kit", conviction=7)
    game.check("Kit", "fear_save", 62, 7)
    game.check("Kit", "speed", 11)
    assert game["Kit"].conviction == 7


def test_on_the_edge_answers_their_own_failure_but_not_one_in_another_scene(game):
    game.panic("Kit", "on_the_edge")
    game.do("start_scene", operators=["Mox"])
    game.check("Mox", "fear_save", 80)
    game.check("Kit", "fear_save", 80, 20)
    assert "ultra_sharp" in game.effects("Kit")


def test_gremlins_touch_a_stat_that_cybertech_raises(game):
    legs = {"kind": "cybertech", "name": "Legs", "slot": "limbs", "score": "speed", "bonus": 5}
    game.do("equip", operator="Kit", item=legs)
    game.distort("Kit", "gremlins", 6)
    game.check("Kit", "speed", 90, 10)
    assert game.event("check_rolled").roll.notes == ("Advantage from Gremlins",)


def test_what_a_private_save_sets_off_is_public(wary):
    wary.distort("Kit", "flashbacks")
    wary.do("appear", 80, 14, joins=True)
    assert "Kit Panics: Bad Vibes" in wary.read_by("Mox")
    assert "Mox: Conviction 20 → 19" in wary.read_by("Mox")
    assert "Trust" not in wary.read_by("Mox")


def test_an_open_offer_does_not_swallow_a_later_trigger(game):
    game.do("damage", operator="Kit", amount=6)
    game.do("appear", horror=True)
    assert [each.cause for each in game.questions if each.operator == "Kit"] == [
        "losing 6 HP to one hit",
        "meeting a horror",
    ]
