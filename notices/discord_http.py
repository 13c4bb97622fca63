"""One request to Discord's Execute Webhook, and what its reply says."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpcore
from django.utils.encoding import iri_to_uri

from accounts.links import site_link
from notices import outbox
from notices.addresses import PublicOnly
from rulebook.tagged import Json

CLIENT_VERSION = "1.0"
PATIENCE_SECONDS = 5.0
MOST_REPLY_BYTES = 64 * 1024
_TIMEOUTS = dict.fromkeys(("connect", "read", "write", "pool"), PATIENCE_SECONDS)


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[bytes, bytes]
    body: Json

    @property
    def is_taken(self) -> bool:
        return 200 <= self.status < 300

    @property
    def code(self) -> int | None:
        """Discord's own error code."""
        code = self.body.get("code")
        return code if isinstance(code, int) else None

    @property
    def thread_id(self) -> str:
        """The id of the thread that the message went to."""
        channel = str(self.body.get("channel_id"))
        return channel if channel.isascii() and channel.isdigit() and len(channel) <= 20 else ""

    @property
    def retry_after(self) -> timedelta:
        """Discord names the seconds in the body, and to the whole second in a header."""
        return _wait(self.body.get("retry_after"), self.headers.get(b"retry-after"))

    @property
    def pause(self) -> timedelta | None:
        """How long until another request is allowed, if this one used up the rate limit."""
        if self.headers.get(b"x-ratelimit-remaining") != b"0":
            return None
        return _wait(self.headers.get(b"x-ratelimit-reset-after"))

    def __str__(self) -> str:
        return f"{self.status} with error code {self.code}" if self.code else str(self.status)


def post(url: str, payload: Json, thread_id: str) -> Reply:
    """No redirect is followed. The URL is a secret, so no exception that quotes it gets out."""
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"DiscordBot ({iri_to_uri(site_link('/'))}, {CLIENT_VERSION})",
    }
    try:
        with (
            httpcore.ConnectionPool(network_backend=PublicOnly()) as pool,
            pool.stream(
                "POST",
                _address(url, thread_id),
                headers=list(headers.items()),
                content=json.dumps(payload).encode(),
                extensions={"timeout": _TIMEOUTS},
            ) as response,
        ):
            named = {name.lower(): value for name, value in response.headers}
            return Reply(response.status, named, _body(response))
    except (OSError, httpcore.NetworkError, httpcore.TimeoutException, httpcore.ProtocolError):
        raise outbox.Undelivered("its server could not be reached") from None


def _address(url: str, thread_id: str) -> str:
    parts = urlsplit(url)
    # Without `wait`, Discord answers that all is well even if it does not save the message.
    query = dict(parse_qsl(parts.query)) | {"wait": "true"}
    if thread_id:
        query["thread_id"] = thread_id
    return parts._replace(query=urlencode(query)).geturl()


def _body(response: httpcore.Response) -> Json:
    """Control can name any public server, so a reply gets only so many bytes and seconds."""
    content = b""
    give_up = time.monotonic() + PATIENCE_SECONDS
    for piece in response.iter_stream():
        content += piece
        if len(content) > MOST_REPLY_BYTES or time.monotonic() > give_up:
            return {}
    try:
        body = json.loads(content)
    except (ValueError, RecursionError):
        return {}
    return body if isinstance(body, dict) else {}


def _wait(*seconds: str | bytes | float | None) -> timedelta:
    """How long to wait, by the first of these values that is a number."""
    for value in seconds:
        if value is not None:
            with suppress(ValueError, TypeError, OverflowError):
                return timedelta(seconds=min(max(0.1, float(value)), 86_400))
    return outbox.FIRST_RETRY
