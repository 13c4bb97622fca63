"""Two wall squares that touch at a corner leave no gap."""

from fractions import Fraction
from itertools import product

import pytest

from rulebook.maps.grid import Grid
from rulebook.refusal import Refusal

ACROSS_A_CORNER = "K#.. #G.. ...M"


@pytest.fixture
def game(game):
    game.npc("Guard")
    return game


@pytest.mark.parametrize("mirrored", [False, True])
def test_no_line_crosses_a_diagonal_wall(mirrored):
    rows = ["." * y + "#" + "." * (7 - y) for y in range(8)]
    grid = Grid(tuple(row[::-1] if mirrored else row for row in rows))

    def side(square):
        return (7 - square.x if mirrored else square.x) > square.y

    for start, end in product(grid.floor, repeat=2):
        assert grid.is_clear(start, end) == (side(start) == side(end)), (start, end)


def test_two_walls_block_what_each_does_and_the_lines_through_their_shared_corner():
    empty = Grid(("." * 8,) * 8)
    first = Grid((*empty.rows[:3], "...#....", *empty.rows[4:]))
    second = Grid((*empty.rows[:4], "....#...", *empty.rows[5:]))
    both, corner = Grid(first.rows[:4] + second.rows[4:]), Fraction(7, 2)
    for start, end in product(both.floor, repeat=2):
        in_line = (end.x - start.x) * (corner - start.y) == (end.y - start.y) * (corner - start.x)
        between = in_line and min(start.x, end.x) < corner < max(start.x, end.x)
        clear = first.is_clear(start, end) and second.is_clear(start, end) and not between
        assert both.is_clear(start, end) == clear, (start, end)


@pytest.mark.parametrize("weapon", ["katana", "smg", "frag"])
def test_no_blade_bullet_or_throw_passes(game, weapon):
    game.fight_on(ACROSS_A_CORNER, 9, 6, 3)
    with pytest.raises(Refusal, match="wall is in the way"):
        game.attack("Kit", "Guard", weapon)


def test_a_blast_stops_there(game):
    game.fight_on("G#..... #...K.M .......", 9, 6, 3)
    game.do("attack", 7, 5, attacker="Kit", weapon="frag", square="B2")
    assert game["Guard"].hp == 20
    assert "Guard" not in game.read_by("Kit")


def test_cover_on_the_far_side_is_not_at_hand(game):
    game.fight_on("K#.. #+.. ..GM", 9, 6, 3)
    with pytest.raises(Refusal, match="next to a cover square"):
        game.do("take_cover", combatant="Kit")


def test_first_aid_does_not_reach_across(game):
    game.given("Mox", hp=0)
    game.fight_on("K#.. #M.. ...G", 9, 6, 3)
    with pytest.raises(Refusal, match="Move next to Mox"):
        game.do("first_aid", combatant="Kit", patient="Mox")


def test_closing_in_goes_around(game):
    game.fight_on("..... .K#.. .#G.. ....M", 9, 6, 3)
    game.do("close_on", combatant="Kit", target="Guard", ap=1)
    assert str(game.place("Kit").square) == "D2"


def test_an_npc_walks_around_before_it_strikes(game):
    game.given("Guard", weapons=("katana",))
    game.fight_on("......... .G#...... .#K...... ........M", 6, 3, 9)
    game.do("play_stance", 1, 2, 3, 4, combatant="Guard")
    assert str(game.place("Guard").square) == "D2"
