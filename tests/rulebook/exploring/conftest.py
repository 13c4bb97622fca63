import pytest

from rulebook.board.positions import square_of
from rulebook.board.scene_maps import known_map, map_in, situation_in
from rulebook.combat.prepared import Prepared
from rulebook.maps.segments import in_squares
from tests.rulebook.scenario import Scenario


def line(x1, y1, x2, y2, kind="wall"):
    return {"from": [x1, y1], "to": [x2, y2], "kind": kind}


TWO_ROOMS = [line(3, 0, 3, 1), line(3, 2, 3, 3), line(3, 1, 3, 2, "door")]


def names(squares):
    return " ".join(sorted(map(str, squares)))


class Heist(Scenario):
    def prepare(self, width, height, walls=(), *, fog=True, sight=None):
        self.do("prepare_encounter", name="Vault", map=["." * width] * height)
        self.prepared = self.state.all(Prepared)[-1].id
        if walls:
            self.do("draw_walls", map=self.prepared, walls=walls)
        self.do("set_fog", map=self.prepared, on=fog, sight=sight)

    def show(self, width, height, walls=(), *, fog=True, sight=None, **places):
        """An NPC that is named here comes on with the map, so nobody has seen it before."""
        self.prepare(width, height, walls, fog=fog, sight=sight)
        for handle in places.keys() - self.state.entities.keys():
            self.npc(handle, out_of_sight=fog)
        self.do("show_map", prepared=self.prepared, places=places)

    def edit(self, tag, **fields):
        self.do(tag, map=self.map.id, **fields)

    def walk(self, handle, to, *dice):
        self.do("move", *dice, by=handle, combatant=handle, to=to)

    def at(self, handle):
        return str(square_of(self.state, handle))

    @property
    def map(self):
        return map_in(self.state, self.state.first_scene)

    @property
    def situation(self):
        return situation_in(self.state, self.state.first_scene)

    @property
    def chart(self):
        return self.situation.chart

    @property
    def known(self):
        return known_map(self.state, self.map)

    @property
    def known_walls(self):
        return sorted(map(in_squares, self.known.fittings.walls))

    @property
    def door(self):
        return self.map.fittings.doors[0]

    @property
    def marks(self):
        return {at.name: str(at.square) for at in self.situation.last_seen.values() if at.lost}


@pytest.fixture
def game():
    game = Heist("Kit")
    game.do("start_mission", name="Cold Storage")
    return game


@pytest.fixture
def rooms(game):
    """Two rooms of three squares by three, with a closed door between."""
    game.show(6, 3, TWO_ROOMS, Kit="B2", Guard="F2")
    return game
