"""What makes clocks tick, and ends them."""

from collections.abc import Iterator
from datetime import timedelta

from rulebook import hooks
from rulebook.calendar.clocks import MOST_SEGMENTS, Clock, StrikeClock, tick
from rulebook.combat.heat import heat_of
from rulebook.figures import Npc, Operator
from rulebook.pace.timekeeping import keep_time
from rulebook.prompts import drop_moot_prompts, run_chain
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.squad.roll_requests import RequestRoll
from rulebook.state import State, Timer
from rulebook.table import Command, Table


@hooks.day_began.listen
def _tick_for_the_day(table: Table) -> None:
    for clock in table.state.all(Clock):
        if clock.ticks == "day":
            tick(table, clock)


@hooks.round_passed.listen
def _tick_for_the_round(table: Table, scene_id: str) -> None:
    for clock in table.state.all(Clock):
        if clock.ticks == "round" and clock.scene in (None, scene_id):
            tick(table, clock)


@hooks.spotted.listen
def _tick_the_alarm(table: Table, operator: Operator, npc: Npc) -> None:
    for clock in table.state.all(Clock):
        if clock.alarm_of == operator.scene and clock.ticks != "heat":
            tick(table, clock)


@hooks.clock_struck.listen
def _tick_for_a_roll(table: Table, clock_id: str, ticks: int) -> None:
    """The clock may have been put away while the roll was waited for."""
    clock = table.state.find(Clock, clock_id)
    if clock and clock.ticks != "heat":
        tick(table, clock, ticks)


@hooks.command_applied.listen
def _require_the_clock_of_a_request(table: Table, command: Command) -> None:
    if isinstance(command, RequestRoll) and command.clock:
        clock = table.state.find(Clock, command.clock)
        if clock is None or clock.ticks == "heat":
            raise Refusal("There is no such clock that a roll can tick.", field="clock")


@hooks.command_ended.listen
def _keep_the_clocks(table: Table, before: State) -> None:
    state = table.state
    for clock in state.all(Clock):
        if clock.has_outlived(state):
            table.remove(clock)
        elif clock.ticks == "heat":
            # Its cause is Control's secret, and the card's heading could give that away.
            with table.within(CONTROL):
                tick(table, clock, heat_of(state) - clock.filled)
    _wind_the_clocks(table)
    if table.state is not state:
        run_chain(table)
        drop_moot_prompts(table)
        keep_time(table)


def _wind_the_clocks(table: Table) -> None:
    """A clock on real time has one timer until it is full."""
    running = {
        clock.id: clock.every_seconds
        for clock in table.state.all(Clock)
        if clock.every_seconds and not clock.is_full
    }
    for timer in table.state.all(Timer):
        is_a_clocks = timer.command["type"] == StrikeClock.tag
        if is_a_clocks and running.pop(timer.command["clock"], None) is None:
            table.remove(timer)
    for clock_id, seconds in running.items():
        table.set_timer(timedelta(seconds=seconds), StrikeClock(clock=clock_id))


@hooks.faults.listen
def _faults_of_clocks(state: State) -> Iterator[str]:
    for clock in state.all(Clock):
        if clock.has_outlived(state):
            yield f"The clock {clock.name}: its `scene` or `mission` is not live."
        if not 0 <= clock.filled <= clock.segments <= MOST_SEGMENTS or clock.segments < 2:
            yield f"The clock {clock.name}: `filled` or `segments` is out of range."
