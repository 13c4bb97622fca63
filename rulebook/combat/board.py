"""The released import path of `Encounter`."""

from rulebook.board.encounter import Encounter

__all__ = ["Encounter"]
