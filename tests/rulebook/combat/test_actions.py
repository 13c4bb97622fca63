import pytest

from rulebook.board.actions import options
from rulebook.combat.heat import heat_of
from rulebook.refusal import NotYours, Refusal


def equip(game, kind, name, **fields):
    game.do("equip", operator="Kit", item={"kind": kind, "name": name, **fields})


def test_a_skill_costs_two_ap_unless_control_sets_one(fight):
    fight.do("use_skill", 3, 4, operator="Kit", skill="tech", by="Kit")
    assert (fight.place("Kit").ap, fight.event("skill_rolled").mark) == (1, "")
    with pytest.raises(NotYours):
        fight.do("use_skill", operator="Kit", skill="tech", ap=1, by="Kit")
    fight.do("set_skill_cost", skill="tech", ap=1)
    fight.do("use_skill", 3, 4, operator="Kit", skill="tech", by="Kit")
    assert fight.place("Kit").ap == 0


def test_a_program_is_opposed_by_hacking_and_its_damage_ignores_armor(fight):
    equip(fight, "program", "Spike", damage="1d6+1", condition="bother")
    fight.given("Guard", dr=5, mind=7, skills={"hacking": 1})
    fight.do("deploy", 10, 9, 6, 5, 3, combatant="Kit", program="Spike", target="Guard")
    assert (fight["Guard"].hp, fight["Guard"].stacks[0].count, fight.place("Kit").ap) == (16, 2, 1)


def test_a_tie_stops_a_program_but_meeting_its_tn_runs_it(game):
    equip(game, "program", "Probe")
    equip(game, "program", "Skeleton key", tn=11)
    game.do("deploy", 6, 5, 7, 4, combatant="Kit", program="Probe", target="Mox")
    assert not game.event("deployed").runs
    game.do("deploy", 6, 5, combatant="Kit", program="Skeleton key")
    assert game.event("deployed").runs


@pytest.mark.parametrize(
    ("outside", "refusal"), [("Kit", "and Kit is not"), ("Mox", "Mox is not in this fight")]
)
@pytest.mark.parametrize(
    ("tag", "fields"),
    [
        ("deploy", {"combatant": "Kit", "program": "Spike", "target": "Mox"}),
        ("first_aid", {"combatant": "Kit", "patient": "Mox"}),
        ("helping_hand", {"helper": "Kit", "operator": "Mox"}),
    ],
)
def test_nobody_acts_across_the_edge_of_a_fight(fight, outside, refusal, tag, fields):
    equip(fight, "program", "Spike", damage="1d6")
    fight.given("Mox", hp=10)
    fight.do("leave_encounter", combatant=outside)
    with pytest.raises(Refusal, match=refusal):
        fight.do(tag, by="Kit", **fields)


def test_a_program_must_be_on_the_sheet(fight):
    with pytest.raises(Refusal, match="Kit’s programs are: none"):
        fight.do("deploy", combatant="Kit", program="Spike")


def test_first_aid_stabilizes_each_time_and_heals_once_a_scene(fight):
    fight.do("damage", operator="Mox", amount=28)
    fight.do("first_aid", 8, 6, 4, combatant="Kit", patient="Mox")
    assert (fight["Mox"].hp, fight["Mox"].bleeding, fight.place("Kit").ap) == (-4, False, 1)
    fight.do("damage", operator="Mox", amount=1)
    fight.do("first_aid", 8, 6, combatant="Kit", patient="Mox", override=True)
    assert (fight["Mox"].hp, fight["Mox"].bleeding) == (-5, False)
    fight.do("end_scene")
    fight.do("first_aid", 8, 6, 6, combatant="Kit", patient="Mox")
    assert fight["Mox"].hp == 1


def test_a_wounded_medic_needs_fifteen(fight):
    fight.given("Kit", hp=9)
    fight.do("first_aid", 8, 6, combatant="Kit", patient="Kit")
    assert fight["Kit"].hp == 9


def test_first_aid_is_for_the_next_square(game):
    game.given("Mox", hp=0)
    game.fight_on("K.M ...", 9, 6)
    with pytest.raises(Refusal, match="Move next to Mox"):
        game.do("first_aid", combatant="Kit", patient="Mox")


@pytest.mark.parametrize(("face", "following"), [(10, "Mox"), (1, "Guard")])
def test_a_luck_reroll_stands_and_if_its_place_has_passed_they_go_next(fight, face, following):
    fight.do("reroll_initiative", face, combatant="Mox", by="Mox")
    assert (fight["Mox"].luck, fight.encounter.active) == (2, "Kit")
    fight.end_turn()
    assert fight.encounter.active == following


