"""Heat: the attention that CyberTech draws. Only Control sees it.

A fight keeps its own count until it ends, so that it can be undone apart from other Scenes.
"""

from typing import Annotated

from pydantic import Field

from rulebook.board.encounter import Encounter, encounter_of
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Figure, Operator
from rulebook.limits import OptionalRemark
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.state import State
from rulebook.table import Command, Table


def heat_of(state: State) -> int:
    running = sum(len(encounter.heated) for encounter in state.all(Encounter))
    return max(0, running + state.mission.heat) if state.mission else 0


class HeatDrawn(Fact, tag="heat_drawn"):
    who: Ref
    heat: int

    def line(self) -> Line:
        text = f"{self.who} uses CyberTech. The Mission’s Heat is {self.heat}."
        return Line(verdict="Heat +1", text=text, tone=Tone.WARN)


def draw_heat(table: Table, figure: Figure) -> None:
    encounter = encounter_of(table.state, figure.id)
    if encounter and isinstance(figure, Operator) and figure.id not in encounter.heated:
        table.change(encounter, heated=(*encounter.heated, figure.id))
        table.tell(HeatDrawn(who=figure.ref, heat=heat_of(table.state)), to=CONTROL)


def bank_heat(table: Table, encounter: Encounter) -> None:
    if encounter.heated and (mission := table.state.mission):
        table.change(mission, heat=mission.heat + len(encounter.heated))


class HeatChanged(Fact, tag="heat_changed"):
    before: int
    after: int
    reason: str

    def line(self) -> Line:
        return Line(verdict=f"Heat {self.before} → {self.after}", text=self.reason, tone=Tone.WARN)


class ChangeHeat(Command, tag="change_heat"):
    """Changes the Mission's Heat. Spending it is a negative change."""

    amount: Annotated[int, Field(ge=-99, le=99)]
    reason: OptionalRemark = ""

    def apply(self, table: Table) -> None:
        mission = table.state.mission
        before = heat_of(table.state)
        if mission is None:
            raise Refusal("Heat belongs to a Mission, and none is running.")
        if before + self.amount < 0:
            raise Refusal(f"There is {before} Heat to spend.", field="amount")
        table.change(mission, heat=mission.heat + self.amount)
        table.tell(
            HeatChanged(before=before, after=before + self.amount, reason=self.reason), to=CONTROL
        )
