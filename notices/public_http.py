"""One POST to a server that a member named: at a public address, and for a bounded time."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

import httpcore

from notices import outbox
from notices.addresses import PublicOnly

PATIENCE_SECONDS = 5.0
MOST_REPLY_BYTES = 64 * 1024
_TIMEOUTS = dict.fromkeys(("connect", "read", "write", "pool"), PATIENCE_SECONDS)


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[bytes, bytes]
    content: bytes
    """Empty if it was too long or too slow."""


def post(url: str, headers: Mapping[str, str], content: bytes) -> Answer:
    """No redirect is followed. The URL is a secret, so no exception that quotes it gets out."""
    try:
        with (
            httpcore.ConnectionPool(network_backend=PublicOnly()) as pool,
            pool.stream(
                "POST",
                url,
                headers=list(headers.items()),
                content=content,
                extensions={"timeout": _TIMEOUTS},
            ) as response,
        ):
            named = {name.lower(): value for name, value in response.headers}
            return Answer(response.status, named, _content(response))
    except (OSError, httpcore.NetworkError, httpcore.TimeoutException, httpcore.ProtocolError):
        raise outbox.Undelivered("its server could not be reached") from None


def _content(response: httpcore.Response) -> bytes:
    content = b""
    give_up = time.monotonic() + PATIENCE_SECONDS
    for piece in response.iter_stream():
        content += piece
        if len(content) > MOST_REPLY_BYTES or time.monotonic() > give_up:
            return b""
    return content


def wait_named(*seconds: str | bytes | float | None) -> timedelta | None:
    """How long a server asks us to wait, by the first of these values that is a number."""
    for value in seconds:
        if value is not None:
            with suppress(ValueError, TypeError, OverflowError):
                return timedelta(seconds=min(max(0.1, float(value)), 86_400))
    return None
