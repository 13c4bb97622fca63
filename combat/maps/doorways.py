"""The buttons for the doors that someone can reach."""

from dataclasses import dataclass

from campaigns.engine.projection.viewer import Viewer
from rulebook.exploring.doors import worded
from rulebook.maps.grid import Square
from rulebook.maps.layout import Door

MOST_FAR_DOORS = 4


@dataclass(frozen=True)
class Doorways:
    at_hand: list[tuple[Door, str]]
    """Each with its lock in words."""
    further: list[Door]
    """The nearest closed ones that they would have to walk to."""

    @classmethod
    def around(cls, viewer: Viewer, figure_id: str, square: Square | None) -> "Doorways":
        if square is None:
            return cls([], [])
        doors = viewer.doors_as_planned(figure_id)
        at_hand = [door for door in doors if door.is_at_hand(square)]
        further = [door for door in doors if not (door.open or door.lock or door in at_hand)]
        further.sort(key=lambda door: door.square.distance(square))
        locks = [(door, worded(door.lock) if door.lock else "") for door in at_hand]
        return cls(locks, further[:MOST_FAR_DOORS])
