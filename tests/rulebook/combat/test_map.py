from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rulebook.maps.grid import Grid, Square, Terrain
from rulebook.refusal import NotYours, Refusal


@pytest.fixture
def game(game):
    game.npc("Guard")
    return game


def test_squares_are_named_as_in_a_spreadsheet():
    assert [str(Square(*each)) for each in ((0, 0), (25, 3), (39, 39))] == ["A1", "Z4", "AN40"]
    assert Square.named(" an40") == (39, 39)


def test_a_wall_blocks_exactly_the_lines_that_pass_through_its_inside():
    grid, half = Grid((".....", ".....", "..#..", ".....", ".....")), Fraction(1, 2)
    for start, end in product(grid.floor, repeat=2):
        points = (
            (start.x + (end.x - start.x) * step, start.y + (end.y - start.y) * step)
            for step in (Fraction(n, 97) for n in range(97))
        )
        inside = any(abs(x - 2) < half and abs(y - 2) < half for x, y in points)
        assert grid.is_clear(start, end) == (not inside), (start, end)


@pytest.mark.parametrize(("to", "ap"), [("E1", 2), ("E3", 2), ("F1", 1), ("M1", 0)])
def test_each_move_is_four_squares_and_a_diagonal_is_one(game, to, ap):
    game.fight_on("K.............. ............... .............MG", 9, 6, 3)
    game.move("Kit", to)
    assert (str(game.place("Kit").square), game.place("Kit").ap) == (to, ap)


@pytest.mark.parametrize(
    ("drawing", "to", "refusal"),
    [
        ("K#. .#. M#G", "C1", "block every way"),
        ("KG. M#. ##.", "C1", "block every way"),
        ("K#. #.. .MG", "B2", "block every way"),
        ("K#. ... .MG", "B1", "B1 is a wall"),
        ("K.. ... .MG", "B3", "Mox is on B3"),
        ("K.. ... .MG", "D1", "runs from A1 to C3"),
        ("K.............. .............MG", "N1", "takes 4 AP, and Kit has 3"),
    ],
)
def test_a_move_that_cannot_be_made_says_why(game, drawing, to, refusal):
    game.fight_on(drawing, 9, 6, 3)
    with pytest.raises(Refusal, match=refusal):
        game.move("Kit", to)


def test_allies_and_the_fallen_can_be_passed(game):
    game.given("Guard", hp=0)
    game.fight_on("KMG. ####", 9, 6, 3)
    game.move("Kit", "D1")
    assert game.drawn == [".MGK", "####"]


def test_boosts_and_bothers_are_two_squares_each_named_or_stacked(game):
    game.fight_on("K.............. .............MG", 9, 6, 3)
    game.move("Kit", "G1", boosts=1)
    assert game.place("Kit").ap == 2
    game.do("set_stacks", operator="Kit", condition="Bother+", count=1)
    game.move("Kit", "J1")
    assert game.place("Kit").ap == 0


def test_cover_needs_a_cover_square_and_ends_on_moving(game):
    game.fight_on("K.+.. ...MG", 9, 6, 3)
    with pytest.raises(Refusal, match="next to a cover square"):
        game.do("take_cover", combatant="Kit")
    game.move("Kit", "B1")
    game.do("take_cover", combatant="Kit")
    assert game.place("Kit").cover
    game.move("Kit", "B2")
    assert not game.place("Kit").cover


def test_with_no_map_a_move_costs_its_ap_and_leaves_cover(game):
    game.do("start_encounter", 9, 6, 3)
    game.do("take_cover", combatant="Kit")
    game.do("move", combatant="Kit")
    assert (game.place("Kit").cover, game.place("Kit").ap) == (False, 1)


def test_fleeing_is_from_the_edge(game):
    game.fight_on("... .K. M.G", 9, 6, 3)
    with pytest.raises(Refusal, match="edge of the map"):
        game.do("flee", combatant="Kit")
    game.move("Kit", "B1")
    game.do("flee", combatant="Kit")
    assert game.order == ["Mox", "Guard"]


@pytest.mark.parametrize(
    ("weapon", "reach"),
    {
        "unarmed": 1,
        "light_melee": 1,
        "katana": 1,
        "light_pistol": 10,
        "heavy_pistol": 12,
        "smg": 12,
        "shotgun": 8,
        "frag": 8,
    }.items(),
)
def test_each_weapon_has_its_reach(game, weapon, reach):
    game.fight_on(f"K{'.' * reach}G M{'.' * reach}.", 9, 6, 3)
    with pytest.raises(Refusal, match=f"{reach + 1} squares away, and .* reaches {reach}"):
        game.attack("Kit", "Guard", weapon)
    game.move("Kit", "B1")
    game.attack("Kit", "Guard", weapon, 1, 2, 3, 4)
    assert game.place("Kit").ap == 0


def test_a_wall_blocks_an_attack_but_its_corner_does_not(game):
    game.fight_on("K#G .M.", 9, 6, 3)
    with pytest.raises(Refusal, match="wall is in the way"):
        game.attack("Kit", "Guard", "smg")
    game.attack("Kit", "Mox", "smg", 1, 2, 3, 4)