def test_a_reroll_needs_luck_and_a_turn_that_has_not_begun(fight):
    fight.given("Mox", luck=0)
    for handle, refusal in (
        ("Kit", "too late"),
        ("Mox", "no Luck left"),
        ("Guard", "NPCs have no"),
    ):
        with pytest.raises(Refusal, match=refusal):
            fight.do("reroll_initiative", combatant=handle)


def test_a_new_guard_and_an_edited_initiative_do_not_start_the_turn_again(fight):
    fight.do("take_cover", combatant="Kit")
    turn, timers = fight.encounter.turn, fight.timers
    fight.do("add_npc", 10, name="Late guard")
    told = fight.read_by("Kit")
    fight.do("adjust_combatant", combatant="Mox", initiative=20)
    assert "turn" not in told + fight.read_by("Kit")
    assert (fight.encounter.active, fight.encounter.turn, fight.place("Kit").ap) == ("Kit", turn, 2)
    assert fight.timers == timers
    fight.end_turn()
    assert fight.encounter.active == "Mox"


def test_a_custom_weapon_goes_by_its_name_and_a_talent_can_name_it(fight):
    equip(fight, "weapon", "Monowire", damage="2 D8 + 1", melee=True, reach=2)
    equip(fight, "talent", "Flick", wild_die=4, weapon="Monowire")
    fight.attack("Kit", "Guard", "Monowire", 5, 4, 3, 6, 4, 8, 8)
    assert fight["Guard"].hp == 3


@pytest.mark.parametrize(
    ("item", "refusal"),
    [
        ({"kind": "weapon", "name": "Rail", "damage": "lots"}, "Write damage like 2d6"),
        ({"kind": "weapon", "name": "smg", "damage": "1d6"}, "already"),
        ({"kind": "talent", "name": "Aim", "wild_die": 4, "weapon": "bow"}, "The weapons are"),
    ],
)
def test_a_muddled_weapon_is_refused(game, item, refusal):
    with pytest.raises(Refusal, match=refusal):
        game.do("equip", operator="Kit", item=item)


def test_each_operator_who_uses_cybertech_in_a_fight_adds_one_heat(fight):
    equip(fight, "cybertech", "Optics", slot="headware", skill="ranged", boosts=1)
    fight.attack("Kit", "Guard", "smg", 1, 2, 9, 8)
    assert "Heat" in fight.read_by("Control")
    assert "Heat" not in fight.read_by("Kit")
    fight.skill("Kit", 3, 4, cybertech=True)
    fight.skill("Mox", 3, 4)
    assert heat_of(fight.state) == 1
    fight.skill("Mox", 3, 4, cybertech=True)
    fight.do("change_heat", amount=-1)
    fight.do("end_encounter")
    fight.skill("Mox", 3, 4, cybertech=True)
    assert heat_of(fight.state) == 1


def test_control_repairs_worn_armor(fight):
    fight.given("Guard", dr=1, max_dr=3)
    fight.do("repair_armor", operator="Guard")
    assert fight["Guard"].dr == 3


def test_each_action_that_is_not_possible_says_why(game):
    game.fight_on("... .K. M..", 9, 6)
    game.move("Kit", "B1")
    game.move("Kit", "B2")
    assert {each.name: each.why_not for each in options(game.state, game["Kit"])} == {
        "Take Cover": "Move next to a cover square first.",
        "Full Defense": "That takes 3 AP, and Kit has 1 left.",
        "Skill": "That takes 2 AP, and Kit has 1 left.",
        "Program": "That takes 2 AP, and Kit has 1 left.",
        "First aid": "That takes 2 AP, and Kit has 1 left.",
        "Helping Hand": "",
        "Give Conviction": "That takes 2 AP, and Kit has 1 left.",
        "Flee": "Reach the edge of the map first.",
    }


def test_the_aftermath_tells_what_the_fight_cost_and_keeps_its_secrets(game):
    game.npc("Guard")
    game.npc("Sniper", hidden=True)
    game.given("Mox", dr=3)
    game.do("start_encounter", 9, 6, 3, 2)
    game.attack("Kit", "Mox", "light_pistol", 9, 7, 7, 4, 4, 2, 6, cybertech=True)
    game.panic("Mox", "haywire", 5)
    game.panic("Kit", "enemy_within")
    game.do("damage", operator="Guard", amount=40)
    game.do("end_encounter")
    assert game.read_by("Mox").splitlines() == [
        "Aftermath · The fight ends in round 1.",
        "Kit · Healthy · Panicked",
        "Mox · Bloodied · HP 20 → 11 · DR 3 → 1 · Conviction 20 → 19 · Maximum Conviction 20 → 19 · Panicked: Haywire · ◆ Dissonance",  # noqa: E501
        "Dead · Guard",
    ]
    assert game.read_by("Control").endswith("Heat +1 · The Mission’s Heat is 1.")
