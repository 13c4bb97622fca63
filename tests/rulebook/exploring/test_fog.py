from random import Random

import pytest

from rulebook.figures import Npc
from rulebook.maps.area import Area
from rulebook.maps.grid import Square
from rulebook.refusal import Refusal
from rulebook.secrecy import knows_of
from tests.rulebook.exploring.conftest import TWO_ROOMS, Heist, line, names

FIRST_ROOM = "A1 A2 A3 B1 B2 B3 C1 C2 C3"


def test_behind_a_closed_door_nothing_is_seen(rooms):
    assert names(rooms.chart.visible) == FIRST_ROOM
    assert not knows_of(rooms.state, rooms.seat("Kit"), rooms["Guard"])
    assert "Guard" not in rooms.read_by("Kit")


def test_an_open_door_shows_what_is_in_line_and_the_guard_is_met(rooms):
    rooms.given("Guard", horror=True)
    rooms.do("set_door", door=rooms.door.id, open=True)
    assert names(rooms.chart.visible) == f"{FIRST_ROOM} D2 E2 F1 F2 F3"
    assert "The squad finds 5 new squares." in rooms.read_by("Kit")
    assert "In sight: Guard on F2" in rooms.read_by("Kit")
    assert "A horror · Guard" in rooms.read_by("Kit")


def test_a_mark_stays_where_the_guard_was_last_seen(rooms):
    rooms.do("set_door", door=rooms.door.id, open=True)
    rooms.do("set_door", door=rooms.door.id, open=False)
    assert (len(rooms.chart.visible), len(rooms.chart.explored)) == (9, 14)
    rooms.do("place", combatant="Guard", to="D3")
    assert (rooms.marks, rooms.read_by("Kit")) == ({"Guard": "F2"}, "")
    rooms.do("remove_npc", npc="Guard")
    assert (rooms.marks, rooms.read_by("Kit")) == ({"Guard": "F2"}, "")


def test_only_the_first_sight_of_an_npc_is_a_meeting(rooms):
    rooms.given("Guard", horror=True)
    for is_open in (True, False, True):
        rooms.do("set_door", door=rooms.door.id, open=is_open)
    assert "In sight" in rooms.read_by("Kit")
    assert "horror" not in rooms.read_by("Kit")
    assert rooms.marks == {}


def test_the_first_guard_to_be_seen_has_no_number(game):
    game.show(6, 3, TWO_ROOMS, Kit="B2")
    for square in ("D1", "D3", "F2"):
        game.do("add_npc", name="Guard", square=square)
    game.do("set_door", door=game.door.id)
    assert "In sight: Guard on F2" in game.read_by("Kit")
    assert sorted(npc.handle for npc in game.state.all(Npc)) == ["Guard", "Guard 2", "Guard 3"]


def test_someone_who_is_down_sees_only_their_own_square(rooms):
    rooms.given("Kit", hp=0, stable=True)
    rooms.do("freeze_map")
    assert (names(rooms.chart.visible), len(rooms.chart.explored)) == ("B2", 9)


def test_every_step_of_a_walk_explores(game):
    game.show(12, 3, [line(0, 1, 5, 1), line(6, 1, 12, 1)], sight=1, Kit="A2")
    game.edit("reveal_squares", squares=[f"{column}2" for column in "ABCDEFGHIJKL"])
    game.walk("Kit", "L2")
    assert Square.named("F1") in game.chart.explored - game.chart.visible


def test_a_walk_goes_over_explored_squares_only(rooms):
    with pytest.raises(Refusal, match="E2 is unexplored"):
        rooms.walk("Kit", "E2")


def test_a_walk_stops_where_an_npc_comes_into_sight_and_costs_what_was_walked(game):
    game.show(12, 3, sight=3, Kit="A2", Guard="F1")
    game.edit("reveal_squares", squares=[f"{column}2" for column in "ABCDEFGHIJKL"])
    game.do("start_encounter", 9, 1)
    game.walk("Kit", "L2")
    assert (game.at("Kit"), game.place("Kit").ap) == ("C2", 2)


def test_a_wall_that_is_built_out_of_sight_is_found_by_walking_up_to_it(game):
    game.show(8, 2, sight=1, Kit="A1")
    game.edit("reveal_squares", squares=[f"{column}1" for column in "ABCDEFGH"])
    game.edit("draw_walls", walls=[line(5, 0, 5, 2)])
    assert (game.known_walls, game.read_by("Kit")) == ([], "")
    game.walk("Kit", "H1")
    assert (game.at("Kit"), game.known_walls) == ("E1", [[5, 0, 5, 2]])
    assert "something is in the way" in game.read_by("Kit")


def test_doors_and_cover_are_remembered_as_they_were_last_seen(game):
    game.show(9, 3, TWO_ROOMS, sight=2, Kit="I2")
    game.edit("reveal_squares", squares=["D2", "E2", "F2"])
    game.do("set_door", door=game.door.id)
    game.edit("paint_map", terrain="cover", squares=["E2"])
    assert (game.known.fittings.doors[0].open, game.known.grid.rows[1]) == (False, "." * 9)
    game.walk("Kit", "F2")
    assert (game.known.fittings.doors[0].open, game.known.grid.rows[1]) == (True, "....+....")


