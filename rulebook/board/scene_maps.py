"""The map that a Scene shows, and what goes on there.

They are two entities, so that the undo record of a move does not copy the walls.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from rulebook.board.encounter import encounter_in
from rulebook.maps.chart import Chart, Known, as_known
from rulebook.maps.grid import Grid, Square
from rulebook.maps.layout import Layout
from rulebook.refusal import Refusal
from rulebook.state import State
from rulebook.table import Table


@dataclass(frozen=True, kw_only=True)
class SceneMap(Layout):
    id: str
    scene: str


@dataclass(frozen=True, kw_only=True)
class LastSeen:
    name: str
    square: Square
    lost: bool = False
    """The NPC is out of sight, so this is its mark."""


@dataclass(frozen=True, kw_only=True)
class Situation:
    id: str
    scene: str
    tokens: Mapping[str, Square] = field(default_factory=dict)
    """Where those stand who are in no fight. A `Combatant` has its own square."""
    frozen: bool = False
    chart: Chart = field(default_factory=Chart)
    last_seen: Mapping[str, LastSeen] = field(default_factory=dict)
    """By the NPC's id."""
    sighting: Square | None = None
    """Where the squad's enemies last saw one of it."""


def map_in(state: State, scene_id: str | None) -> SceneMap | None:
    """A fight can have a plain grid of its own, which ends with it. That goes by the fight's id."""
    return state.once(_map_in, scene_id)


def _map_in(state: State, scene_id: str | None) -> SceneMap | None:
    for shown in state.all(SceneMap):
        if shown.scene == scene_id:
            return shown
    fight = encounter_in(state, scene_id)
    return _own_map(fight.id, fight.scene, fight.grid) if fight and fight.grid else None


@lru_cache(maxsize=32)
def _own_map(fight_id: str, scene_id: str, grid: Grid) -> SceneMap:
    """The same one from state to state, so that what is worked out from it is kept."""
    return SceneMap(id=fight_id, scene=scene_id, grid=grid)


@lru_cache(maxsize=32)
def _known_whole(grid: Grid) -> Known:
    return Known(grid=grid)


def situation_in(state: State, scene_id: str | None) -> Situation | None:
    """Every stored `SceneMap` has one."""
    return next((found for found in state.all(Situation) if found.scene == scene_id), None)


def under_fog(state: State, scene_id: str | None) -> bool:
    return any(shown.scene == scene_id and shown.fittings.fog for shown in state.all(SceneMap))


def known_map(state: State, shown: SceneMap) -> Known:
    """The map as the Scene's cast knows it."""
    situation = situation_in(state, shown.scene)
    if situation is None:
        return _known_whole(shown.grid)
    return as_known(shown, situation.chart)


def require_map(state: State, scene_id: str | None) -> SceneMap:
    scene = state.scene(scene_id)
    shown = map_in(state, scene.id)
    if shown is None:
        raise Refusal(f"{scene.title} has no map.")
    return shown


def take_down(table: Table, scene_id: str) -> None:
    situation = situation_in(table.state, scene_id)
    if situation and (shown := map_in(table.state, scene_id)):
        table.remove(situation)
        table.remove(shown)


def put_up(table: Table, scene_id: str, layout: Layout) -> SceneMap:
    """Give a Scene a map that lasts, in place of any that it or its fight had."""
    take_down(table, scene_id)
    if fight := encounter_in(table.state, scene_id):
        table.change(fight, grid=None)
    table.put(Situation(id=table.new_id(), scene=scene_id))
    return table.put(
        SceneMap(id=table.new_id(), scene=scene_id, grid=layout.grid, fittings=layout.fittings)
    )


def lasting_situation(table: Table, shown: SceneMap) -> Situation:
    """A fight's own grid becomes the Scene's map as soon as it is more than a grid."""
    if situation_in(table.state, shown.scene) is None:
        put_up(table, shown.scene, shown)
    situation = situation_in(table.state, shown.scene)
    assert situation is not None
    return situation
