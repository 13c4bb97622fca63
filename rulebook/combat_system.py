"""What a fight asks of the way in which it is fought. The systems are in `rulebook.systems`."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from rulebook.figures import Figure
from rulebook.parts import Needs, Words
from rulebook.sheet.weapons import Weapon

if TYPE_CHECKING:
    from rulebook.state import State
    from rulebook.table import Table

ANY_DISTANCE = 10**6
"""A stride that costs nothing."""


class CombatSystem(ABC):
    """One that has attacks is an `Attacking`, which is in `combat.attack`."""

    key: ClassVar[str]
    title: ClassVar[str]
    parts: ClassVar[Needs]
    needs_nerve: ClassVar[bool] = False
    words: ClassVar[Words] = Words()
    points: ClassVar[int]
    """What a turn has to spend."""
    cover_cost: ClassVar[int] = 0
    rolls_each_round: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "key" in vars(cls):
            SYSTEMS[cls.key] = cls()

    @abstractmethod
    def price(self, ap: int) -> int:
        """Of a deed other than a Move. Each deed gives its cost in AP, and this converts it."""

    @abstractmethod
    def stride(self, state: "State", figure: Figure) -> int:
        """The squares of one Move."""

    @abstractmethod
    def roll_initiative(
        self, table: "Table", figures: list[Figure], round_number: int, *, late: bool
    ) -> None:
        """Gives each an initiative, of which the highest goes first, and tells of it."""

    def rank(self, initiative: int) -> str:
        """An initiative as the board shows it."""
        return str(initiative)

    def starting_hp(self, body: int) -> int:
        return 10 + body

    def armed(self, weapon: Weapon) -> Weapon:
        """With the damage and the reach that it has in this system."""
        return weapon


SYSTEMS: dict[str, CombatSystem] = {}