def test_covering_squares_forgets_them_and_their_walls(game):
    game.show(9, 3, TWO_ROOMS, sight=2, Kit="I2")
    before = game.known
    game.edit("reveal_squares", squares=["D1", "D2"])
    assert (game.known_walls, len(game.known.fittings.doors)) == ([[3, 0, 3, 1]], 1)
    game.edit("reveal_squares", squares=["D1", "D2", "I2"], revealed=False)
    assert game.known == before


def test_walls_are_known_only_where_they_bound_explored_squares(game):
    behind = [line(3, 1.5, 6, 1.5), line(3.3, 0, 3.3, 3)]
    game.show(6, 3, [line(3, 0, 3, 3), line(0, 3, 6, 3), *behind], Kit="B2")
    assert game.known_walls == [[0, 3, 3, 3], [3, 0, 3, 3]]


def test_a_wall_just_past_a_squares_edge_still_bounds_it(game):
    game.show(6, 3, [line(3.2, 0, 3.2, 3)], Kit="B2")
    assert game.known_walls == [[3.2, 0, 3.2, 3]]


def test_wall_squares_are_known_by_the_floor_beside_them(game):
    game.do("prepare_encounter", name="Vault", map=["..##+", "..##@"])
    game.do("set_fog", map="id-3")
    game.do("show_map", prepared="id-3", places={"Kit": "A1"})
    assert game.known.grid.rows == ("..#..", "..#..")


@pytest.mark.parametrize("fog", [True, False])
def test_a_secret_door_cannot_be_told_from_a_wall(fog):
    games = [Heist("Kit"), Heist("Kit")]
    for game, walls in zip(games, (TWO_ROOMS, [line(3, 0, 3, 3)]), strict=True):
        game.do("start_mission", name="Cold Storage")
        game.prepare(6, 3, walls, fog=fog)
        for door in game.state.entities[game.prepared].fittings.doors:
            game.do("edit_door", map=game.prepared, door=door.id, secret=True)
        game.do("show_map", prepared=game.prepared, places={"Kit": "C2"})
    secret, plain = games
    assert secret.known == plain.known
    with pytest.raises(Refusal, match="no such door"):
        secret.do("set_door", by="Kit", combatant="Kit", door=secret.door.id)
    secret.edit("edit_door", door=secret.door.id, secret=False)
    assert (secret.known_walls, secret.known.fittings.doors) == (
        [[3, 0, 3, 1], [3, 2, 3, 3]],
        (secret.door,),
    )


@pytest.mark.parametrize("seed", range(10))
def test_what_is_known_does_not_depend_on_what_lies_outside_a_closed_room(seed):
    room = [line(4, 4, 9, 4), line(9, 4, 9, 9), line(9, 9, 4, 9), line(4, 9, 4, 4)]
    known = []
    for chance in (Random(seed), Random(seed + 100)):
        outside = [
            line(*(round(chance.uniform(*span), 2) for span in ((9.05, 14), (0, 14)) * 2), kind)
            for kind in chance.choices(["wall", "window", "door"], k=20)
        ]
        game = Heist("Kit")
        game.do("start_mission", name="Cold Storage")
        game.show(14, 14, room + outside, Kit="G7")
        known.append(game.known)
    assert known[0] == known[1]
    assert known[0].explored == Area.of((x, y) for x in range(4, 9) for y in range(4, 9))


def test_players_are_told_only_the_part_of_an_npcs_walk_that_they_saw(game):
    game.show(9, 3, [line(0, 1, 4, 1), line(5, 1, 9, 1)], Kit="E3", Guard="A1")
    game.move("Guard", "I1")
    assert "Guard moves from E1 to E1" not in game.read_by("Kit")
    assert "Guard is on E1. · out of sight" in game.read_by("Kit")
    assert "A1" not in game.read_by("Kit")
    assert "Guard moves from A1 to I1." in game.read_by("Control")
    assert game.marks == {"Guard": "E1"}


def test_an_alert_npc_that_sees_nobody_heads_for_where_its_side_last_saw_someone(game):
    game.show(12, 3, [line(0, 1, 2, 1)], sight=3, Kit="E2", Guard="H2")
    game.do("place", combatant="Kit", to="A1")
    game.do("start_encounter", 1, 9)
    game.do("play_stance", combatant="Guard")
    assert game.at("Guard") == "E2"


def test_an_npc_that_never_saw_anyone_stays_where_it_is(rooms):
    rooms.do("start_encounter", 1, 9)
    rooms.do("play_stance", combatant="Guard")
    assert rooms.at("Guard") == "F2"


def test_an_attack_that_meets_an_unknown_wall_is_not_refused_but_comes_to_nothing(game):
    game.add("Mox")
    game.show(12, 3, [line(5, 0, 5, 3)], sight=2, Kit="A2", Mox="K2", Guard="I2")
    game.do("start_encounter", 9, 5, 1)
    game.attack("Kit", "Guard", "smg")
    assert "Something unseen is in the way" in game.read_by("Kit")
    assert game.place("Kit").ap == 1


def test_putting_the_map_away_keeps_unseen_npcs_secret(rooms):
    rooms.do("put_map_away")
    assert (rooms.map, rooms["Guard"].hidden) == (None, True)
