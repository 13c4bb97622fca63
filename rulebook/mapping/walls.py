"""Drawing and erasing thin walls, windows and doors."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from rulebook.limits import Difficulty, Id
from rulebook.mapping.edits import MapEdit, require_a_map
from rulebook.maps.layout import MOST_DOORS, Door, Fittings, Layout, Lock
from rulebook.maps.lines import MOST_SEGMENTS, SQUARE, Lines, Segment
from rulebook.maps.segments import clipped, without
from rulebook.refusal import Refusal
from rulebook.sheet.terms import Skill
from rulebook.table import Table

Coordinate = Annotated[float, Field(ge=-1_000, le=1_000)]


class Stretch(BaseModel):
    """Between two points, in squares from the map's top left corner."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_by_name=True, serialize_by_alias=True
    )

    start: tuple[Coordinate, Coordinate] = Field(alias="from")
    to: tuple[Coordinate, Coordinate]

    @property
    def segment(self) -> Segment:
        x1, y1, x2, y2 = (round(number * SQUARE) for number in (*self.start, *self.to))
        return x1, y1, x2, y2


class Wall(Stretch):
    kind: Literal["wall", "window", "door"] = "wall"


def require_room_for(fittings: Fittings) -> Fittings:
    if len(fittings.walls) + len(fittings.windows) > MOST_SEGMENTS:
        raise Refusal(f"A map holds {MOST_SEGMENTS:,} wall segments at most.", field="walls")
    if len(fittings.doors) > MOST_DOORS:
        raise Refusal(f"A map holds {MOST_DOORS:,} doors at most.", field="walls")
    return fittings


def _less(lines: Lines, erased: Iterable[Segment]) -> Lines:
    """Only the segments near an erased stretch are looked at, so a long list stays quick."""
    left = {place: [segment] for place, segment in enumerate(lines)}
    for stretch in erased:
        x1, y1, x2, y2 = stretch
        for place in lines.within(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)).tolist():
            left[place] = [part for one in left[place] for part in without(one, stretch)]
    return Lines(part for parts in left.values() for part in parts)


def _cleared(fittings: Fittings, erased: list[Segment]) -> Fittings:
    stretches = Lines(erased)

    def is_hit(door: Door) -> bool:
        x1, y1, x2, y2 = door.segment
        near = stretches.within(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)).tolist()
        return any(without(door.segment, erased[place]) != [door.segment] for place in near)

    return replace(
        fittings,
        walls=_less(fittings.walls, erased),
        windows=_less(fittings.windows, erased),
        doors=tuple(door for door in fittings.doors if not is_hit(door)),
    )


class DrawWalls(MapEdit, tag="draw_walls"):
    """Adds thin walls, windows, and doors that are closed and unlocked.

    Each of `walls` has `from` and `to`, as `[x, y]` in squares, and a `kind`: `wall`, `window` or
    `door`. A window or door replaces the stretch of wall that it is drawn along.
    """

    walls: Annotated[tuple[Wall, ...], Field(min_length=1, max_length=MOST_SEGMENTS)]

    def edit(self, table: Table, layout: Layout | None) -> Layout:
        layout = require_a_map(layout)
        drawn: dict[str, list[Segment]] = {"wall": [], "window": [], "door": []}
        for wall in self.walls:
            segment = clipped(wall.segment, layout.grid.width, layout.grid.height)
            if segment is None:
                raise Refusal("A wall needs two different points on the map.", field="walls")
            drawn[wall.kind].append(segment)
        openings = drawn["window"] + drawn["door"]
        old = _cleared(layout.fittings, openings)
        # A room that is drawn against another leaves the doors and windows between them.
        kept = [*openings, *old.windows, *(door.segment for door in old.doors)]
        fittings = replace(
            old,
            walls=Lines(dict.fromkeys([*old.walls, *_less(Lines(drawn["wall"]), kept)])),
            windows=old.windows + Lines(drawn["window"]),
            doors=(*old.doors, *(Door(id=table.new_id(), segment=one) for one in drawn["door"])),
        )
        return layout.refitted(require_room_for(fittings))


class EraseWalls(MapEdit, tag="erase_walls"):
    """Takes out whatever wall, window or door lies along each of `walls`."""

    walls: Annotated[tuple[Stretch, ...], Field(min_length=1, max_length=MOST_SEGMENTS)]

    def edit(self, table: Table, layout: Layout | None) -> Layout:
        layout = require_a_map(layout)
        fittings = _cleared(layout.fittings, [wall.segment for wall in self.walls])
        if fittings == layout.fittings:
            raise Refusal("There is no wall, window or door along that line.", field="walls")
        return layout.refitted(require_room_for(fittings))


class EditDoor(MapEdit, tag="edit_door"):
    """Makes a door secret or reveals it, locks or unlocks it, or turns it into a window.

    A door is locked if it is given a `skill` and a `tn`. One that is locked or secret is closed.
    """

    door: Id
    secret: bool = False
    skill: Skill | None = None
    tn: Difficulty | None = None
    open: bool | None = None
    """Left out, as it is."""
    window: bool = False

    def edit(self, table: Table, layout: Layout | None) -> Layout:
        layout = require_a_map(layout)
        fittings = layout.fittings
        door = fittings.door(self.door)
        if door is None:
            raise Refusal("There is no such door on the map.", field="door")
        if self.window:
            others = tuple(other for other in fittings.doors if other != door)
            windows = fittings.windows + Lines([door.segment])
            return layout.refitted(replace(fittings, doors=others, windows=windows))
        if self.skill and self.skill not in table.settings.skills:
            raise Refusal(f"This campaign has no Skill {self.skill!r}.", field="skill")
        if self.skill and not self.tn:
            raise Refusal("Give the lock a TN.", field="tn")
        lock = Lock(self.skill, self.tn) if self.skill and self.tn else None
        is_open = (door.open if self.open is None else self.open) and not (lock or self.secret)
        changed = replace(door, secret=self.secret, lock=lock, open=is_open)
        return layout.refitted(fittings.with_door(changed))
