import pytest

from rulebook.figures import Operator
from rulebook.refusal import Clash, NotYours, Refusal

RECRUIT = {
    "strength": 24,
    "speed": 6,
    "intellect": 18,
    "combat": 12,
    "mind": 4,
    "body": 8,
    "soul": 6,
    "prime_save": "body_save",
    "skills": {"ranged": 2, "stealth": 2, "tech": 1, "empathy": 1},
    "background_skills": ["ranged", "driving"],
}


@pytest.fixture
def rolled(game):
    game.do("roll_stats", *[1] * 6, *[2] * 6, *[3] * 6, *[4] * 6, by="Kit")
    return game


def test_a_new_operator_gets_the_starting_values(rolled):
    rolled.do("create_operator", handle="Ash", sheet=RECRUIT, rolled=True, by="Kit")
    ash = rolled.state.all(Operator)[-1]
    assert (ash.sanity_save, ash.fear_save, ash.body_save) == (30, 30, 40)
    assert (ash.hp, ash.max_hp, ash.conviction, ash.luck, ash.rank) == (18, 18, 20, 3, 1)
    assert (ash.player, ash.scene) == (rolled["Kit"].player, rolled["Kit"].scene)


@pytest.mark.parametrize(
    ("cheat", "reason"),
    [
        ({"speed": 24}, "each of your rolls"),
        ({"mind": 5}, "yours make 19"),
        ({"skills": {"ranged": 4, "tech": 2}}, "two at rank 2 and two at rank 1"),
        ({"background_skills": ["tech", "tech"]}, "two different Skills"),
        ({"max_hp": 99}, "The rules set"),
    ],
)
def test_creation_by_the_rules_holds_to_them(rolled, cheat, reason):
    with pytest.raises(Refusal, match=reason):
        rolled.do("create_operator", handle="Ash", sheet=RECRUIT | cheat, rolled=True, by="Kit")


def test_stats_cannot_be_rolled_again_until_they_are_used(rolled):
    with pytest.raises(Refusal, match="already rolled"):
        rolled.do("roll_stats", by="Kit")


def test_a_change_of_numbers_shows_in_the_log(game):
    game.do("adjust", operator="Kit", set={"speed": 45, "skills": {"tech": 2}}, by="Kit")
    assert game.read_by("Mox") == "Kit: Speed 40 → 45\nKit: Tech 0 → 2"


def test_nobody_edits_another_players_sheet(game):
    with pytest.raises(NotYours):
        game.do("adjust", operator="Kit", set={"speed": 1}, by="Mox")


@pytest.mark.parametrize("values", [{"hp": 21}, {"hp": -21}, {"conviction": 21}, {"luck": 4}])
def test_a_gauge_stays_within_its_maximum(game, values):
    with pytest.raises(Refusal, match="can be"):
        game.do("adjust", operator="Kit", set=values)


def test_a_lowered_maximum_takes_its_gauge_down(game):
    game.do("adjust", operator="Kit", set={"max_hp": 12, "max_conviction": 5})
    assert (game["Kit"].hp, game["Kit"].conviction) == (12, 5)


def test_body_does_not_change_maximum_hp_after_creation(game):
    game.do("adjust", operator="Kit", set={"body": 9})
    assert game["Kit"].max_hp == 20


def test_only_an_override_brings_back_the_dead(game):
    game.do("adjust", operator="Kit", set={"hp": -20})
    with pytest.raises(Refusal, match="Kit is dead"):
        game.do("adjust", operator="Kit", set={"hp": 5})
    game.do("adjust", operator="Kit", set={"hp": 5}, override=True)
    assert (game["Kit"].wound, game["Kit"].presence) == ("wounded", False)


def test_a_value_that_moved_meanwhile_is_not_overwritten(game):
    game.do("damage", operator="Kit", amount=5)
    with pytest.raises(Clash, match=r"HP became 15 .* make it 18"):
        game.do("adjust", operator="Kit", set={"hp": 18}, seen={"hp": 20})


@pytest.mark.parametrize(("choice", "rank"), [("approve", 2), ("decline", 1)])
def test_a_campaign_can_have_control_approve_each_change(game, choice, rank):
    game.house(players_edit_numbers=False)
    game.do("adjust", operator="Kit", set={"rank": 2}, by="Kit")
    assert game["Kit"].rank == 1
    with pytest.raises(NotYours):
        game.answer("approve_edit", "approve", by="Kit")
    game.answer("approve_edit", choice)
    assert game["Kit"].rank == rank


def test_items_are_added_changed_and_removed(game):
    arm = {"kind": "cybertech", "name": "Arm", "slot": "limbs", "score": "strength", "bonus": 5}
    game.do("equip", operator="Kit", item=arm)
    (item,) = game["Kit"].items
    game.do("equip", operator="Kit", item=arm | {"id": item.id, "bonus": 9})
    assert game.score("Kit", "strength") == 49
    game.do("unequip", operator="Kit", item=item.id)
    assert game.score("Kit", "strength") == 40


def test_a_retired_operator_takes_their_turn_and_prompts_along(game):
    game.distort("Kit", "insight")
    game.do("start_encounter", 9, 1)
    game.do("retire_operator", operator="Kit")
    assert (game.order, game.encounter.active, game.prompts) == (["Mox"], "Mox", [])
