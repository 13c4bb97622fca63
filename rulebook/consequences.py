"""What follows from a command: steps that wait their turn, and questions for a person."""

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar

from rulebook.state import State
from rulebook.tagged import Tagged

if TYPE_CHECKING:
    from rulebook.table import Table


class Step(Tagged):
    """A consequence that waits its turn in the chain. Plain data, so a prompt can keep it."""

    @abstractmethod
    def run(self, table: "Table") -> None: ...


class Question(Tagged):
    """What a prompt asks, and what its answer does."""

    heading: ClassVar[str] = ""
    """The log card of its answer has this caption."""
    blocking: ClassVar[bool] = False
    for_control: ClassVar[bool] = False
    """Control answers it. Otherwise the player of `operator` does."""
    lapses: ClassVar[bool] = False
    """As its Scene ends, a blocking prompt that lapses is dropped; others take their default."""
    keeps_audience: ClassVar[bool] = True
    """Its answer is told only to those who were told of its cause."""
    holds_sealed_dice: ClassVar[bool] = False
    """It is left out of an archive, which Control can read."""
    takes_text: ClassVar[int] = 0
    """How long an answer in the person's own words can be, beside the choices."""

    operator: str | None = None

    @abstractmethod
    def text(self, state: State) -> str: ...

    @abstractmethod
    def choices(self, state: State) -> dict[str, str]:
        """Values and their labels, with a blocking prompt's default first."""

    @abstractmethod
    def answer(self, table: "Table", choice: str) -> None: ...

    @property
    def sealed_for(self) -> int | None:
        """The one person who can see and answer it, shutting out even Control."""
        return None

    def public_text(self, state: State) -> str:
        """What the room is told that a blocking prompt waits for, if anything."""
        return self.text(state)

    def about(self) -> dict[str, str]:
        """Facts for whoever can answer, by which a page can offer more than the choices."""
        return {}

    @property
    def topic(self) -> str:
        """Prompts with the same topic and choices can be answered together."""
        return ""

    def default(self, state: State) -> str:
        return next(iter(self.choices(state)))

    def is_moot(self, state: State) -> bool:
        """Whether the prompt has lost its point, and is to be dropped."""
        return False
