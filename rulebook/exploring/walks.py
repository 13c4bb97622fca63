"""Walking a route, as far as whatever is found on the way lets one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

from rulebook.board.positions import find_room, occupants, put_on, squares_in
from rulebook.board.scene_maps import SceneMap, require_map, situation_in
from rulebook.events import Event, Line
from rulebook.exploring.doors import swing
from rulebook.exploring.hiding import reveal
from rulebook.exploring.pins import SteppedOnPin, StoppedByPin
from rulebook.exploring.sight import look_around, note_being_seen, npcs_in
from rulebook.exploring.stealth import STEALTH, Sneak, first_contact, watches
from rulebook.figures import Figure, Npc, Operator
from rulebook.maps.area import NOWHERE, Area
from rulebook.maps.grid import Square
from rulebook.maps.layout import Door
from rulebook.seat import CONTROL
from rulebook.state import State
from rulebook.table import Table
from rulebook.tagged import added


class Moved(Event, tag="moved"):
    numbers_are_public: ClassVar[bool] = True

    subject: str
    name: str
    path: tuple[Square, ...]
    """It is empty if there is no map."""
    ap: int
    note: str = ""
    points: str = added("AP")

    def line(self) -> Line:
        where = f" from {self.path[0]} to {self.path[-1]}" if self.path else ""
        note = " · ".join(
            filter(None, (f"{self.ap} {self.points}" if self.ap > 1 else "", self.note))
        )
        if len(self.path) == 1:
            return Line(text=f"{self.name} is on {self.path[0]}.", note=note)
        return Line(text=f"{self.name} moves{where}.", note=note)


@dataclass(frozen=True)
class Gait:
    """How a walk is paid for and worded."""

    cost: Callable[[int], int] = lambda steps: 0
    """The AP for so many steps."""
    notes: tuple[str, ...] = ()
    points: str = "AP"

    def moved(self, figure: Figure, path: Sequence[Square], *more: str) -> Moved:
        return Moved(
            points=self.points,
            subject=figure.id,
            name=figure.handle,
            path=tuple(path),
            ap=self.cost(len(path) - 1),
            note=" · ".join(filter(None, (*self.notes, *more))),
        )


@dataclass(frozen=True)
class Walked:
    steps: int
    doors: int = 0


def doors_on(shown: SceneMap, path: Sequence[Square]) -> dict[int, list[Door]]:
    """The closed doors on a route, each under the place of the square from which it is opened."""
    found: dict[int, list[Door]] = {}
    opened: list[Door] = []
    for place, step in enumerate(pairwise(path) if shown.closed_doors else ()):
        if doors := [door for door in shown.doors_between(*step) if door not in opened]:
            found[place] = doors
            opened += doors
    return found


def walk(table: Table, figure: Figure, path: Sequence[Square], gait: Gait) -> Walked:
    if isinstance(figure, Npc):
        return _walk_an_npc(table, figure, list(path), gait)
    return _walk_an_operator(table, table.operator(figure.id), list(path), gait)


def _as_far_as(path: list[Square], place: int, taken: set[Square]) -> list[Square]:
    """Someone who stops while passing an ally goes on to the next free square."""
    free = (index for index in range(place, len(path)) if path[index] not in taken)
    return path[: next(free, len(path) - 1) + 1]


def _short_of(path: list[Square], place: int, taken: set[Square]) -> list[Square]:
    free = (index for index in range(place - 1, 0, -1) if path[index] not in taken)
    return path[: next(free, 0) + 1]


def _others(state: State, figure: Figure) -> dict[Square, Figure]:
    return {at: one for at, one in occupants(state, figure.scene).items() if one.id != figure.id}


def _up_to_a_surprise(
    state: State, operator: Operator, shown: SceneMap, path: list[Square]
) -> tuple[list[Square], str]:
    """The part of a route that is walked before something stops it, and what that was."""
    others = _others(state, operator)
    taken = set(others)
    stops = {pin.square for pin in shown.fittings.pins if pin.stops}
    fog = shown.fittings.fog
    lurking = Area.of(at for at, one in others.items() if one.unseen and not one.hidden)
    is_stopping = False
    for place, (here, there) in enumerate(pairwise(path), start=1):
        is_held = fog and there in others and others[there].unseen
        if is_held or not shown.ground.can_step(here, there):
            return _short_of(path, place, taken), "something is in the way"
        is_stopping |= there in stops or bool(lurking and shown.in_view(there) & lurking)
        if is_stopping and there not in taken and there != path[-1]:
            return path[: place + 1], "stops short"
    return path, ""


def _sneak(
    table: Table, operator: Operator, shown: SceneMap, path: list[Square]
) -> tuple[Sneak | None, list[Square]]:
    """The walk's one Stealth check, if it needs one, and how far that lets it go."""
    squares = squares_in(table.state, operator.scene)
    watchers = [npc for npc in npcs_in(table.state, operator.scene) if watches(npc, operator)]
    contacts = {
        npc.id: place
        for npc in watchers
        if npc.id in squares and (place := first_contact(shown.ground, path, squares[npc.id]))
    }
    if not contacts or STEALTH not in table.settings.skills:
        return None, path
    near = [npc for npc in watchers if npc.id in contacts]
    sneak = Sneak.rolled(table, operator, near, by_cover=path[-1] in shown.ground.sheltered)
    if sneak.judge.passed:
        return sneak, path
    taken = set(_others(table.state, operator))
    return sneak, _as_far_as(path, contacts[sneak.judge.watcher], taken)


