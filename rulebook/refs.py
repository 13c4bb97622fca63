from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Ref:
    """Someone or something as an event names it: its id, and what it was called at the time."""

    id: str
    name: str

    def __str__(self) -> str:
        return self.name


def names(refs: Iterable[Ref]) -> str:
    return ", ".join(ref.name for ref in refs)
