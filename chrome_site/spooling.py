"""Whole requests and whole replies, so that a slow link never holds one of Django's threads."""

import asyncio
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from campaigns.engine.live.asgi import Message, Receive, Scope, Send

IN_MEMORY_BYTES = 1024 * 1024
PIECE_BYTES = 64 * 1024
STALLED_SECONDS = 120


def spool() -> IO[bytes]:
    return SpooledTemporaryFile(IN_MEMORY_BYTES)


class TooLarge(Exception):
    pass


class Request:
    def __init__(self, body: IO[bytes]) -> None:
        self._body = body
        self._size = 0

    async def arrives(self, scope: Scope, receive: Receive, most_bytes: int) -> bool:
        """Read the whole body. False if its sender hangs up first."""
        headers = dict(scope["headers"])
        if int(headers.get(b"content-length", 0)) > most_bytes:
            raise TooLarge
        more = True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return False
            self._size += self._body.write(message.get("body", b""))
            if self._size > most_bytes:
                raise TooLarge
            more = message.get("more_body", False)
        if b"content-length" not in headers:
            scope["headers"].append((b"content-length", str(self._size).encode()))
        self._body.seek(0)
        return True

    async def receive(self) -> Message:
        piece = self._body.read(IN_MEMORY_BYTES)
        return {"type": "http.request", "body": piece, "more_body": self._body.tell() < self._size}


class Reply:
    def __init__(self, body: IO[bytes]) -> None:
        self._body = body
        self._start: Message = {}

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self._start = message
        else:
            self._body.write(message.get("body", b""))

    async def deliver(self, send: Send) -> None:
        """At the reader's pace. One who has stopped reading is given up."""
        await send(self._start)
        self._body.seek(0)
        with suppress(TimeoutError):
            while piece := self._body.read(PIECE_BYTES):
                async with asyncio.timeout(STALLED_SECONDS):
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
            await send({"type": "http.response.body"})
