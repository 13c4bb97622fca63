"""Telling whoever serves a game's streams that it has changed, or who is at its table.

A ring carries no content. A signal is for every member's open page, and is never stored.
"""

import json
import logging
import threading
import time
from collections.abc import Callable
from functools import cache
from uuid import UUID, uuid4

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from rulebook.tagged import Json

logger = logging.getLogger(__name__)

_THIS_PROCESS = uuid4().hex
_listeners: list[Callable[[UUID], None]] = []
signal_listeners: list[Callable[[UUID, Json], None]] = []


def ring(game_id: UUID) -> None:
    _tell_listeners(game_id, None)
    _publish(str(game_id))


def signal(game_id: UUID, message: Json) -> None:
    _tell_listeners(game_id, message)
    _publish(f"{game_id} {json.dumps(message)}")


def listen(listener: Callable[[UUID], None]) -> None:
    if settings.REDIS_URL and not _listeners:
        threading.Thread(target=_relay_from_redis, name="bell", daemon=True).start()
    _listeners.append(listener)


def _tell_listeners(game_id: UUID, message: Json | None) -> None:
    if message is None:
        for listener in _listeners:
            listener(game_id)
    else:
        for signal_listener in signal_listeners:
            signal_listener(game_id, message)


def _publish(words: str) -> None:
    if not settings.REDIS_URL:
        return
    try:
        _publisher().publish(_channel(), f"{_THIS_PROCESS} {words}")
    except RedisError as fault:
        logger.warning("Redis is out of reach, so other processes will hear late: %s", fault)


def _channel() -> str:
    return f"{settings.REDIS_PREFIX}:changed"


@cache
def _publisher() -> Redis:
    return Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=0.25,
        socket_connect_timeout=0.25,
        retry=Retry(NoBackoff(), 0),
    )


def _relay_from_redis() -> None:
    while True:
        try:
            with Redis.from_url(settings.REDIS_URL, health_check_interval=30).pubsub() as pubsub:
                pubsub.subscribe(_channel())
                while True:
                    if message := pubsub.get_message(ignore_subscribe_messages=True, timeout=30):
                        _relay(message["data"].decode())
        except RedisError:
            time.sleep(1)


def _relay(published: str) -> None:
    sender, game_id, *message = published.split(maxsplit=2)
    if sender != _THIS_PROCESS:
        _tell_listeners(UUID(game_id), json.loads(message[0]) if message else None)
