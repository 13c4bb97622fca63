"""Downtime, which runs on a real clock."""

from datetime import timedelta
from typing import ClassVar

from rulebook.calendar.missions import require_cleared
from rulebook.calendar.projects import wind_up_projects
from rulebook.calendar.spans import LONGEST_DAYS, Seconds, span
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Operator
from rulebook.harm import heal
from rulebook.nerve.conviction import gain_conviction
from rulebook.nerve.effects import end_effects
from rulebook.nerve.traits import Ends
from rulebook.prompts import take_defaults
from rulebook.refusal import Refusal
from rulebook.state import Timer
from rulebook.table import Command, Table
from rulebook.tagged import added


def _clock(table: Table) -> str:
    if table.state.calendar.downtime is None:
        raise Refusal("Downtime is not running.")
    return table.state.calendar.downtime


def _stop_clock(table: Table) -> None:
    table.cancel_timer(_clock(table))
    table.change(table.state.calendar, downtime=None, downtime_seconds=0)


class DowntimeStarted(Fact, tag="downtime_started"):
    seconds: int

    def line(self) -> Line:
        return Line(verdict="Downtime", text=f"begins, for {span(self.seconds)}.")


class StartDowntime(Command, tag="start_downtime"):
    """Starts Downtime, on a real clock."""

    seconds: Seconds

    def apply(self, table: Table) -> None:
        if mission := table.state.mission:
            raise Refusal(f"{mission.name} is still running. End the Mission first.")
        if table.state.calendar.downtime:
            raise Refusal("Downtime is already running. You can extend it.")
        require_cleared(table)
        timer = table.set_timer(timedelta(seconds=self.seconds), CompleteDowntime())
        table.change(table.state.calendar, downtime=timer.id, downtime_seconds=self.seconds)
        table.open_to_all()
        table.tell(DowntimeStarted(seconds=self.seconds))


class DowntimeExtended(Fact, tag="downtime_extended"):
    seconds: int

    def line(self) -> Line:
        return Line(verdict="Downtime", text=f"runs {span(self.seconds)} more.")


class ExtendDowntime(Command, tag="extend_downtime"):
    """Adds time to the running Downtime."""

    seconds: Seconds

    def apply(self, table: Table) -> None:
        timer = table.state.get(Timer, _clock(table))
        left = timer.remaining(table.now) + timedelta(seconds=self.seconds)
        if left > timedelta(days=LONGEST_DAYS):
            raise Refusal(f"Downtime can have {LONGEST_DAYS} days to run at most.")
        table.change(timer, due=table.now + left, left=None)
        if (calendar := table.state.calendar).downtime_seconds:
            table.change(calendar, downtime_seconds=calendar.downtime_seconds + self.seconds)
        table.open_to_all()
        table.tell(DowntimeExtended(seconds=self.seconds))


class DowntimeCompleted(Fact, tag="downtime_completed"):
    regained: str = added("HP and Conviction")

    def line(self) -> Line:
        text = f"The living regain their {self.regained}."
        return Line(verdict="Downtime is complete", text=text, tone=Tone.GOOD)


class CompleteDowntime(Command, tag="complete_downtime"):
    """Completes Downtime now: the living recover, and Downtime effects end."""

    timer_label: ClassVar[str] = "Downtime completes"

    def apply(self, table: Table) -> None:
        _stop_clock(table)
        table.open_to_all()
        take_defaults(table, None)
        nerve = " and Conviction" if table.has.nerve else ""
        table.tell(DowntimeCompleted(regained=table.settings.words.hp + nerve))
        wind_up_projects(table, finished=True)
        for operator in table.state.all(Operator):
            table.touched.add(operator.id)
            if not operator.dead:
                end_effects(table, operator.id, {Ends.DOWNTIME})
                heal(table, operator.id, operator.max_hp - operator.hp, "Downtime")
                gain_conviction(table, operator.id, operator.max_conviction, "Downtime")


class DowntimeCut(Fact, tag="downtime_cut"):
    def line(self) -> Line:
        return Line(verdict="Downtime is cut short", text="Nobody recovers.", tone=Tone.WARN)


class CutDowntime(Command, tag="cut_downtime"):
    """Ends Downtime without completing it, so nobody recovers."""

    def apply(self, table: Table) -> None:
        _stop_clock(table)
        table.open_to_all()
        wind_up_projects(table, finished=False)
        table.tell(DowntimeCut())
