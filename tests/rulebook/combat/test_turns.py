import pytest

from rulebook.refusal import NotYours, Refusal


def test_initiative_ties_go_to_body_then_operators_then_order_of_joining(game):
    game.add("Juno")
    game.npc("Guard", body=6)
    game.npc("Drone")
    game.npc("Brute", body=9)
    game.do("start_encounter", 5, 5, 5, 5, 5, 4, operators=["Juno", "Kit", "Mox"])
    assert game.order == ["Brute", "Guard", "Juno", "Kit", "Mox", "Drone"]


def test_initiative_is_rolled_anew_each_round(fight):
    fight.end_turn()
    fight.end_turn()
    fight.end_turn(1, 2, 10)
    assert (fight.encounter.round, fight.encounter.active) == (2, "Guard")


def test_three_ap_buy_one_attack_and_the_turn_does_not_end_by_itself(fight):
    fight.attack("Kit", "Guard", "smg", 1, 2, 3, 4)
    with pytest.raises(Refusal, match="takes 2 AP, and Kit has 1 left"):
        fight.attack("Kit", "Guard", "smg")
    fight.do("take_cover", combatant="Kit")
    assert (fight.place("Kit").ap, fight.encounter.active) == (0, "Kit")


def test_nobody_acts_out_of_turn_unless_control_overrides(fight):
    with pytest.raises(Refusal, match="It is Kit’s turn, not Mox’s"):
        fight.attack("Mox", "Guard", "smg", by="Mox")
    with pytest.raises(NotYours):
        fight.do("end_turn", combatant="Kit", by="Mox")
    fight.attack("Mox", "Guard", "smg", 1, 2, 3, 4, override=True)
    assert (fight.encounter.active, fight.place("Kit").ap) == ("Kit", 3)


def test_a_command_made_for_an_earlier_turn_is_refused(fight):
    stale = fight.encounter.turn
    fight.end_turn()
    fight.end_turn()
    fight.end_turn(9, 6, 3)
    with pytest.raises(Refusal, match="That turn has passed"):
        fight.do("end_turn", combatant="Kit", turn=stale)


@pytest.mark.parametrize(("first", "second"), [((1, 6, 3), (9, 6, 3)), ((9, 6, 3), (1, 6, 3))])
def test_full_defense_ends_exactly_as_the_next_turn_starts(game, first, second):
    game.npc("Guard")
    game.do("start_encounter", *first)
    while game.encounter.active != "Kit":
        game.end_turn()
    game.do("full_defense", combatant="Kit")
    while True:
        assert game.place("Kit").full_defense
        last_of_round_one = game.encounter.round == 1 and game.encounter.active == game.order[-1]
        game.end_turn(*(second if last_of_round_one else ()))
        if game.encounter.active == "Kit":
            break
    assert not game.place("Kit").full_defense


def test_full_defense_adds_three(fight):
    fight.do("full_defense", combatant="Kit")
    fight.end_turn()
    fight.attack("Mox", "Kit", "katana", 1, 2, 6, 5)
    assert fight.event("attacked").defense.total == 14


def test_the_down_are_skipped_and_bleed_as_the_round_ends(fight):
    fight.do("damage", operator="Mox", amount=20)
    fight.end_turn()
    assert fight.encounter.active == "Guard"
    fight.end_turn(9, 6, 3)
    assert fight["Mox"].hp == -2


def test_the_dead_roll_no_initiative(fight):
    fight.do("damage", operator="Guard", amount=40)
    fight.end_turn()
    fight.end_turn(1, 2)
    assert fight.encounter.active == "Mox"


def test_a_round_in_which_nobody_can_act_waits_for_control(game):
    game.given("Kit", hp=0)
    game.do("start_encounter", 5, operators=["Kit"])
    assert game.encounter.active is None
    game.do("next_round", 5)
    assert (game.encounter.round, game["Kit"].hp) == (2, -2)


def test_removing_someone_else_leaves_the_turn_where_it_is(fight):
    fight.end_turn()
    fight.do("leave_encounter", combatant="Kit")
    assert (fight.encounter.active, fight.place("Mox").ap) == ("Mox", 3)


def test_removing_the_last_to_act_begins_one_new_round(fight):
    fight.end_turn()
    fight.end_turn()
    fight.do("remove_npc", 5, 4, npc="Guard")
    assert (fight.encounter.round, fight.encounter.active) == (2, "Kit")


@pytest.mark.parametrize(("initiative", "acts"), [(10, False), (7, True)])
def test_a_latecomer_acts_only_if_their_place_has_not_passed(fight, initiative, acts):
    fight.do("take_cover", combatant="Kit")
    fight.add("Juno")
    fight.do("join_encounter", initiative, combatant="Juno")
    assert (fight.encounter.active, fight.place("Kit").ap) == ("Kit", 2)
    fight.end_turn()
    assert fight.encounter.active == ("Juno" if acts else "Mox")


def test_npcs_added_together_are_numbered(game):
    game.do("add_npc", name="Guard", count=2)
    game.do("add_npc", name="Guard")
    assert game.read_by("Kit") == "Enter Guard 3."


@pytest.mark.parametrize(("choice", "wound"), [("stable", "down"), ("dead", "dead")])
def test_when_the_fight_ends_control_decides_for_the_bleeding(fight, choice, wound):
    fight.do("damage", operator="Mox", amount=20)
    fight.do("end_encounter")
    fight.answer("stable_or_dead", choice)
    assert (fight["Mox"].wound, fight["Mox"].bleeding) == (wound, False)


@pytest.mark.parametrize(
    ("who", "tag", "fields"),
    [
        ("Mox", "leave_encounter", {"combatant": "Mox"}),
        ("Mox", "start_scene", {"operators": ["Mox"]}),
        ("Guard", "leave_encounter", {"combatant": "Guard"}),
    ],
)
def test_control_decides_for_one_who_is_taken_out_of_the_fight_bleeding(fight, who, tag, fields):
    fight.do("damage", operator=who, amount=20)
    fight.do(tag, **fields)
    assert fight.prompts == [("stable_or_dead", who)]
    fight.answer("stable_or_dead", "stable")
    assert not fight[who].bleeding


@pytest.mark.parametrize(
    ("who", "tag", "field"),
    [("Mox", "retire_operator", "operator"), ("Guard", "remove_npc", "npc")],
)
def test_nobody_is_asked_about_one_who_leaves_the_game_bleeding(fight, who, tag, field):
    fight.do("damage", operator=who, amount=20)
    fight.do(tag, **{field: who})
    assert fight.prompts == []


def test_a_scene_has_at_most_one_encounter(fight):
    with pytest.raises(Refusal, match="already has an encounter"):
        fight.do("start_encounter")
