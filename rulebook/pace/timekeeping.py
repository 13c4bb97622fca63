"""After every command: each wait has the one timer that it should, and paused clocks stand still.

No command sets a deadline by itself, so none can forget to, and an undo needs no special case.
"""

from datetime import timedelta

from rulebook.pace.deadlines import later_by, time_between
from rulebook.pace.pauses import Pause, is_stopped
from rulebook.pace.waits import Deadline, deadlines, subject_of
from rulebook.state import Timer
from rulebook.table import Command, Table

GRACE = timedelta(hours=24)
"""A wait that an undo brings back gets this long, in a campaign with no deadline."""


def kind_of(timer: Timer) -> type[Command]:
    kind: type[Command] = Command.family[timer.command["type"]]
    return kind


def keep_time(table: Table) -> None:
    state = table.state
    wanted = {subject_of(deadline.command.dump()): deadline for deadline in deadlines(state)}
    for timer in state.all(Timer):
        kind = kind_of(timer)
        if not kind.ends_a_wait:
            _stop_or_start(
                table, timer, stopped=is_stopped(state, None) and not kind.keeps_the_calendar
            )
        elif deadline := wanted.pop(subject_of(timer.command), None):
            _wind(table, deadline, timer)
        else:
            table.remove(timer)
    for deadline in wanted.values():
        _wind(table, deadline, None)
    for pause in state.all(Pause):
        if pause.scene and pause.scene not in state.entities:
            table.remove(pause)


def allowance(table: Table) -> timedelta:
    return timedelta(hours=table.settings.deadline_hours)


def _wind(table: Table, deadline: Deadline, timer: Timer | None) -> None:
    stopped = is_stopped(table.state, deadline.scene)
    renewed = bool(timer and timer.renewed)
    if deadline.now and not (stopped or renewed):
        timer = timer or table.set_timer(GRACE, deadline.command)
        table.change(timer, due=min(timer.due, table.now), left=None)
    elif allowance(table) or renewed:
        if timer is None:
            due = later_by(allowance(table), table.now, table.settings)
            timer = table.set_timer(due - table.now, deadline.command)
        _stop_or_start(table, timer, stopped=stopped)
    elif timer:
        table.remove(timer)


def _stop_or_start(table: Table, timer: Timer, *, stopped: bool) -> None:
    on_a_deadline = kind_of(timer).ends_a_wait
    if stopped and timer.left is None:
        left = (
            time_between(table.now, timer.due, table.settings)
            if on_a_deadline
            else timer.due - table.now
        )
        table.change(timer, left=left)
    elif not stopped and timer.left is not None:
        due = (
            later_by(timer.left, table.now, table.settings)
            if on_a_deadline
            else table.now + timer.left
        )
        table.change(timer, due=due, left=None)


def renew(table: Table, timer: Timer) -> None:
    """A wait that ran out starts over when an undo brings it back, or it would run out again."""
    due = later_by(allowance(table) or GRACE, table.now, table.settings)
    table.change(timer, due=due, renewed=True)
