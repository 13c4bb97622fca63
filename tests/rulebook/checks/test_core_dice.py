from collections import Counter

import pytest

from rulebook.checks.core_dice import held, worded
from rulebook.refusal import Refusal
from rulebook.sheet.terms import Organization


@pytest.fixture
def game(game):
    game.given("Kit", rank=7, organization_skills=("tech", "ranged"))
    return game


def pool(game):
    return worded(held(game["Kit"]))


def break_one(game, into, **fields):
    game.do("break_core_die", operator="Kit", into=into, **fields)


@pytest.mark.parametrize(
    ("rank", "whole", "smallest"),
    [
        *[(1, "1d4", 1), (2, "1d6", 2), (3, "1d8", 4), (4, "1d10", 8), (5, "1d12", 16)],
        *[(6, "2d12", 32), (7, "3d12", 48), (8, "4d12", 64), (9, "5d12", 80), (10, "6d12", 96)],
    ],
)
def test_each_rank_holds_its_dice_and_puts_at_most_its_rank_on_a_roll(game, rank, whole, smallest):
    game.given("Kit", rank=rank)
    assert pool(game) == whole
    for _ in range(int(whole[0]) if rank > 1 else 0):
        break_one(game, 4)
    assert held(game["Kit"]) == Counter({4: smallest})
    with pytest.raises(Refusal, match=f"Rank {rank} allows {rank}"):
        game.skill("Kit", core=[4] * (rank + 1))
    game.skill("Kit", 1, 2, *[4] * rank, core=[4] * rank)
    assert game.event("skill_rolled").roll.total == 3 + 4 * rank
    assert held(game["Kit"]).total() == smallest - rank


def test_dice_break_one_by_one_doubling_at_each_step(game):
    break_one(game, 10)
    break_one(game, 6)
    assert pool(game) == "1d12 + 2d10 + 8d6"


def test_pieces_do_not_break_again_and_nothing_breaks_upward(game):
    game.given("Kit", rank=4)
    with pytest.raises(Refusal, match="only into smaller"):
        break_one(game, 10)
    break_one(game, 8)
    with pytest.raises(Refusal, match="pieces do not break again"):
        break_one(game, 4)


def test_the_briefing_ends_with_that_operators_first_roll(game):
    game.check("Mox", "speed", 10)
    break_one(game, 8)
    game.check("Kit", "speed", 10)
    with pytest.raises(Refusal, match="has rolled in this Mission"):
        break_one(game, 8)


def test_the_pool_comes_back_whole_and_can_be_broken_in_downtime(game):
    break_one(game, 8)
    game.skill("Kit", 1, 2, 3, core=[8])
    assert pool(game) == "2d12 + 3d8"
    game.end_mission()
    assert pool(game) == "3d12"
    game.do("start_downtime", seconds=9)
    break_one(game, 10)
    game.fire_timer()
    game.do("start_mission", name="Thaw")
    assert pool(game) == "2d12 + 2d10"


def test_they_serve_only_the_organizations_skills_and_must_be_in_hand(game):
    with pytest.raises(Refusal, match="only the organization’s Skills: Tech, Ranged"):
        game.skill("Kit", skill="stealth", core=[12])
    with pytest.raises(Refusal, match="Core dice are: 3d12"):
        game.skill("Kit", core=[8])


def test_any_number_of_d10s_and_d12s_gives_one_advantage(game):
    game.skill("Kit", 1, 2, 1, 1, 3, 4, 5, 6, core=[12, 12])
    assert (game.event("skill_rolled").roll.total, pool(game)) == (18, "1d12")


@pytest.mark.parametrize(
    ("organization", "exceptions", "reading"),
    [
        ("corporation", (), "16 against TN 14"),
        ("syndicate", (), "11 against TN 9"),
        ("corporation", ("tech",), "11 against TN 9"),
        ("syndicate", ("tech",), "16 against TN 14"),
    ],
)
def test_corporation_dice_add_and_syndicate_dice_come_off_the_target(
    game, organization, exceptions, reading
):
    game.given("Kit", organization=Organization(organization), core_exceptions=exceptions)
    break_one(game, 8)
    game.skill("Kit", 6, 5, 5, core=[8], difficulty=14)
    assert f"Success · {reading}" in game.read_by("Mox")


def test_syndicate_dice_come_off_an_opposing_roll_and_off_a_d100(game):
    game.given("Kit", organization=Organization.SYNDICATE)
    break_one(game, 8)
    game.check("Kit", "speed", 45, 6, skill="tech", core=[8])
    assert game.event("check_rolled").roll.total == 39
    game.do("start_encounter", 9, 1)
    game.attack("Kit", "Mox", "heavy_pistol", 1, 2, 8, 4, 5, 3, core=[8])
    assert "Hit · 3 against 1 (9 − 8 Core dice)" in game.read_by("Mox")


@pytest.fixture
def late(game):
    game.given("Kit", late_core=True)
    break_one(game, 8)
    return game


def test_late_dice_come_after_the_roll_before_the_outcome_and_without_advantage(late):
    late.skill("Kit", 2, 3, difficulty=14)
    assert ("Rolled 5" in late.read_by("Kit"), "Failure" in late.read_by("Kit")) == (True, False)
    late.answer("late_core", "1d12 + d8", 5, 4, by="Kit")
    assert "Success · 14 against TN 14" in late.read_by("Kit")
    assert pool(late) == "1d12 + 3d8"


def test_late_dice_count_toward_the_rank_with_those_already_on_the_roll(late):
    late.given("Kit", rank=6, core_broken=(4,))
    late.skill("Kit", 2, 3, *[1] * 5, core=[4] * 5)
    with pytest.raises(Refusal, match="allows 6"):
        late.answer("late_core", "2d4")
    with pytest.raises(Refusal, match="as in 1d12"):
        late.answer("late_core", "all of them")


def test_by_default_none_are_added_and_other_skills_are_not_held_up(late):
    late.skill("Kit", 2, 3, skill="stealth")
    assert late.prompts == []
    late.check("Kit", "speed", 45, skill="tech")
    late.fire_timer()
    assert (late["Kit"].conviction, pool(late)) == (19, "2d12 + 4d8")


def test_an_attack_waits_for_late_dice_before_the_defense_is_rolled(late):
    late.do("start_encounter", 9, 1)
    late.attack("Kit", "Mox", "heavy_pistol", 1, 2)
    late.answer("late_core", "1d12", 9, 4, 5, 7)
    assert late["Mox"].hp == 13


def test_changing_rank_and_back_does_not_refill_the_pool(game):
    break_one(game, 8)
    game.skill("Kit", 1, 2, 3, core=[8])
    for rank in (2, 7):
        game.do("adjust", operator="Kit", set={"rank": rank})
    assert pool(game) == "2d12 + 3d8"
