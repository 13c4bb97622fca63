"""The kinds of Downtime project: what each takes, and what comes of it."""

from datetime import timedelta
from enum import StrEnum

from rulebook.checks.sources import admitted
from rulebook.dice.edges import Edge, Kind
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Operator
from rulebook.limits import Id
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.state import State, Timer
from rulebook.table import FigureCommand, Table

QUARTERS = 4
TRAINING_PRICE = 1_000
"""For each rank that the Skill will have."""
REPAIR_PRICE = 100
"""For each point of DR."""
LEGWORK = "Legwork"


class Work(StrEnum):
    REPAIR = "repair"
    INSTALL = "install"
    TRAIN = "train"
    LEGWORK = "legwork"
    LIE_LOW = "lie_low"

    @property
    def quarters(self) -> int:
        return {Work.TRAIN: QUARTERS, Work.REPAIR: 1}.get(self, 2)


def price_of_training(rank_now: int) -> int:
    return TRAINING_PRICE * (rank_now + 1)


def price_of_repair(dr: int, max_dr: int) -> int:
    return REPAIR_PRICE * (max_dr - dr)


def price_of(operator: Operator, work: Work, skill: str | None) -> int:
    if work is Work.TRAIN:
        return price_of_training(operator.skills.get(skill or "", 0))
    return price_of_repair(operator.dr, operator.max_dr) if work is Work.REPAIR else 0


def share_in_words(quarters: int) -> str:
    return ("none", "a quarter", "half", "three quarters", "all")[quarters]


def quarters_left(state: State, operator: Operator) -> int:
    done = operator.worked.get(state.calendar.downtime or "", 0)
    return max(0, QUARTERS - done - sum(project.quarters for project in operator.projects))


def time_until_done(table: Table, operator: Operator, quarters: int) -> timedelta:
    """It takes its share once their other projects are done, but never outlasts the Downtime.

    So someone who plans late, as people do by post, loses nothing by it.
    """
    left = table.state.get(Timer, table.state.calendar.downtime).remaining(table.now)
    whole = timedelta(seconds=table.state.calendar.downtime_seconds) or left
    timers = (table.state.get(Timer, project.timer) for project in operator.projects)
    start = max((timer.remaining(table.now) for timer in timers), default=timedelta(0))
    return min(left, start + whole * quarters / QUARTERS)


class LegworkUsed(Fact, tag="legwork_used"):
    who: Ref
    help: str

    def line(self) -> Line:
        text = f"{self.help} on {self.who}’s next attack or check."
        return Line(verdict=LEGWORK, text=text, tone=Tone.GOOD)


class UseLegwork(FigureCommand, tag="use_legwork"):
    """Spends the legwork of the last Downtime, for a Boon on their next attack or check."""

    operator: Id

    @property
    def actor(self) -> str:
        return self.operator

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        if not operator.legwork:
            raise Refusal(f"{operator.handle} has no legwork left.")
        if table.state.mission is None:
            raise Refusal("Legwork is for a roll in the next Mission.")
        table.head("", operator)
        [boon] = admitted(table.has, [Edge(Kind.BOON, LEGWORK)])
        table.change(operator, legwork=operator.legwork - 1, next_roll=(*operator.next_roll, boon))
        table.tell(LegworkUsed(who=operator.ref, help=table.settings.words.say("A Boon")))
