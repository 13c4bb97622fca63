"""`execute()`: the one way to change a game."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.utils import timezone

from accounts.models import digest
from campaigns.engine import games, listeners
from campaigns.engine.models import Entry, Game, Receipt
from campaigns.engine.playing import play
from campaigns.engine.tasks import wake_worker_if_due
from campaigns.engine.timers import fire_next, overdue
from campaigns.engine.undo import Undo, undo
from rulebook.pace.timekeeping import kind_of
from rulebook.refusal import Refusal
from rulebook.seat import Seat
from rulebook.state import State
from rulebook.table import Command


def execute(game_id: UUID, seat: Seat, command: Command, *, key: str = "") -> Entry:
    """Carry out a command in one transaction, or raise `Refusal` with nothing changed.

    Overdue timers fire first, so that nothing acts on a moment that has passed. A command that is
    sent again with the same `key` gets its first entry back.
    """
    with suppress(Refusal):  # It is raised again in its turn, after who may do what.
        command.read_ahead()
    entry, state = _execute(game_id, seat, command, "" if command.anonymous else key)
    # Those who are away, and a round whose orders are all in, are played before the reply.
    while (timer := overdue(state, timezone.now())) and kind_of(timer).ends_a_wait:
        state = fire_next(game_id)
    return entry


@contextmanager
def up_to_date(game_id: UUID) -> Iterator[Game]:
    """The game, locked, once no timer of it is overdue."""
    while True:
        with games.locked(game_id) as game:
            if not overdue(games.state_of(game), timezone.now()):
                yield game
                return
        fire_next(game_id)


def _execute(game_id: UUID, seat: Seat, command: Command, key: str) -> tuple[Entry, State]:
    scoped_key = digest(f"{game_id} {seat.person} {key}")
    with up_to_date(game_id) as game:
        if key and (earlier := _already_done(scoped_key, command)):
            return earlier, games.state_of(game)
        for guard in listeners.guards:
            guard(game, seat, command)
        now = timezone.now()
        if isinstance(command, Undo):
            entry = undo(game, seat, command, now)
        else:
            entry = play(game, seat, command, now)
            wake_worker_if_due(games.state_of(game), now)
        if key:
            Receipt.objects.create(entry=entry, key=scoped_key, fingerprint=fingerprint(command))
        return entry, games.state_of(game)


def fingerprint(command: Command) -> str:
    return digest(json.dumps(command.dump(), sort_keys=True))


def _already_done(key: str, command: Command) -> Entry | None:
    receipt = Receipt.objects.filter(key=key).select_related("entry").first()
    if receipt and receipt.fingerprint != fingerprint(command):
        raise Refusal("That Idempotency-Key was used for a different command. Send a new key.")
    return receipt.entry if receipt else None
