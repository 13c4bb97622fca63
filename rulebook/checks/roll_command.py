"""What every check and attack has in common: the help and hindrance that can be put on it."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import BaseModel, Field

from rulebook import hooks
from rulebook.checks import core_dice
from rulebook.checks.sources import involves_cybertech, own_edges
from rulebook.checks.tallies import MOST_TALLIES, Tally
from rulebook.dice.edges import DieSize, Edge, Kind, Pool
from rulebook.figures import Figure
from rulebook.limits import Count, Id
from rulebook.refusal import NotYours
from rulebook.seat import Seat
from rulebook.state import State
from rulebook.table import FigureCommand, Table
from rulebook.trials import Trial

MOST_WILD_DICE = 4


class Named(BaseModel):
    """The help and hindrance that a person names, beside what the sheet gives."""

    advantage: Count = 0
    disadvantage: Count = 0
    boons: Count = 0
    banes: Count = 0
    boosts: Count = 0
    bothers: Count = 0
    wild: Annotated[tuple[DieSize, ...], Field(max_length=MOST_WILD_DICE)] = ()
    tallies: Annotated[tuple[Id, ...], Field(max_length=MOST_TALLIES)] = ()

    def named_edges(self, state: State, source: str = "") -> list[Edge]:
        counts = [
            (Kind.BOON, self.boons),
            (Kind.BANE, self.banes),
            (Kind.BOOST, self.boosts),
            (Kind.BOTHER, self.bothers),
            (Kind.ADVANTAGE, self.advantage),
            (Kind.DISADVANTAGE, self.disadvantage),
            *((Kind.WILD, sides) for sides in self.wild),
        ]
        return [Edge(kind, source, amount) for kind, amount in counts if amount] + [
            state.get(Tally, ally).edge for ally in dict.fromkeys(self.tallies)
        ]


class RollCommand(FigureCommand, Named):
    for_control: ClassVar[tuple[str, ...]] = ("tallies",)

    core: Annotated[tuple[DieSize, ...], Field(max_length=96)] = ()
    cybertech: bool = False

    @abstractmethod
    def trial(self, state: State) -> Trial: ...

    @abstractmethod
    def pool(self, state: State) -> Pool: ...

    def tn(self, state: State) -> int | None:
        """What it is rolled against, if it is a plain Skill roll. Its odds follow from that."""
        return None

    def authorize(self, state: State, seat: Seat) -> None:
        super().authorize(state, seat)
        for name in self.for_control:
            if getattr(self, name) and not seat.is_control:
                raise NotYours(f"Only Control can set {name} on a roll.", field=name)

    def edges(self, state: State) -> list[Edge]:
        figure = state.get(Figure, self.actor)
        trial = self.trial(state)
        return [
            *own_edges(state.settings.has, figure, trial),
            *self.named_edges(state),
            *core_dice.core_edges(figure, trial.skill, self.core),
        ]

    def objections(self, state: State) -> dict[str, str]:
        """The rules that this roll as built would break, by field. Control can override them."""
        figure = state.get(Figure, self.actor)
        objection = core_dice.objection(figure, self.trial(state).skill, self.core)
        return {"core": objection} if objection else {}

    def pay(self, table: Table) -> None:
        """Use up what lasted only until this roll."""
        figure = table.figure(self.actor)
        trial = self.trial(table.state)
        table.change(figure, next_roll=())
        hooks.roll_made(table, figure, replace(trial, cybertech=involves_cybertech(figure, trial)))
        core_dice.end_briefing(table, figure)
        core_dice.spend(table, figure.id, self.core)