def _walk_an_operator(table: Table, operator: Operator, route: list[Square], gait: Gait) -> Walked:
    shown = require_map(table.state, operator.scene)
    unhindered, why = _up_to_a_surprise(table.state, operator, shown, route)
    sneak, path = _sneak(table, operator, shown, unhindered)
    in_the_way = _others(table.state, operator).get(route[min(len(path), len(route) - 1)])
    _arrive(
        table, operator, gait.moved(operator, path, why if path == unhindered else "stops short")
    )
    if shown.fittings.fog:
        if isinstance(in_the_way, Npc) and in_the_way.hidden and why and path == unhindered:
            reveal(table, in_the_way)
        passed = NOWHERE
        for square in path[1:]:
            passed |= shown.in_view(square)
        note_being_seen(table, operator, path)
        look_around(table, operator.scene, passed)
    if sneak:
        sneak.tell(table)
    for pin in shown.fittings.pins:
        if pin.stops and pin.square in path[1:]:
            table.tell(StoppedByPin(who=operator.ref, square=pin.square))
            table.ask_once(SteppedOnPin(operator=operator.id, pin=pin.id))
    return Walked(len(path) - 1)


def _arrive(table: Table, figure: Figure, moved: Moved) -> None:
    """Without fog, a hidden NPC that is walked into steps aside, and is revealed."""
    end = moved.path[-1]
    found = occupants(table.state, figure.scene).get(end)
    put_on(table, figure, end)
    table.tell(moved)
    if isinstance(found, Npc) and found.unseen and found.id != figure.id:
        find_room(table, found, end)
        if found.hidden:
            reveal(table, found)


def _walk_an_npc(table: Table, npc: Npc, route: list[Square], gait: Gait) -> Walked:
    """It goes from door to door, since each that it opens changes who can see it."""
    doors = doors_on(require_map(table.state, npc.scene), route)
    checked: set[str] = set()
    opened = 0
    for first, last in pairwise([0, *doors, len(route) - 1]):
        leg = route[first : last + 1]
        sneaks, noticed = _slip_past(table, npc, leg, checked)
        if noticed is not None:
            taken = _others(table.state, npc)
            free = [place for place in range(noticed + 1) if leg[place] not in taken]
            leg = leg[: max(free, default=0) + 1]
        if len(leg) > 1:
            _cross_the_fog(table, npc, leg, gait)
        for sneak in sneaks:
            sneak.tell(table)
        if noticed is not None:
            if leg[-1] in taken:
                find_room(table, npc, leg[-1])
            return Walked(first + len(leg) - 1, opened)
        for door in doors.pop(last, ()):
            swing(table, door.id, table.figure(npc.id), to_open=True)
            opened += 1
    return Walked(len(route) - 1, opened)


def _slip_past(
    table: Table, npc: Npc, leg: list[Square], checked: set[str]
) -> tuple[list[Sneak], int | None]:
    """The checks that a walking NPC calls for, and the place in its leg at which one fails."""
    if not npc.unaware or STEALTH not in table.settings.skills:
        return [], None
    shown = require_map(table.state, npc.scene)
    squares = squares_in(table.state, npc.scene)
    contacts = [
        (place, operator)
        for operator in table.state.cast(npc.scene)
        if operator.id in squares and operator.id not in checked and watches(npc, operator)
        if (place := first_contact(shown.ground, leg, squares[operator.id]))
    ]
    sneaks = []
    for place, operator in sorted(contacts, key=lambda contact: contact[0]):
        checked.add(operator.id)
        by_cover = squares[operator.id] in shown.ground.sheltered
        sneaks.append(Sneak.rolled(table, operator, [npc], by_cover=by_cover))
        if not sneaks[-1].judge.passed:
            return sneaks, place
    return sneaks, None


def _cross_the_fog(table: Table, npc: Npc, path: list[Square], gait: Gait) -> None:
    """Players are told of the squares on which they saw it, and of no others."""
    situation = situation_in(table.state, npc.scene)
    if not (situation and require_map(table.state, npc.scene).fittings.fog):
        _arrive(table, npc, gait.moved(npc, path))
        return
    seen = [square for square in path if square in situation.chart.visible and not npc.hidden]
    for square in dict.fromkeys(seen[:1] + seen[-1:]):
        put_on(table, npc, square)
        look_around(table, npc.scene)
    known = table.figure(npc.id)
    with table.within(table.state.readers(npc.scene)):
        note = "" if path[-1] in seen else "out of sight"
        cover = gait.moved(known, seen, note) if seen else None
        table.tell(gait.moved(known, path), to=None if seen == path else CONTROL, cover=cover)
    put_on(table, npc, path[-1])
    look_around(table, npc.scene)