@pytest.mark.parametrize(("gap", "dice"), [(2, [5, 5]), (3, [5])])
def test_a_shotgun_drops_a_die_past_three_squares(game, gap, dice):
    game.fight_on(f"K{'.' * gap}G M{'.' * gap}.", 9, 6, 3)
    game.attack("Kit", "Guard", "shotgun", 7, 5, 6, 4, *dice)
    assert game["Guard"].hp == 20 - sum(dice)


def test_a_blast_has_one_attack_and_one_damage_roll_and_each_defends(game):
    for handle in ("Brute", "Drone", "Sheltered"):
        game.npc(handle)
    game.fight_on("K....M..... ......G#S.. .....B...D.", 9, 6, 3, 2, 1, 1)
    attack, defenses, damage, critical = (7, 5), (6, 4, 2, 1, 9, 8), (1, 2, 3, 4), 6
    game.do(
        "attack", *attack, *defenses, *damage, critical, attacker="Kit", weapon="frag", square="G2"
    )
    hp = {handle: game[handle].hp for handle in ("Mox", "Guard", "Brute", "Drone", "Sheltered")}
    assert hp == {"Mox": 10, "Guard": 4, "Brute": 20, "Drone": 20, "Sheltered": 20}


def test_a_blast_with_no_map_names_its_targets_and_rolls_one_mishap(game):
    game.do("start_encounter", 9, 6, 3)
    game.attack("Kit", "Guard", "frag", 6, 6, 6, 4, 6, 4, 1, 1, 1, 1, 2, targets=["Mox"])
    assert [(game[each].hp, game.place(each).knocked_down) for each in ("Guard", "Mox")] == [
        (16, True)
    ] * 2


def test_only_an_area_weapon_takes_several_targets(game):
    game.do("start_encounter", 9, 6, 3)
    with pytest.raises(Refusal, match="SMG takes one target"):
        game.attack("Kit", "Guard", "smg", targets=["Mox"])


def test_the_nearest_goes_by_squares_and_control_breaks_only_a_tie(game):
    game.add("Juno")
    game.fight_on("M..K.J ....G.", 9, 6, 4, 3)
    game.panic("Kit", "bad_vibes")
    assert (game["Juno"].conviction, game["Mox"].conviction, game.prompts) == (19, 20, [])
    game.do("place", combatant="Mox", to="B1")
    game.panic("Kit", "bad_vibes")
    assert game.prompts == [("nearest", "Kit")]


def test_nearby_is_within_ten_squares(game):
    game.fight_on("K..........M ...........G", 9, 6, 3)
    game.panic("Kit", "on_the_edge")
    game.check("Mox", "fear_save", 62)
    game.do("place", combatant="Mox", to="K1")
    game.check("Mox", "fear_save", 62, 3)
    assert game.event("panic_checked").subject == "Kit"


def test_a_frenzy_out_of_reach_waits_then_closes_in_and_allows_no_other_move(game):
    game.given("Kit", weapons=("katana",))
    game.fight_on(".K....M .....#G", 9, 6, 3)
    game.panic("Kit", "violent_frenzy")
    with pytest.raises(Refusal, match="must attack Mox"):
        game.move("Kit", "A1")
    game.end_turn(7, 5, 6, 4, 1)
    assert (game.drawn[0], game["Mox"].hp) == (".....KM", 17)


def test_passing_runs_one_who_must_flee_to_the_edge_and_off_it(game):
    game.panic("Kit", "gutless")
    game.fight_on("M.... ..... ..K.. ..... ....G", 9, 6, 3, 62)
    game.end_turn()
    assert (game.order, game.encounter.active) == (["Mox", "Guard"], "Mox")


def test_the_squad_starts_on_its_squares_and_npcs_across_the_map(game):
    game.do("start_encounter", 9, 6, 3, map=[".@...", ".....", ".@..."])
    assert game.drawn == [".K...", "....G", ".M..."]


def test_whoever_is_walled_in_or_cut_off_steps_aside(game):
    game.fight_on("K..G M...", 9, 6, 3)
    game.do("paint_map", map=game.encounter.id, terrain="wall", squares=["A1"])
    game.do("resize_map", map=game.encounter.id, width=3, height=2)
    assert game.drawn == ["#KG", "M.."]


def test_only_control_paints_and_places(game):
    game.fight_on("K..G M...", 9, 6, 3)
    with pytest.raises(NotYours):
        game.do("place", combatant="Kit", to="B1", by="Kit")


@pytest.mark.parametrize(
    ("rows", "refusal"),
    [
        (["..", "..."], "as long as the first"),
        (["." * 101] * 2, "2 to 100"),
        (["..", ".x"], "Draw with"),
    ],
)
def test_a_badly_drawn_map_is_refused(game, rows, refusal):
    with pytest.raises(Refusal, match=refusal):
        game.do("start_encounter", map=rows)


def test_shared_distances_follow_the_walls_the_goals_and_whoever_is_in_the_way():
    chance = Random(0)
    grid = Grid(("." * 6,) * 6)
    squares = sorted(grid.floor)
    for _ in range(200):
        if chance.random() < 0.3:
            grid = grid.painted([chance.choice(squares)], chance.choice(list(Terrain)))
        goals, blocked = chance.sample(squares[:3], 1), chance.sample(squares[6:9], 2)
        assert grid.steps_to(goals, blocked) == Grid(grid.rows).routes(goals, blocked).steps
