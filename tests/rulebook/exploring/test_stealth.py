import pytest

from tests.rulebook.exploring.conftest import line

PASS, FAIL = (6, 5), (5, 5)
"""A plain guard is slipped past with 11."""


@pytest.fixture
def yard(game):
    game.show(20, 3, fog=False, Kit="A2", Guard="T1")
    game.do("set_awareness", npc="Guard")
    return game


def test_beyond_eight_squares_nothing_is_rolled(yard):
    yard.walk("Kit", "K2")
    assert yard["Guard"].unaware


def test_one_check_covers_a_walk_and_its_tn_is_hidden(yard):
    yard.walk("Kit", "S2", *PASS)
    assert (yard.at("Kit"), yard["Guard"].unaware) == ("S2", True)
    assert "Hidden TN: 11" in yard.read_by("Control")
    assert "TN" not in yard.read_by("Kit")


def test_a_failure_stops_the_walk_alerts_the_npc_and_offers_the_fight(yard):
    yard.walk("Kit", "S2", *FAIL)
    assert (yard.at("Kit"), yard["Guard"].unaware) == ("L2", False)
    assert "Kit is spotted · Guard sees through" in yard.read_by("Kit")
    yard.answer("fight_offered", "live", 9, 1)
    assert (yard.encounter.active, yard.at("Kit")) == ("Kit", "L2")


def test_the_check_is_against_the_keenest_watcher(yard):
    yard.npc("Hound", unaware=True, skills={"investigation": 2})
    yard.do("place", combatant="Hound", to="T3")
    yard.walk("Kit", "S2", 6, 6)
    assert (yard["Guard"].unaware, yard["Hound"].unaware) == (True, False)


def test_ending_next_to_cover_gives_a_boon(yard):
    yard.edit("paint_map", terrain="cover", squares=["R3"])
    yard.walk("Kit", "S2", *FAIL, 1)
    assert yard.at("Kit") == "S2"


def test_a_wall_between_needs_no_check(yard):
    yard.edit("draw_walls", walls=[line(0, 1, 20, 1)])
    yard.walk("Kit", "T2")
    assert yard["Guard"].unaware


def test_a_check_against_an_unseen_watcher_is_secret(game):
    game.show(20, 3, sight=2, Kit="A2", Guard="K1")
    game.do("set_awareness", npc="Guard")
    game.walk("Kit", "C2", *PASS)
    assert "Success" in game.read_by("Control")
    assert "Success" not in game.read_by("Kit")
    game.walk("Kit", "D2", *FAIL)
    assert "Kit is spotted · Someone sees through" in game.read_by("Kit")


def test_late_core_dice_can_still_save_a_failed_check(yard):
    yard.given("Kit", late_core=True, rank=2, organization_skills=("stealth",))
    yard.walk("Kit", "S2", *FAIL)
    choice = next(iter(yard.questions[0].choices(yard.state).keys() - {"none"}))
    yard.answer("late_core", choice, *[3] * int(choice[0]))
    assert (yard["Guard"].unaware, yard.prompts) == (True, [])


def test_a_patrol_walks_one_leg_at_a_time_and_goes_round(yard):
    yard.do("set_patrol", npc="Guard", patrol=["N1", "N3", "T1"])
    stops = []
    for _ in range(4):
        yard.do("advance_patrols")
        stops.append(yard.at("Guard"))
    assert stops == ["N1", "N3", "T1", "N1"]


def test_a_patrol_that_comes_near_calls_for_a_check_and_stops_on_a_failure(yard):
    yard.do("set_patrol", npc="Guard", patrol=["B1"])
    yard.do("advance_patrols", *FAIL)
    assert (yard.at("Guard"), yard["Guard"].unaware) == ("I1", False)
    assert yard.prompts == [("fight_offered", None)]


def test_an_unaware_npc_takes_no_turn_and_patrols_as_the_round_ends(yard):
    yard.do("set_patrol", npc="Guard", patrol=["N1"])
    yard.do("start_encounter", 1, 9)
    assert yard.encounter.active == "Kit"
    yard.end_turn(1, 9)
    assert (yard.encounter.round, yard.at("Guard")) == (2, "N1")


def test_an_attack_on_an_unaware_npc_has_advantage_and_a_shot_alerts_those_within_ten(yard):
    for handle, square in (("Near", "K1"), ("Far", "T3")):
        yard.npc(handle, unaware=True)
        yard.do("place", combatant=handle, to=square)
    yard.do("place", combatant="Guard", to="C2")
    yard.do("start_encounter", 9, 1, 1, 1)
    yard.attack("Kit", "Guard", "smg", 1, 2, 1, 2, 9, 8)
    assert [yard[each].unaware for each in ("Guard", "Near", "Far")] == [False, False, True]


def test_being_hurt_makes_an_npc_alert(yard):
    yard.do("damage", operator="Guard", amount=1)
    assert not yard["Guard"].unaware


def test_a_pin_stops_whoever_steps_on_it_and_prompts_control(yard):
    yard.edit("set_pin", square="D2", text="A pressure plate.", stops=True)
    assert (yard.known.fittings.pins, yard.read_by("Kit")) == ((), "")
    yard.walk("Kit", "H2")
    assert (yard.at("Kit"), yard.prompts) == ("D2", [("stepped_on_pin", "Kit")])
    assert "Something on D2" in yard.read_by("Kit")
    assert "plate" not in yard.read_by("Kit")
    yard.answer("stepped_on_pin", "reveal")
    assert "On D2 · A pressure plate." in yard.read_by("Kit")
