import pytest

from rulebook.checks.tallies import Tally
from rulebook.refusal import NotYours, Refusal


def total(game):
    return game.event("skill_rolled").roll.total


def test_each_squadmate_gives_one_boost_which_the_next_roll_uses_up(game):
    game.add("Juno")
    for helper in ("Mox", "Juno"):
        game.do("helping_hand", helper=helper, operator="Kit", by=helper)
    with pytest.raises(Refusal, match="already helping"):
        game.do("helping_hand", helper="Mox", operator="Kit")
    game.skill("Kit", 10, 3, kind="d20", boons=2, banes=1)
    assert total(game) == 17
    game.skill("Kit", 10, kind="d20")
    assert total(game) == 10


def test_help_costs_an_ap_in_an_encounter_and_goes_on_an_attack_not_a_defense(game):
    game.do("start_encounter", 9, 1)
    game.do("helping_hand", helper="Kit", operator="Mox")
    game.attack("Kit", "Mox", "smg", 1, 2, 3, 4)
    assert (game.place("Kit").ap, game.event("attacked").defense.total) == (0, 7)
    game.end_turn()
    game.attack("Mox", "Kit", "smg", 1, 2, 9, 8)
    assert game.event("attacked").attack.total == 5


def test_nobody_helps_themselves_or_in_anothers_name(game):
    with pytest.raises(Refusal, match="someone else"):
        game.do("helping_hand", helper="Kit", operator="Kit")
    with pytest.raises(NotYours):
        game.do("helping_hand", helper="Mox", operator="Kit", by="Kit")


@pytest.fixture
def tally(game):
    for reason, steps in (("a mob of 20", 4), ("blueprints", 4), ("a bribe", 5)):
        game.do("add_increment", tally="The raid", reason=reason, steps=steps)
    return game.state.all(Tally)[0].id


def test_a_tally_adds_to_the_boon_level(game, tally):
    game.skill("Kit", 1, 2, 12, 12, 10, tallies=[tally], boons=1)
    assert [die.sides for die in game.event("skill_rolled").roll.attempt.dice[2:]] == [12, 12, 10]


def test_only_control_attaches_a_tally(game, tally):
    with pytest.raises(NotYours):
        game.skill("Kit", tallies=[tally], by="Kit")
    for _ in range(2):
        game.do("attach_tally", tally=tally, operator="Kit")
    game.skill("Kit", 1, 2, 12, 12, 8, by="Kit")
    assert total(game) == 35


def stacks(game, handle="Mox"):
    return {each.name: each.count for each in game[handle].stacks}


@pytest.mark.parametrize(
    ("boosts", "face", "count"), [(0, 11, 0), (0, 12, 1), (0, 16, 1), (0, 17, 2), (2, 19, 3)]
)
def test_a_roll_applies_one_stack_and_one_more_for_each_full_five(game, boosts, face, count):
    game.skill(
        "Kit", face, kind="d20", boosts=boosts, difficulty=12, inflicts="bother", target="Mox"
    )
    assert stacks(game).get("Bother+", 0) == count


def test_stacks_accumulate_and_go_on_every_roll(game):
    for _ in range(2):
        game.skill("Kit", 6, 7, difficulty=12, inflicts="Bother+", target="Mox")
    for _ in range(2):
        game.skill("Mox", 6, 5)
        assert total(game) == 7


def test_a_success_shakes_off_one_stack_at_the_difficulty_that_applied_it(game):
    game.skill("Kit", 10, 9, difficulty=12, inflicts="On fire", target="Mox")
    game.skill("Mox", 6, 5, shakes_off="on fire", difficulty=2, by="Mox")
    assert stacks(game) == {"On fire+": 2}
    game.skill("Mox", 7, 5, shakes_off="On fire+", by="Mox")
    game.check("Mox", "body_save", 10, shakes_off="On fire+", by="Mox")
    assert stacks(game) == {}


def test_stacks_end_with_the_mission(game):
    game.do("set_stacks", operator="Mox", condition="Bane+", count=3)
    game.end_mission()
    assert stacks(game) == {}


def test_damage_can_have_advantage(game):
    game.do("start_encounter", 9, 1)
    game.attack("Kit", "Mox", "light_pistol", 7, 5, 6, 4, 1, 1, 2, 3, damage_advantage=1)
    assert game["Mox"].hp == 15
