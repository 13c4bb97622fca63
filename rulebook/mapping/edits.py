"""What every edit of a map shares, whether the map is prepared or on the table."""

from abc import abstractmethod
from dataclasses import replace
from typing import ClassVar

from rulebook.board.encounter import Encounter, change_combatant, encounter_in
from rulebook.board.positions import find_room, squares_in
from rulebook.board.scene_maps import SceneMap, Situation, lasting_situation, map_in, require_map
from rulebook.combat.prepared import Placement, Prepared
from rulebook.combat.templates import Template, every_starter
from rulebook.events import Fact, Line
from rulebook.exploring.sight import npcs_in
from rulebook.limits import Id
from rulebook.mapping.history import MOST_STEPS, Draft, History, history_of
from rulebook.maps.area import Area
from rulebook.maps.chart import as_known
from rulebook.maps.layout import BARE, Layout
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.state import Scene, State
from rulebook.table import Command, Table


def require_a_map(layout: Layout | None) -> Layout:
    if layout is None:
        raise Refusal("There is no map. Give it a size first.")
    return layout


def scene_of_map(state: State, map_id: str) -> str:
    """A map on the table goes by its own id, its fight's or its Scene's."""
    found = state.find(SceneMap, map_id) or state.find(Encounter, map_id)
    if found is None and state.find(Scene, map_id) is None:
        raise Refusal("There is no such map or encounter in play. Reload to see what is.")
    return found.scene if found else map_id


class MapChanged(Fact, tag="map_changed"):
    encounter: str
    """The id by which the map was named."""

    @property
    def subject(self) -> str:
        return self.encounter

    def line(self) -> Line:
        return Line(text="The map changes.")


class MapCommand(Command):
    in_stories: ClassVar[bool] = False

    map: Id
    """The id of a Scene's map, or of an encounter, running or prepared."""

    def can_be_undone(self, state: State) -> bool:
        return state.find(Prepared, self.map) is None

    def now(self, state: State) -> tuple[Layout | None, tuple[Placement, ...]]:
        if prepared := state.find(Prepared, self.map):
            return prepared.layout, prepared.npcs
        return map_in(state, scene_of_map(state, self.map)), ()

    def stored_id(self, state: State) -> str:
        if state.find(Prepared, self.map):
            return self.map
        return require_map(state, scene_of_map(state, self.map)).id

    def store(self, table: Table, layout: Layout, npcs: tuple[Placement, ...]) -> None:
        """Whoever would be left in a wall, or off the map, steps to the nearest free square."""
        if prepared := table.state.find(Prepared, self.map):
            _store_prepared(table, prepared, layout, npcs)
            return
        scene_id = scene_of_map(table.state, self.map)
        was_public = _store_shown(table, scene_id, layout)
        _make_way(table, require_map(table.state, scene_id))
        table.set_in(scene_id)
        table.tell(MapChanged(encounter=self.map), to=None if was_public else CONTROL)


def _store_prepared(
    table: Table, prepared: Prepared, layout: Layout, placements: tuple[Placement, ...]
) -> None:
    ground = layout.ground
    npcs = [
        replace(npc, patrol=tuple(filter(layout.passable.floor.__contains__, npc.patrol)))
        for npc in placements
        if npc.template in every_starter() or table.state.find(Template, npc.template)
    ]
    for index, npc in enumerate(npcs):
        if npc.square not in ground.floor:
            taken = [npc.square for npc in npcs if npc.square]
            square = ground.free_square(taken, npc.square or ground.far_side)
            npcs[index] = replace(npc, square=square)
    table.change(prepared, grid=layout.grid, fittings=layout.fittings, npcs=tuple(npcs))


def _store_shown(table: Table, scene_id: str, layout: Layout) -> bool:
    """Says whether the players can be told that there was a change."""
    old = map_in(table.state, scene_id)
    fight = encounter_in(table.state, scene_id)
    if fight and layout.fittings == BARE and not (old and table.state.find(SceneMap, old.id)):
        table.change(fight, grid=layout.grid)
        return True
    situation = lasting_situation(table, old or SceneMap(id="", scene=scene_id, grid=layout.grid))
    old = require_map(table.state, scene_id)
    new = table.change(old, grid=layout.grid, fittings=layout.fittings)
    if old.fittings.fog:
        table.change(situation, chart=situation.chart.unaware_of(old, new))
    else:
        whole = Area.box(new.grid.width, new.grid.height)
        table.change(situation, chart=situation.chart.within(new, whole))
    if old.fittings.fog and new.fittings.fog:
        return False
    chart = table.state.get(Situation, situation.id).chart
    return as_known(old, situation.chart) != as_known(new, chart)


def _make_way(table: Table, shown: SceneMap) -> None:
    ground = shown.ground
    fight = encounter_in(table.state, shown.scene)
    squares = squares_in(table.state, shown.scene)
    for figure_id in dict.fromkeys(
        [*(one.id for one in fight.combatants), *squares] if fight else squares
    ):
        if squares.get(figure_id) not in ground.floor:
            find_room(table, table.figure(figure_id), squares.get(figure_id))
    for combatant in table.state.get(Encounter, fight.id).combatants if fight else ():
        if combatant.cover and combatant.square not in ground.sheltered:
            change_combatant(table, combatant.id, cover=False)
    for npc in npcs_in(table.state, shown.scene):
        if any(square not in shown.grid for square in npc.patrol):
            table.change(npc, patrol=tuple(at for at in npc.patrol if at in shown.grid))


def remember_edit(table: Table, map_id: str, before: Draft, after: Draft) -> None:
    """Of the prepared maps, only the one that was edited last keeps its history."""
    if before == after:
        return
    history = history_of(table.state, map_id) or History(id=table.new_id(), map=map_id)
    past = (*history.past, before.unlike(after))[-MOST_STEPS:]
    table.put(replace(history, past=past, future=()))
    if table.state.find(Prepared, map_id):
        for other in table.state.all(History):
            if other.map != map_id and table.state.find(Prepared, other.map):
                table.remove(other)


class MapEdit(MapCommand):
    @abstractmethod
    def edit(self, table: Table, layout: Layout | None) -> Layout: ...

    def apply(self, table: Table) -> None:
        old, npcs = self.now(table.state)
        self.store(table, self.edit(table, old), npcs)
        new, placed = self.now(table.state)
        if old and new:
            map_id = self.stored_id(table.state)
            remember_edit(table, map_id, Draft.of(old, npcs), Draft.of(new, placed))


class StepThroughEdits(MapCommand, tag="step_through_edits"):
    """Takes back the latest edit of a map, or with `forward` makes it again."""

    forward: bool = False

    def apply(self, table: Table) -> None:
        old, npcs = self.now(table.state)
        layout = require_a_map(old)
        history = history_of(table.state, self.stored_id(table.state))
        steps = () if history is None else history.future if self.forward else history.past
        if history is None or not steps:
            raise Refusal(f"There is no edit to {'redo' if self.forward else 'undo'}.")
        draft = steps[-1]
        self.store(table, draft.laid_over(layout), npcs if draft.npcs is None else draft.npcs)
        new, placed = self.now(table.state)
        way_back = Draft.of(layout, npcs).unlike(Draft.of(require_a_map(new), placed))
        if self.forward:
            table.change(history, past=(*history.past, way_back), future=steps[:-1])
        else:
            table.change(history, past=steps[:-1], future=(*history.future, way_back))
