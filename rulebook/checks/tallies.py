"""Increments: outside help and preparation, which Control tallies and attaches to rolls."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.dice.edges import Edge, Kind
from rulebook.events import Fact, Line
from rulebook.limits import MOST_ITEMS, Id, Name
from rulebook.parts import Needs
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.table import Command, Table

MOST_TALLIES = 20
HIGHEST_LEVEL = 99


@dataclass(frozen=True, kw_only=True)
class Tally:
    id: str
    name: str
    increments: tuple[tuple[str, int], ...] = ()

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    @property
    def level(self) -> int:
        return sum(steps for _, steps in self.increments)

    @property
    def edge(self) -> Edge:
        return Edge(Kind.BOON, self.name, self.level)


class IncrementAdded(Fact, tag="increment_added"):
    tally: Ref
    steps: int
    reason: str
    level: int

    def line(self) -> Line:
        text = f"{self.steps:+} for {self.reason}, making {self.level}."
        return Line(verdict=self.tally.name, text=text)


class AddIncrement(Command, tag="add_increment"):
    """Adds an Increment to a tally, which it starts if need be. A setback is negative.

    `tally` is its name.
    """

    needs: ClassVar[Needs] = ("edge_dice",)

    tally: Name
    reason: Name
    steps: Annotated[int, Field(ge=-HIGHEST_LEVEL, le=HIGHEST_LEVEL)]

    def apply(self, table: Table) -> None:
        tallies = table.state.all(Tally)
        tally = next(
            (ally for ally in tallies if ally.name.casefold() == self.tally.casefold()), None
        )
        if tally is None:
            if len(tallies) >= MOST_TALLIES:
                raise Refusal(f"There can be {MOST_TALLIES} tallies. Close one first.")
            tally = table.put(Tally(id=table.new_id(), name=self.tally))
        if len(tally.increments) >= MOST_ITEMS:
            raise Refusal(f"A tally holds {MOST_ITEMS} Increments at most.")
        tally = table.change(tally, increments=(*tally.increments, (self.reason, self.steps)))
        if not 0 <= tally.level <= HIGHEST_LEVEL:
            raise Refusal(
                f"A tally runs from 0 to {HIGHEST_LEVEL}, not {tally.level}.", field="steps"
            )
        table.head("adds an Increment")
        table.open_to_all()
        table.tell(
            IncrementAdded(tally=tally.ref, steps=self.steps, reason=self.reason, level=tally.level)
        )


class TallyAttached(Fact, tag="tally_attached"):
    numbers_are_public: ClassVar[bool] = True

    who: Ref
    edge: Edge

    def line(self) -> Line:
        return Line(text=f"{self.edge} on the next attack or check.")


class AttachTally(Command, tag="attach_tally"):
    """Puts the tally, as it now stands, on someone's next attack or check.

    `tally` is its id.
    """

    needs: ClassVar[Needs] = ("edge_dice",)

    tally: Id
    operator: Id

    def apply(self, table: Table) -> None:
        tally = table.state.get(Tally, self.tally)
        figure = table.figure(self.operator)
        others = (
            edge for edge in figure.next_roll if (edge.kind, edge.source) != (Kind.BOON, tally.name)
        )
        table.head("", figure)
        table.change(figure, next_roll=(*others, tally.edge))
        table.tell(TallyAttached(who=figure.ref, edge=tally.edge))


class TallyClosed(Fact, tag="tally_closed"):
    tally: Ref

    def line(self) -> Line:
        return Line(verdict=self.tally.name, text="is closed.")


class CloseTally(Command, tag="close_tally"):
    """Removes a tally of Increments."""

    needs: ClassVar[Needs] = ("edge_dice",)

    tally: Id

    def apply(self, table: Table) -> None:
        tally = table.state.get(Tally, self.tally)
        table.remove(tally)
        table.open_to_all()
        table.tell(TallyClosed(tally=tally.ref))
