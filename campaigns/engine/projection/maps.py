"""A Scene's map as one viewer may see it. A player's is made from what the cast knows alone."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, PlainSerializer

from rulebook.board.positions import squares_in
from rulebook.board.scene_maps import known_map, map_in, situation_in
from rulebook.figures import Figure, Npc
from rulebook.maps.area import NOWHERE, Area
from rulebook.maps.grid import Grid, Square
from rulebook.maps.layout import Layout, Lock, Pin
from rulebook.maps.lines import Lines
from rulebook.maps.segments import in_squares
from rulebook.secrecy import in_sight
from rulebook.state import State


def _names(area: Area) -> list[str]:
    return list(map(str, area))


def _ends(lines: Lines) -> list[list[float]]:
    return list(map(in_squares, lines))


Squares = Annotated[Area, PlainSerializer(_names)]
Segments = Annotated[Lines, PlainSerializer(_ends)]


@dataclass(frozen=True, kw_only=True)
class DoorView:
    id: str
    open: bool
    secret: bool
    lock: Lock | None
    square: Square
    ends: tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class TokenView:
    id: str
    square: Square
    patrol: tuple[Square, ...] = ()
    """Only for Control."""


@dataclass(frozen=True)
class MarkView:
    """Where an NPC was last seen."""

    name: str
    square: Square


@dataclass(frozen=True, kw_only=True)
class MapView:
    id: str
    scene: str
    width: int
    height: int
    fog: bool
    sight: int
    frozen: bool
    visible: Squares
    explored: Squares
    """Control is given the cast's. Without fog both are the whole map. A fight's own grid keeps no
    account of sight, and lists none."""
    rows: tuple[str, ...]
    walls: Segments
    windows: Segments
    """Each is `[x1, y1, x2, y2]`, in squares."""
    doors: tuple[DoorView, ...]
    pins: tuple[Pin, ...]
    tokens: tuple[TokenView, ...]
    marks: tuple[MarkView, ...]
    layout: Annotated[Layout, Field(exclude=True)]
    picture: Annotated[str, Field(exclude=True)]
    """The upload that its tiles are cut from. Under fog a player is never sent this name."""

    @property
    def grid(self) -> Grid:
        return self.layout.grid

    def square_of(self, figure_id: str) -> Square | None:
        return next((token.square for token in self.tokens if token.id == figure_id), None)


def _rank(figure: Figure) -> tuple[bool, bool, str]:
    """The dead come first, so that whoever stands over them is drawn on top."""
    return not figure.dead, isinstance(figure, Npc), figure.handle


def project_map(state: State, scene_id: str, *, for_control: bool) -> MapView | None:
    shown = map_in(state, scene_id)
    if shown is None:
        return None
    situation = situation_in(state, scene_id)
    known = shown if for_control else known_map(state, shown)
    fittings = known.fittings
    whole = Area.box(shown.grid.width, shown.grid.height) if situation else NOWHERE
    chart = situation.chart if situation and fittings.fog else None
    last_seen = situation.last_seen.values() if situation and chart else ()
    placed = ((state.get(Figure, key), at) for key, at in squares_in(state, scene_id).items())
    return MapView(
        id=shown.id,
        scene=scene_id,
        width=shown.grid.width,
        height=shown.grid.height,
        fog=fittings.fog,
        sight=fittings.sight,
        frozen=bool(situation and situation.frozen),
        visible=chart.visible if chart else whole,
        explored=chart.explored if chart else whole,
        rows=known.grid.rows,
        walls=fittings.walls,
        windows=fittings.windows,
        doors=tuple(
            DoorView(
                id=door.id,
                open=door.open,
                secret=door.secret,
                lock=door.lock,
                square=door.square,
                ends=tuple(in_squares(door.segment)),
            )
            for door in fittings.doors
        ),
        pins=fittings.pins,
        tokens=tuple(
            TokenView(
                id=figure.id,
                square=square,
                patrol=figure.patrol if for_control and isinstance(figure, Npc) else (),
            )
            for figure, square in sorted(placed, key=lambda pair: _rank(pair[0]))
            if for_control or in_sight(state, figure)
        ),
        marks=tuple(MarkView(mark.name, mark.square) for mark in last_seen if mark.lost),
        layout=Layout(grid=known.grid, fittings=fittings),
        picture=shown.grid.background,
    )
