"""Keeping what a cast sees, and has seen, true to the map."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import ClassVar

from rulebook.board.positions import squares_in
from rulebook.board.scene_maps import LastSeen, SceneMap, Situation, map_in, situation_in
from rulebook.events import Fact, Line, Tone
from rulebook.exploring.hiding import make_an_entrance
from rulebook.figures import Npc, Operator
from rulebook.maps.area import NOWHERE, Area
from rulebook.maps.chart import Chart
from rulebook.maps.grid import Square
from rulebook.refs import Ref
from rulebook.secrecy import in_sight
from rulebook.state import State
from rulebook.table import Table


@dataclass(frozen=True)
class Glimpse:
    who: Ref
    square: Square


class Sighted(Fact, tag="sighted"):
    numbers_are_public: ClassVar[bool] = True

    npcs: tuple[Glimpse, ...]

    def line(self) -> Line:
        named = ", ".join(f"{npc.who} on {npc.square}" for npc in self.npcs)
        return Line(verdict=f"In sight: {named}", tone=Tone.WARN)


class Explored(Fact, tag="explored"):
    squares: int
    doors: tuple[Square, ...]

    def line(self) -> Line:
        text = f"The squad finds {self.squares} new {'square' if self.squares == 1 else 'squares'}."
        doors = "A door" if len(self.doors) == 1 else "Doors"
        where = ", ".join(map(str, self.doors))
        return Line(verdict=f"{doors} at {where}" if self.doors else "", text=text)


def npcs_in(state: State, scene_id: str | None) -> list[Npc]:
    return [npc for npc in state.all(Npc) if npc.scene == scene_id]


def _visible(state: State, shown: SceneMap) -> Area:
    squares = squares_in(state, shown.scene)
    cast = [one for one in state.cast(shown.scene) if one.id in squares and not one.dead]
    visible = Area.of(squares[operator.id] for operator in cast)
    for operator in cast:
        if operator.conscious:
            visible |= shown.in_view(squares[operator.id])
    return visible


def look_around(
    table: Table, scene_id: str | None, passed: Area = NOWHERE, *, quietly: bool = False
) -> None:
    """`passed` is what was seen on the way here. `quietly`, nothing is told and nobody is met."""
    shown = map_in(table.state, scene_id)
    situation = situation_in(table.state, scene_id)
    visible = None
    if shown and situation and shown.fittings.fog:
        visible = _visible(table.state, shown)
        chart = replace(situation.chart.having_seen(shown, visible | passed), visible=visible)
        _keep(table, replace(situation, chart=chart))
        if not quietly:
            _tell_what_is_new(table, situation, chart)
    squares = squares_in(table.state, scene_id)
    newcomers = []
    for npc in npcs_in(table.state, scene_id):
        is_lost = visible is not None and squares.get(npc.id) not in visible
        if is_lost and not npc.out_of_sight:
            table.change(npc, out_of_sight=True, seen=npc.seen or not npc.hidden)
        elif npc.out_of_sight and not is_lost:
            newcomers.append(table.change(npc, out_of_sight=False))
    if not quietly:
        _meet(table, [npc for npc in newcomers if not npc.hidden], squares)
    if shown and visible is not None:
        _remember_who_was_where(table, shown, squares)


def _keep(table: Table, situation: Situation) -> None:
    """A look that finds nothing new touches nothing, so it stands in the way of no undo."""
    if situation != table.state.get(Situation, situation.id):
        table.put(situation)


def _tell_what_is_new(table: Table, situation: Situation, chart: Chart) -> None:
    if squares := len(chart.explored - situation.chart.explored):
        known = {door.id for door in situation.chart.doors}
        doors = tuple(door.square for door in chart.doors if door.id not in known)
        table.tell(Explored(squares=squares, doors=doors), to=table.state.readers(situation.scene))


def _meet(table: Table, npcs: list[Npc], squares: dict[str, Square]) -> None:
    """Only the first sight of an NPC is a meeting."""
    if not npcs:
        return
    strangers = {npc.id for npc in npcs if not npc.seen}
    for npc in npcs:
        if npc.id in strangers:
            _take_the_next_name(table, npc.id)
    npcs = [table.state.get(Npc, npc.id) for npc in npcs]
    kinds: dict[object, list[Npc]] = defaultdict(list)
    for npc in npcs:
        if npc.id in strangers and not npc.dead:
            kinds[npc.friendly, npc.stranger, npc.horror, npc.nemesis_of].append(npc)
    with table.within(table.state.readers(npcs[0].scene)):
        if placed := tuple(Glimpse(npc.ref, squares[npc.id]) for npc in npcs if npc.id in squares):
            table.tell(Sighted(npcs=placed))
        for alike in kinds.values():
            make_an_entrance(table, alike)


def _take_the_next_name(table: Table, npc_id: str) -> None:
    """If the first guard to be seen were Guard 4, the players would know of three more."""
    npc = table.state.get(Npc, npc_id)
    strangers = [
        other
        for other in table.state.all(Npc)
        if npc.kind and other.kind == npc.kind and not other.seen
    ]
    first = min([npc, *strangers], key=lambda other: (len(other.handle), other.handle))
    table.change(first, handle=npc.handle)
    table.change(npc, handle=first.handle, seen=True)


def _remember_who_was_where(table: Table, shown: SceneMap, squares: dict[str, Square]) -> None:
    state = table.state
    situation = situation_in(state, shown.scene)
    assert situation is not None
    npcs = {npc.id: npc for npc in npcs_in(state, shown.scene) if npc.id in squares}
    # A mark outlasts its NPC: nobody saw it leave.
    last_seen = {
        npc_id: replace(old, lost=True)
        for npc_id, old in situation.last_seen.items()
        if old.lost or (npc_id in npcs and npcs[npc_id].out_of_sight)
    }
    for npc in npcs.values():
        if in_sight(state, npc):
            last_seen[npc.id] = LastSeen(name=npc.handle, square=squares[npc.id])
    squad = (one for one in state.cast(shown.scene) if one.conscious and one.id in squares)
    sighting = last_noticed(state, shown, [squares[one.id] for one in squad])
    _keep(table, replace(situation, last_seen=last_seen, sighting=sighting or situation.sighting))


def last_noticed(state: State, shown: SceneMap, squares: list[Square]) -> Square | None:
    """The last of these squares that an alert enemy of the squad can see."""
    stands = squares_in(state, shown.scene)
    eyes = Area.of(
        stands[npc.id]
        for npc in npcs_in(state, shown.scene)
        if npc.id in stands and npc.conscious and not (npc.unaware or npc.friendly)
    )
    return next((at for at in reversed(squares) if eyes and shown.in_view(at) & eyes), None)


def note_being_seen(table: Table, operator: Operator, path: list[Square]) -> None:
    shown = map_in(table.state, operator.scene)
    situation = situation_in(table.state, operator.scene)
    if shown and situation and (square := last_noticed(table.state, shown, path)):
        _keep(table, replace(situation, sighting=square))
