"""Gutless, Violent Frenzy, Murderous Rage and Nemesis, clause by clause."""

import pytest

from rulebook.board.compulsions import compulsion_of, worded
from rulebook.figures import Npc
from rulebook.refusal import Refusal

MISS = (1, 2, 9, 8)
HIT = (7, 5, 6, 4)


def bound(game, handle="Kit"):
    compulsion = compulsion_of(game.state, game[handle])
    return compulsion and worded(game.state, compulsion)


def newest_npc(game):
    return game.state.all(Npc)[-1].id


def test_gutless_saves_once_to_join_each_fight(game):
    game.panic("Kit", "gutless")
    game.do("start_encounter", 9, 1, 10)
    game.end_turn()
    game.end_turn(9, 1)
    assert bound(game) is None
    game.do("end_encounter")
    game.do("start_encounter", 1, 9, 80)
    assert bound(game) == "must flee (Gutless)"


def test_gutless_saves_as_a_latecomer(game):
    game.panic("Kit", "gutless")
    game.do("start_encounter", 9, operators=["Mox"])
    game.do("join_encounter", 1, 80, combatant="Kit")
    assert bound(game) == "must flee (Gutless)"


def test_gutless_gained_in_a_fight_saves_at_their_next_turn(game):
    game.do("start_encounter", 1, 9)
    game.panic("Kit", "gutless")
    game.end_turn(80)
    assert bound(game) == "must flee (Gutless)"


@pytest.fixture
def fleeing(game):
    game.panic("Kit", "gutless")
    game.do("start_encounter", 9, 1, 80)
    return game


@pytest.mark.parametrize(
    ("tag", "fields"),
    [
        ("attack", {"attacker": "Kit", "target": "Mox", "weapon": "smg"}),
        ("take_cover", {"combatant": "Kit"}),
        ("full_defense", {"combatant": "Kit"}),
        ("helping_hand", {"helper": "Kit", "operator": "Mox"}),
        ("give_conviction", {"giver": "Kit", "operator": "Mox", "amount": 1}),
    ],
)
def test_one_who_must_flee_can_do_nothing_else(fleeing, tag, fields):
    fleeing.given("Mox", conviction=10)
    with pytest.raises(Refusal, match="Kit must flee"):
        fleeing.do(tag, by="Kit", **fields)


@pytest.mark.parametrize("tag", ["flee", "end_turn"])
def test_fleeing_or_passing_takes_them_out_of_the_fight(fleeing, tag):
    fleeing.do(tag, combatant="Kit", by="Kit")
    assert (fleeing.order, fleeing.encounter.active, bound(fleeing)) == (["Mox"], "Mox", None)


def test_control_can_override_a_compulsion(fleeing):
    fleeing.do("end_turn", combatant="Kit", override=True)
    assert (fleeing.order, bound(fleeing)) == (["Kit", "Mox"], "must flee (Gutless)")


def test_fleeing_comes_before_attacking(fleeing):
    fleeing.panic("Kit", "violent_frenzy")
    assert bound(fleeing) == "must flee (Gutless)"


def test_a_frenzy_attacks_the_closest_operator_at_once_and_for_free(game):
    game.do("start_encounter", 9, 1)
    game.panic("Kit", "violent_frenzy", *HIT, 2)
    assert (game["Mox"].hp, game.place("Kit").ap) == (18, 3)


def test_with_several_nearby_control_says_who_is_closest(game):
    game.add("Juno")
    game.panic("Kit", "violent_frenzy")
    game.answer("nearest", "Juno", *HIT, 2)
    assert (game["Mox"].hp, game["Juno"].hp) == (20, 18)


@pytest.mark.parametrize(("bystander", "victim"), [(True, "Clerk"), (False, "Kit")])
def test_with_nobody_nearby_a_frenzy_falls_on_a_bystander_or_themselves(game, bystander, victim):
    game.given("Mox", hp=0)
    if bystander:
        game.npc("Clerk")
    game.panic("Kit", "violent_frenzy", *HIT, 2)
    assert game[victim].hp == 18


@pytest.mark.parametrize(("last", "weapon"), [(None, "smg"), ("katana", "katana")])
def test_a_compelled_attack_uses_the_weapon_last_used_else_the_first_carried(game, last, weapon):
    game.given("Kit", weapons=("smg", "katana"), last_weapon=last)
    game.panic("Kit", "violent_frenzy", *MISS)
    assert game.event("attacked").weapon == weapon


def test_a_frenzy_keeps_on_until_its_targets_have_lost_six_hp(game):
    game.given("Mox", dr=1)
    game.panic("Kit", "violent_frenzy", *HIT, 4)
    game.do("compel", *HIT, 3, operator="Kit")
    assert game.effects("Kit") == ["violent_frenzy"]
    game.do("compel", *HIT, 2, operator="Kit")
    assert (game["Mox"].hp, game.effects("Kit"), bound(game)) == (14, [], None)


def test_in_a_fight_a_frenzy_allows_only_that_attack_and_passing_makes_it(game):
    game.npc("Guard")
    game.do("start_encounter", 9, 6, 3)
    game.panic("Kit", "violent_frenzy", *MISS)
    with pytest.raises(Refusal, match="must attack Mox"):
        game.attack("Kit", "Guard", "smg", by="Kit")
    game.end_turn(*HIT, 2)
    assert (game["Mox"].hp, game.encounter.active) == (18, "Mox")


