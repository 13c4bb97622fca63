"""One request to Discord's Execute Webhook, and what its reply says."""

import json
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.utils.encoding import iri_to_uri

from accounts.links import site_link
from notices import outbox, public_http
from rulebook.tagged import Json

CLIENT_VERSION = "1.0"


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
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"DiscordBot ({iri_to_uri(site_link('/'))}, {CLIENT_VERSION})",
    }
    answer = public_http.post(_address(url, thread_id), headers, json.dumps(payload).encode())
    return Reply(answer.status, answer.headers, _body(answer.content))


def _address(url: str, thread_id: str) -> str:
    parts = urlsplit(url)
    # Without `wait`, Discord answers that all is well even if it does not save the message.
    query = dict(parse_qsl(parts.query)) | {"wait": "true"}
    if thread_id:
        query["thread_id"] = thread_id
    return parts._replace(query=urlencode(query)).geturl()


def _body(content: bytes) -> Json:
    try:
        body = json.loads(content)
    except (ValueError, RecursionError):
        return {}
    return body if isinstance(body, dict) else {}


def _wait(*seconds: str | bytes | float | None) -> timedelta:
    return public_http.wait_named(*seconds) or outbox.FIRST_RETRY
