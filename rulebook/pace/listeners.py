"""Pauses, orders and deadlines are looked after around every command, so that none can forget."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from rulebook import hooks
from rulebook.pace.orders import drop_stale_orders
from rulebook.pace.pauses import refuse_in_a_paused_scene
from rulebook.pace.timekeeping import keep_time, kind_of, renew
from rulebook.pace.votes import Vote, keep_votes
from rulebook.state import State, Timer
from rulebook.table import Table

hooks.command_applied.listen(refuse_in_a_paused_scene)


@hooks.command_ended.listen
def _catch_up(table: Table, before: State) -> None:
    drop_stale_orders(table)
    keep_votes(table, before)
    keep_time(table)


@hooks.undone.listen
def _rewind_the_clocks(table: Table, back: list[tuple[Timer, datetime]]) -> None:
    """Each timer that is back has the time that it had left."""
    for timer, went in back:
        if timer.remaining(went) <= timedelta(0) and kind_of(timer).ends_a_wait:
            renew(table, timer)
        elif timer.left is None:
            table.put(replace(timer, due=table.now + timer.remaining(went)))
    drop_stale_orders(table)
    keep_time(table)


@hooks.faults.listen
def _faults_of_votes(state: State) -> Iterator[str]:
    for vote in state.all(Vote):
        if vote.has_lapsed(state) or not vote.options:
            yield "A vote needs `options`, and during a Mission a live `scene`."
