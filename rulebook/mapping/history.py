"""The latest edits of a map, so that its editor can step back and forth through them."""

from dataclasses import dataclass, fields, replace

from rulebook.combat.prepared import Placement
from rulebook.maps.layout import Door, Layout, Pin
from rulebook.maps.lines import Lines
from rulebook.state import State

MOST_STEPS = 30


@dataclass(frozen=True, kw_only=True)
class Draft:
    """Parts of a map as they once were. A part that is None is left as it is."""

    rows: tuple[str, ...] | None = None
    walls: Lines | None = None
    windows: Lines | None = None
    doors: tuple[Door, ...] | None = None
    pins: tuple[Pin, ...] | None = None
    npcs: tuple[Placement, ...] | None = None

    @classmethod
    def of(cls, layout: Layout, npcs: tuple[Placement, ...]) -> "Draft":
        fittings = layout.fittings
        return cls(
            rows=layout.grid.rows,
            walls=fittings.walls,
            windows=fittings.windows,
            doors=fittings.doors,
            pins=fittings.pins,
            npcs=npcs,
        )

    def unlike(self, other: "Draft") -> "Draft":
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        return Draft(**{name: own for name, own in parts.items() if own != getattr(other, name)})

    def laid_over(self, layout: Layout) -> Layout:
        """A door that is still there stays as open as it is now: that is play, not drawing."""
        old = layout.fittings
        is_open = {door.id: door.open for door in old.doors}
        doors = old.doors if self.doors is None else self.doors
        fittings = replace(
            old,
            walls=old.walls if self.walls is None else self.walls,
            windows=old.windows if self.windows is None else self.windows,
            doors=tuple(replace(door, open=is_open.get(door.id, door.open)) for door in doors),
            pins=old.pins if self.pins is None else self.pins,
        )
        grid = replace(layout.grid, rows=self.rows or layout.grid.rows)
        return Layout(grid=grid, fittings=fittings)


@dataclass(frozen=True, kw_only=True)
class History:
    id: str
    map: str
    past: tuple[Draft, ...] = ()
    future: tuple[Draft, ...] = ()
    """In both, the nearest to now comes last."""


def history_of(state: State, map_id: str) -> History | None:
    return next((history for history in state.all(History) if history.map == map_id), None)
