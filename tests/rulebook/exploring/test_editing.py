from random import Random

import numpy as np
import pytest
import shapely

from rulebook.figures import Npc
from rulebook.maps.grid import Square
from rulebook.maps.lines import Lines
from rulebook.maps.segments import in_squares, joined, pieces_of
from rulebook.refusal import Refusal
from tests.rulebook.exploring.conftest import line


def walls_of(game):
    return sorted(map(in_squares, game.state.entities[game.prepared].fittings.walls))


def test_a_door_replaces_the_wall_that_it_is_drawn_along(game):
    game.prepare(6, 6, [line(0, 2, 6, 2)])
    game.do("draw_walls", map=game.prepared, walls=[line(3, 2, 2, 2, "door")])
    game.do("draw_walls", map=game.prepared, walls=[line(0, 2, 6, 2)])
    assert walls_of(game) == [[0, 2, 2, 2], [3, 2, 6, 2]]


def test_edits_in_prep_are_undone_and_redone_with_the_npcs_that_they_moved(game):
    game.prepare(6, 6)
    game.do("prepare_npc", prepared=game.prepared, template="guard", square="C3")
    states = [game.state.entities[game.prepared]]
    for tag, fields in (
        ("draw_walls", {"walls": [line(0, 2.5, 6, 2.5)]}),
        ("erase_walls", {"walls": [{"from": [1, 2.5], "to": [2, 2.5]}]}),
        ("resize_map", {"width": 4, "height": 4}),
        ("set_pin", {"square": "A1", "text": "Here"}),
    ):
        game.do(tag, map=game.prepared, **fields)
        states.append(game.state.entities[game.prepared])
    for forward, expected in ((False, states[-2::-1]), (True, states[1:])):
        for state in expected:
            game.do("step_through_edits", map=game.prepared, forward=forward)
            assert game.state.entities[game.prepared] == state
    with pytest.raises(Refusal, match="no edit to redo"):
        game.do("step_through_edits", map=game.prepared, forward=True)


def test_undoing_an_edit_leaves_a_door_that_was_opened_since(rooms):
    rooms.edit("draw_walls", walls=[line(5, 0, 5, 1, "door")])
    rooms.do("set_door", door=rooms.door.id)
    rooms.edit("step_through_edits")
    assert [door.open for door in rooms.map.fittings.doors] == [True]


def test_a_scene_gets_its_own_copy_of_a_map(rooms):
    rooms.edit("erase_walls", walls=[{"from": [3, 0], "to": [3, 3]}])
    assert (len(rooms.map.fittings.walls), len(walls_of(rooms))) == (0, 2)


def test_someone_who_would_be_left_on_a_wall_steps_aside(rooms):
    rooms.edit("draw_walls", walls=[line(1.5, 0, 1.5, 3)])
    assert rooms.at("Kit") in ("A2", "C2")


def test_more_than_five_thousand_segments_are_refused(game):
    game.prepare(100, 100, [line(x, y, x + 0.5, y) for x in range(100) for y in range(50)])
    with pytest.raises(Refusal, match="5,000 wall segments"):
        game.do("draw_walls", map=game.prepared, walls=[line(0, 99, 1, 99)])


@pytest.mark.parametrize("seed", range(10))
def test_cutting_walls_into_pieces_and_joining_them_gives_the_same_walls(seed):
    chance = Random(seed)
    walls = []
    for _ in range(40):
        x, y, length = (chance.randrange(5, 15) * 500 for _ in range(3))
        dx, dy = chance.choice([(1, 0), (0, 1), (1, 1), (-1, 0), (0, -1)])
        walls.append((x + 5000, y + 5000, x + 5000 + dx * length, y + 5000 + dy * length))
    again = joined(pieces_of(Lines(walls))[0])

    def shape(segments):
        return shapely.union_all(shapely.linestrings(np.array(list(segments)).reshape(-1, 2, 2)))

    assert shape(again).equals(shape(walls))
    assert len(again) <= len(walls)


def test_a_maps_npcs_leave_with_it_unless_they_are_allies_or_are_placed(rooms):
    rooms.npc("Hound", patrol=(Square(5, 0),))
    rooms.npc("Friend", friendly=True)
    rooms.show(4, 4, fog=False, Kit="A1", Hound="D4")
    assert {npc.handle: npc.patrol for npc in rooms.state.all(Npc)} == {"Hound": (), "Friend": ()}
    assert "Guard" not in rooms.read_by("Kit")
