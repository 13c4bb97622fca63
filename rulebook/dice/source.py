import re
from collections import deque
from collections.abc import Iterable
from random import Random

from rulebook.refusal import Refusal


class Dice:
    """Where faces come from: those rolled at a real table first, in order, and then `chance`."""

    def __init__(self, chance: Random, faces: Iterable[int] = ()) -> None:
        self._chance = chance
        self._faces = deque(faces)
        self._used = 0

    def roll(self, sides: int, *, lowest: int = 1) -> tuple[int, bool]:
        """A face, and whether it was entered by hand."""
        if not self._faces:
            return self._chance.randrange(sides) + lowest, False
        face = self._faces.popleft()
        self._used += 1
        highest = lowest + sides - 1
        if not lowest <= face <= highest:
            raise Refusal(
                f"Face number {self._used} is for a d{sides}, which has no {face}. "
                f"Give {lowest} to {highest}.",
                field="faces",
            )
        return face, True

    def put_away(self) -> None:
        if self._faces:
            raise Refusal(
                f"Too many faces: {self._used} used, and "
                f"{', '.join(map(str, self._faces))} left over.",
                field="faces",
            )


def read_faces(text: str) -> list[int]:
    faces = re.findall(r"[^\s,;]+", text)
    for face in faces:
        if not (face.isdecimal() and len(face) <= 4):
            raise Refusal(
                f"“{face[:20]}” is not a face. Give numbers, such as 7, 3.", field="faces"
            )
    return [int(face) for face in faces]
