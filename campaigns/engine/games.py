"""Reading a game's state, locking it for a change, and announcing that change."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from uuid import UUID, uuid4

from cachetools import LRUCache
from django.db import transaction

from campaigns.engine import stores
from campaigns.engine.live import bell
from campaigns.engine.models import Game
from rulebook.caches import MEGABYTE
from rulebook.state import State

ENTITY_BYTES = 8_000
"""A generous mean: an Operator takes less, and a large map more."""

_states: LRUCache[UUID, State] = LRUCache(
    64 * MEGABYTE, lambda state: min(ENTITY_BYTES * len(state.entities), 32 * MEGABYTE)
)
_states_lock = threading.Lock()


def remember(game: Game, state: State) -> None:
    with _states_lock:
        _states[game.stamp] = state


def _remembered(game: Game) -> State | None:
    with _states_lock:
        return _states.get(game.stamp)


def state_of(game: Game) -> State:
    """The state as of `game`, which is brought up to date if it moves on during the reading."""
    while (state := _remembered(game)) is None:
        stamp = game.stamp
        state = stores.load(game.id)
        game.refresh_from_db()
        if game.stamp == stamp:
            remember(game, state)
            break
    return state


def load_together(many: Iterable[Game]) -> None:
    """Have `state_of` ready for many games, with the queries that it takes for one."""
    stamps = {game.id: game.stamp for game in many if _remembered(game) is None}
    if not stamps:
        return
    states = stores.load_each(stamps.keys())
    for game in Game.objects.filter(pk__in=stamps):
        if game.stamp == stamps[game.id]:
            remember(game, states[game.id])


@contextmanager
def locked(game_id: UUID) -> Iterator[Game]:
    with transaction.atomic():
        yield Game.objects.select_for_update().get(pk=game_id)


def advance(game: Game) -> None:
    """Save a locked game as a new revision, and wake its streams once that is committed."""
    with _states_lock:
        _states.pop(game.stamp, None)
    game.revision += 1
    game.stamp = uuid4()
    game.save(force_update=True)
    transaction.on_commit(partial(bell.ring, game.id), robust=True)


@contextmanager
def revising(game_id: UUID) -> Iterator[Game]:
    """For a change that is not play but shows on live pages: sheet text, who is a member."""
    with locked(game_id) as game:
        yield game
        advance(game)


@contextmanager
def restoring() -> Iterator[None]:
    """Around the loading of a backup. A game that it sets back moves on to a new revision."""
    before = {game.id: game for game in Game.objects.all()}
    yield
    for game in Game.objects.all():
        replaced = before.get(game.id)
        if replaced and replaced.stamp != game.stamp:
            game.revision = max(game.revision, replaced.revision)
            game.restored_at = game.revision + 1
            advance(game)
