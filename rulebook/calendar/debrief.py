"""What a Mission has cost each Operator, and what its end will clear."""

from dataclasses import dataclass

from rulebook.events import Fact, Line
from rulebook.figures import Operator
from rulebook.nerve.traits import DISTORTIONS, Ends, effects_of
from rulebook.settings import Settings
from rulebook.state import Mission, State
from rulebook.table import Table
from rulebook.tolls import tell_toll

CLEARED = set(Ends) - {Ends.DOWNTIME}


class Payout(Fact, tag="payout"):
    payout: str

    def line(self) -> Line:
        return Line(verdict="Payout", text=self.payout)


def tell_debrief(table: Table, mission: Mission) -> None:
    for operator in table.state.all(Operator):
        if operator.briefed:
            tell_toll(table, operator, operator.briefed)
            table.change(operator, briefed=None)
    for operator in mission.retired:
        if operator.briefed:
            tell_toll(table, operator, operator.briefed)


@dataclass(frozen=True)
class Outlook:
    handle: str
    clears: list[str]
    stays: list[str]


def outlook(state: State) -> list[Outlook]:
    """It names private effects, so it is for Control."""
    return [
        Outlook(operator.handle, _clears(operator), _stays(operator, state.settings))
        for operator in state.all(Operator)
        if not operator.dead or operator.lingers
    ]


def _clears(operator: Operator) -> list[str]:
    clears = [row.name for row in effects_of(operator) if row.ends in CLEARED]
    clears += [f"{stack.name} ×{stack.count}" for stack in operator.stacks]
    clears += map(str, operator.next_roll)
    if operator.core_spent or operator.core_broken:
        clears.append("spent and broken Core dice")
    if operator.lingers:
        clears.append("the Death Presence")
    return clears


def _stays(operator: Operator, settings: Settings) -> list[str]:
    words = settings.words
    gauges = {words.hp: (operator.hp, operator.max_hp)}
    marks: list[str] = []
    if settings.nerve:
        gauges["Conviction"] = (operator.conviction, operator.max_conviction)
        marks += (
            f"{row.name}, {row.lasts}" for row in effects_of(operator) if row.ends not in CLEARED
        )
        marks += (f"◆ {DISTORTIONS[held.key].name}" for held in operator.distortions)
    gauges[words.dr] = (operator.dr, operator.max_dr)
    return [*marks, *(f"{name} {now}/{most}" for name, (now, most) in gauges.items() if now < most)]
