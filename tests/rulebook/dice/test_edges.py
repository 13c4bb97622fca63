import pytest

from rulebook.dice.edges import Edge, Kind, Pool, ladder
from rulebook.dice.rolls import throw
from rulebook.dice.source import Dice
from rulebook.refusal import Refusal
from tests.rulebook.scenario import NoChance


def roll(pool, *faces):
    dice = Dice(NoChance(), faces)
    result = throw(pool, dice)
    dice.put_away()
    return result


def d20(**edges):
    return Pool.of(1, 20, [Edge(Kind(kind), "", amount) for kind, amount in edges.items()])


@pytest.mark.parametrize(
    ("level", "dice"),
    [
        (0, []),
        (1, [4]),
        (2, [6]),
        (3, [8]),
        (4, [10]),
        (5, [12]),
        (6, [12, 4]),
        (21, [12] * 4 + [4]),
    ],
)
def test_the_ladder_starts_over_beside_each_d12(level, dice):
    assert ladder(level) == dice


def test_boons_and_banes_cancel_before_rolling_and_boosts_add_two():
    assert roll(d20(boon=2, bane=1, boost=2), 10, 3).total == 17


def test_net_banes_and_bothers_subtract():
    assert roll(d20(boon=1, bane=3, bother=1), 10, 6).total == 2


def test_advantage_makes_the_whole_roll_again():
    assert roll(d20(boon=1, advantage=1), 10, 4, 12, 1).total == 14


@pytest.mark.parametrize(
    ("advantage", "disadvantage", "faces", "total"),
    [(2, 2, [7], 7), (9, 0, [1, 2, 9, 3], 9), (0, 9, [5, 2, 9, 3], 2), (1, 2, [8, 4], 4)],
)
def test_advantage_cancels_and_stacks_to_four_attempts(advantage, disadvantage, faces, total):
    assert roll(d20(advantage=advantage, disadvantage=disadvantage), *faces).total == total


def test_a_wild_die_rolls_again_on_its_top_face():
    assert roll(d20(wild=6), 10, 6, 6, 2).total == 24


def test_on_a_d100_help_comes_off_the_result():
    pool = Pool.d100([Edge(Kind.BOON, ""), Edge(Kind.BOOST, "", 2), Edge(Kind.BOTHER, "")])
    assert roll(pool, 50, 3).total == 45


@pytest.mark.parametrize(("pool", "face"), [(d20(), 21), (d20(), 0), (Pool.d100([]), 100)])
def test_a_face_that_the_die_lacks_is_refused(pool, face):
    with pytest.raises(Refusal, match=f"has no {face}"):
        roll(pool, face)


def test_a_face_left_over_is_refused():
    with pytest.raises(Refusal, match="4 left over"):
        roll(d20(), 10, 4)
