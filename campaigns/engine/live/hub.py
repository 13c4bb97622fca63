"""The open streams of this process. An idle one holds no thread and no database connection."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from uuid import UUID

from django.db import close_old_connections

from campaigns.engine.live import bell
from campaigns.engine.live.updates import Seats, Watcher, updates_for
from campaigns.engine.models import Game
from rulebook.seat import EVERYONE, reads
from rulebook.tagged import Json

logger = logging.getLogger(__name__)

T = TypeVar("T")
Inbox = asyncio.Queue[Json | None]
"""A stream's updates. None ends it."""

POLL_SECONDS = 5
MOST_UNSENT = 50
FAREWELL: Json = {"gone": True}


class Hub:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="live")
        self._rooms: dict[UUID, dict[Watcher, Inbox]] = {}
        self._refreshing: dict[UUID, asyncio.Task[None]] = {}
        self._stale: set[UUID] = set()

    def start(self) -> None:
        loop = asyncio.get_running_loop()

        def on_ring(game_id: UUID) -> None:
            if game_id in self._rooms and not loop.is_closed():
                loop.call_soon_threadsafe(self._wake, game_id)

        def on_signal(game_id: UUID, message: Json) -> None:
            if game_id in self._rooms and not loop.is_closed():
                loop.call_soon_threadsafe(self._pass_on, game_id, message)

        bell.listen(on_ring)
        bell.signal_listeners.append(on_signal)
        self._polling = loop.create_task(self._poll())

    def stop(self) -> None:
        self._polling.cancel()
        for room in self._rooms.values():
            for inbox in room.values():
                inbox.put_nowait(None)

    async def admits(self, game_id: UUID, session: str) -> bool:
        return bool(await self._in_thread(lambda: self._seats(game_id, {session})))

    def join(self, game_id: UUID, watcher: Watcher) -> Inbox:
        inbox: Inbox = asyncio.Queue()
        self._rooms.setdefault(game_id, {})[watcher] = inbox
        self._wake(game_id)
        return inbox

    def leave(self, game_id: UUID, watcher: Watcher) -> None:
        room = self._rooms.get(game_id, {})
        room.pop(watcher, None)
        if not room:
            self._rooms.pop(game_id, None)

    def _pass_on(self, game_id: UUID, message: Json) -> None:
        """A page that is behind, or has yet to be sent its first update, does without.

        A message with `to` is for that audience alone.
        """
        audience = message.get("to", EVERYONE)
        news = {key: value for key, value in message.items() if key != "to"}
        for watcher, inbox in self._rooms.get(game_id, {}).items():
            if watcher.keys and reads(watcher.keys, audience) and inbox.qsize() < MOST_UNSENT // 2:
                inbox.put_nowait(news)

    def _wake(self, game_id: UUID) -> None:
        """One refresh runs per game; rings that come meanwhile are served together by the next."""
        self._stale.add(game_id)
        if game_id not in self._refreshing:
            self._refreshing[game_id] = asyncio.create_task(self._refresh(game_id))

    async def _refresh(self, game_id: UUID) -> None:
        while game_id in self._stale:
            self._stale.remove(game_id)
            await self._serve(game_id, dict(self._rooms.get(game_id, {})))
        del self._refreshing[game_id]

    async def _serve(self, game_id: UUID, room: dict[Watcher, Inbox]) -> None:
        try:
            updates = await self._in_thread(lambda: updates_for(game_id, list(room), self._seats))
        except Exception:
            logger.exception("Could not update the streams of %s; they will reconnect", game_id)
            for inbox in room.values():
                inbox.put_nowait(None)
            return
        for (watcher, inbox), update in zip(room.items(), updates, strict=True):
            if update != {}:
                inbox.put_nowait(update or FAREWELL)
            if update is None or inbox.qsize() > MOST_UNSENT:
                inbox.put_nowait(None)
                self.leave(game_id, watcher)

    async def _poll(self) -> None:
        """Catch what the bell missed: a change made while Redis was down, or by another process."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                revisions = await self._in_thread(self._revisions)
            except Exception:
                logger.exception("Could not poll for changes")
                continue
            for game_id, room in self._rooms.items():
                if any(watcher.revision != revisions.get(game_id) for watcher in room):
                    self._wake(game_id)

    def _revisions(self) -> dict[UUID, int]:
        return dict(Game.objects.filter(pk__in=list(self._rooms)).values_list("id", "revision"))

    async def _in_thread(self, work: Callable[[], T]) -> T:
        def with_a_sound_connection() -> T:
            close_old_connections()
            return work()

        return await asyncio.get_running_loop().run_in_executor(
            self._threads, with_a_sound_connection
        )
