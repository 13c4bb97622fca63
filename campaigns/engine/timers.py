"""Firing timers. A timer is a row: losing the broker or the process delays it, and no more."""

import logging
import time
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from campaigns.engine import games
from campaigns.engine.models import Game, TimerRow, UndoRecord
from campaigns.engine.playing import play
from campaigns.engine.pulse import Pulse
from campaigns.engine.stores import TimerStore
from rulebook.refusal import Refusal
from rulebook.seat import CLOCK
from rulebook.state import State, Timer
from rulebook.table import Command

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1.0
PULSE = Pulse(row=1, alive_for=timedelta(seconds=30))
_STORE = TimerStore()


def overdue(state: State, now: datetime) -> Timer | None:
    due = [timer for timer in state.all(Timer) if timer.due <= now and timer.runs]
    return min(due, key=lambda timer: timer.due, default=None)


def fire_next(game_id: UUID) -> State:
    """Fire a game's earliest overdue timer, and return the state that follows.

    It is read under the game's lock and removed in the transaction of its command, so of any
    number of workers and requests that come for it, one gets it.
    """
    with games.locked(game_id) as game:
        now = timezone.now()
        timer = overdue(games.state_of(game), now)
        if timer is None:
            return games.state_of(game)
        try:
            with transaction.atomic():
                _fire(game, timer, now)
        except (OperationalError, InterfaceError):
            raise  # The database is at fault, not the timer. The next sweep tries again.
        except Exception as fault:
            logger.exception("Timer %s failed, and is set aside", timer.id)
            _set_aside(game, timer, fault)
        return games.state_of(game)


def _fire(game: Game, timer: Timer, now: datetime) -> None:
    entry = play(game, CLOCK, Command.load(timer.command), now)
    if games.state_of(game).find(Timer, timer.id) == timer:
        raise RuntimeError(f"{entry.command} did not use up the timer that fired it")
    if timer.at_once:
        set_by = TimerRow.objects.values_list("began", flat=True).get(pk=timer.id)
        UndoRecord.objects.filter(entry=entry).update(set_by=set_by)


def _set_aside(game: Game, timer: Timer, fault: Exception) -> None:
    reason = fault.message if isinstance(fault, Refusal) else "An error; see the server's log."
    TimerRow.objects.filter(pk=timer.id).update(**_STORE.columns(replace(timer, fault=reason)))
    game.refresh_from_db()
    games.advance(game)


def retry(game_id: UUID, timer_id: str) -> None:
    with games.revising(game_id) as game:
        timer = games.state_of(game).get(Timer, timer_id)
        TimerRow.objects.filter(pk=timer.id).update(**_STORE.columns(replace(timer, fault="")))
    fire_next(game_id)


def sweep() -> bool:
    """Fire what is due, for about a second. Says whether more is waiting."""
    PULSE.beat()
    stop = time.monotonic() + SWEEP_SECONDS
    while True:
        due = TimerRow.objects.filter(due__lte=timezone.now()).order_by("due")
        game_ids = list(due.values_list("game_id", flat=True)[:50])
        if not game_ids:
            return False
        for game_id in game_ids:
            if time.monotonic() > stop:
                return True
            try:
                fire_next(game_id)
            except Game.DoesNotExist:
                continue
