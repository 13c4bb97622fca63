from collections import deque
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from rulebook.refusal import Refusal


class Face(NamedTuple):
    value: int
    by_hand: bool


class Dice:
    """Where faces come from: those rolled at a real table first, in order, and then `chance`."""

    def __init__(self, chance: Random, faces: Iterable[int] = ()) -> None:
        self._chance = chance
        self._faces = deque(faces)
        self._used = 0

    def roll(self, sides: int, *, lowest: int = 1) -> Face:
        if not self._faces:
            return Face(self._chance.randrange(sides) + lowest, by_hand=False)
        face = self._faces.popleft()
        self._used += 1
        highest = lowest + sides - 1
        if not lowest <= face <= highest:
            raise Refusal(
                f"Face number {self._used} is for a d{sides}, which has no {face}. "
                f"Give {lowest} to {highest}.",
                field="faces",
            )
        return Face(face, by_hand=True)

    def put_away(self) -> None:
        if self._faces:
            raise Refusal(
                f"Too many faces: {self._used} used, and "
                f"{', '.join(map(str, self._faces))} left over.",
                field="faces",
            )