def test_passing_after_the_attack_does_not_make_another(game):
    game.do("start_encounter", 9, 1)
    game.panic("Kit", "violent_frenzy", *MISS)
    game.attack("Kit", "Mox", "katana", *MISS, by="Kit")
    game.end_turn()
    assert game.encounter.active == "Mox"


def test_a_frenzy_turns_to_the_next_when_its_target_falls(game):
    game.add("Juno")
    game.given("Mox", hp=1)
    game.panic("Kit", "violent_frenzy")
    game.answer("nearest", "Mox", 9, 8, 9, 7, 1)
    assert bound(game) == "must attack Juno (Violent Frenzy)"


@pytest.mark.parametrize(
    ("tag", "fields"), [("damage", {"amount": 20}), ("adjust", {"set": {"hp": 0}})]
)
def test_being_incapacitated_ends_a_frenzy(game, tag, fields):
    game.panic("Kit", "violent_frenzy", *MISS)
    game.do(tag, operator="Kit", **fields)
    assert game.effects("Kit") == []


@pytest.fixture
def raging(game):
    game.panic("Kit", "murderous_rage")
    return game


def test_rage_attacks_a_stranger_at_once_and_lets_others_be(raging):
    raging.do("add_npc", name="Friend")
    raging.do("add_npc", *HIT, 3, name="Stranger", stranger=True)
    assert (raging[newest_npc(raging)].hp, bound(raging)) == (7, None)
    assert ("Kit · attacks Stranger" in raging.read_by("Mox"), "Rage" in raging.read_by("Mox")) == (
        True,
        False,
    )


def test_in_a_fight_rage_binds_their_next_action(raging):
    raging.do("start_encounter", 9, 6)
    raging.do("add_npc", 1, name="Stranger", stranger=True)
    with pytest.raises(Refusal, match="must attack Stranger"):
        raging.do("take_cover", combatant="Kit", by="Kit")
    raging.attack("Kit", newest_npc(raging), "smg", *MISS, by="Kit")
    raging.do("take_cover", combatant="Kit", by="Kit")
    assert raging.effects("Kit") == ["murderous_rage"]


def test_overriding_a_private_compulsion_does_not_name_it(raging):
    raging.do("start_encounter", 9, 6)
    raging.do("add_npc", 1, name="Stranger", stranger=True)
    raging.do("take_cover", combatant="Kit", override=True)
    assert ("Rage" in raging.read_by("Kit"), "Rage" in raging.read_by("Mox")) == (True, False)


def test_a_compulsion_goes_with_its_object(raging):
    raging.do("start_encounter", 9, 6)
    raging.do("add_npc", 1, name="Stranger", stranger=True)
    raging.do("remove_npc", npc=newest_npc(raging))
    assert bound(raging) is None


def test_walking_in_on_a_stranger_is_meeting_them(raging):
    raging.do("start_scene", name="Bar")
    bar = raging.event("announced").subject
    raging.do("add_npc", name="Stranger", stranger=True, scene=bar)
    raging.do("move_operator", *MISS, operator="Kit", scene=bar)
    assert raging.event("attacked").subject == "Kit"


@pytest.fixture
def haunted(game):
    game.distort("Kit", "nemesis")
    game.answer("nemesis", "Collectors")
    return game


def test_failing_to_face_a_nemesis_compels_flight(haunted):
    haunted.do("add_npc", 80, name="Collector", nemesis_of=["Kit"])
    haunted.do("start_encounter", 9, 6, 3)
    haunted.end_turn()
    assert "Kit" not in haunted.order


def test_facing_it_gives_advantage_against_it_alone_for_the_scene(haunted):
    haunted.do("add_npc", 10, name="Collector", nemesis_of=["Kit"])
    haunted.do("start_encounter", 9, 6, 3)
    haunted.attack("Kit", newest_npc(haunted), "smg", 1, 2, *MISS)
    haunted.attack("Kit", "Mox", "smg", *MISS, override=True)
    haunted.check("Kit", "combat", 90, 10)
    haunted.do("end_scene")
    haunted.check("Kit", "combat", 10)
    assert haunted.event("check_rolled").roll.notes == ()


def test_killing_a_nemesis_has_them_name_another(haunted):
    haunted.do("add_npc", 10, name="Collector", hp=1, nemesis_of=["Kit"])
    haunted.do("start_encounter", 9, 6, 3)
    haunted.attack("Kit", newest_npc(haunted), "unarmed", 1, 2, *HIT, 2)
    haunted.answer("nemesis", "Their employer", by="Kit")
    assert haunted["Kit"].distortions[0].choice == "Their employer"


def test_an_npc_can_be_revealed_as_a_nemesis_later_but_only_of_one_who_has_one(haunted):
    haunted.npc("Clerk")
    with pytest.raises(Refusal, match="Mox has no Nemesis"):
        haunted.do("appear", npc="Clerk", nemesis_of=["Mox"])
    haunted.do("appear", 80, npc="Clerk", nemesis_of=["Kit"])
    assert bound(haunted) == "must flee (Nemesis)"
