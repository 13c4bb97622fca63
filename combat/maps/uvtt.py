"""Reading a Universal VTT file: one JSON object with a picture, walls and doors."""

import binascii
import json
from base64 import b64decode
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from rulebook.invalid import refusal_for
from rulebook.maps.grid import LONGEST_SIDE, SHORTEST_SIDE
from rulebook.maps.layout import MOST_DOORS
from rulebook.maps.lines import MOST_SEGMENTS, SQUARE, Segment
from rulebook.maps.segments import clipped
from rulebook.refusal import Refusal

MOST_POINTS = 200_000
"""On the map or off it. Reading more would take long before it could be refused."""

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]


class Point(BaseModel):
    x: Coordinate
    y: Coordinate


class Resolution(BaseModel):
    map_origin: Point = Point(x=0, y=0)
    map_size: Point


class Portal(BaseModel):
    bounds: Annotated[list[Point], Field(min_length=2)]
    closed: bool = True


class File(BaseModel):
    resolution: Resolution
    line_of_sight: list[list[Point]] | None = None
    objects_line_of_sight: list[list[Point]] | None = None
    portals: list[Portal] | None = None
    image: str | None = None


@dataclass(frozen=True, kw_only=True)
class Plan:
    width: int
    height: int
    across: float
    """The picture's width in squares, which need not be whole."""
    walls: list[Segment]
    doors: list[Segment]
    openings: list[Segment]
    """Portals that are not closed: windows in one tool, and open doors in another."""
    picture: bytes


def read(raw: bytes) -> Plan:
    file = _parsed(raw)
    origin, size = file.resolution.map_origin, file.resolution.map_size
    width, height = (ceil(round(side, 2)) for side in (size.x, size.y))
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in (width, height)):
        raise Refusal(
            f"This map is {width} by {height} squares. "
            f"A side can have {SHORTEST_SIDE} to {LONGEST_SIDE}."
        )

    def inside(lines: Iterable[list[Point]]) -> list[Segment]:
        found: dict[Segment, None] = {}
        for line in lines:
            points = ((at.x - origin.x, at.y - origin.y) for at in line)
            for ends in pairwise((round(x * SQUARE), round(y * SQUARE)) for x, y in points):
                if part := clipped((*min(ends), *max(ends)), width, height):
                    found[part] = None
        return list(found)

    walls = inside([*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())])
    if len(walls) > MOST_SEGMENTS:
        raise Refusal(
            f"This map has {len(walls):,} wall segments, and the most is {MOST_SEGMENTS:,}."
        )
    portals = [
        (portal.closed, [portal.bounds[0], portal.bounds[-1]]) for portal in file.portals or ()
    ]
    doors = inside(ends for closed, ends in portals if closed)
    openings = inside(ends for closed, ends in portals if not closed)
    if len(doors) + len(openings) > MOST_DOORS:
        raise Refusal(f"A map can have {MOST_DOORS:,} doors and windows at most.")
    return Plan(
        width=width,
        height=height,
        across=size.x,
        walls=walls,
        doors=doors,
        openings=openings,
        picture=_picture(file.image or ""),
    )


def _parsed(raw: bytes) -> File:
    if raw.count(b"{") + raw.count(b"[") > 2 * MOST_POINTS or raw.count(b",") > 4 * MOST_POINTS:
        raise Refusal(f"A map file can have {MOST_POINTS:,} points at most, on the map or off it.")
    try:
        fields = json.loads(raw)
    except (ValueError, RecursionError) as fault:
        where = (
            f" at line {fault.lineno}, column {fault.colno}"
            if isinstance(fault, json.JSONDecodeError)
            else ""
        )
        raise Refusal(
            f"This is not a Universal VTT file, or it is cut short: its JSON breaks off{where}."
        ) from None
    if not isinstance(fields, dict) or "resolution" not in fields:
        raise Refusal("This is not a Universal VTT file: it has no `resolution`.")
    try:
        return File.model_validate(fields)
    except ValidationError as invalid:
        raise Refusal(f"This map file is damaged. {refusal_for(invalid).message}") from None


def _picture(image: str) -> bytes:
    """Some tools write a `data:` address, whose base64 follows a comma."""
    try:
        return b64decode(image.rpartition(",")[2])
    except (binascii.Error, ValueError):
        raise Refusal("This map file is damaged: its `image` is not base64.") from None
