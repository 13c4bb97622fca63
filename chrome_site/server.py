"""One ASGI app: the live stream on the event loop, and Django as WSGI on a few threads."""

import re
import socket
from tempfile import SpooledTemporaryFile
from typing import cast

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from archive import format as archive_format
from campaigns.engine.live.asgi import App, Message, Receive, Scope, Send, respond
from campaigns.engine.live.hub import Hub
from campaigns.engine.live.stream import serve_stream
from campaigns.watchers import seats_of_sessions

THREADS = 6
IN_MEMORY_BYTES = 1024 * 1024
MOST_BODY_BYTES = 12 * 1024 * 1024
LARGER_BODIES = {"/campaigns/import/": archive_format.MOST_BYTES + 64 * 1024}
_STREAM = re.compile(r"/campaigns/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/stream")


class Site:
    def __init__(self) -> None:
        self.hub = Hub(seats_of_sessions)
        self._django = cast(App, WSGIMiddleware(get_wsgi_application(), workers=THREADS))  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if stream := _STREAM.fullmatch(scope["path"]):
            await serve_stream(self.hub, stream[1], scope, receive, send)
        else:
            await self._with_whole_body(scope, receive, send)

    async def _with_whole_body(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Read the body here, so that a slow upload never holds one of Django's threads."""
        headers = dict(scope["headers"])
        most = LARGER_BODIES.get(scope["path"], MOST_BODY_BYTES)
        too_large, more = int(headers.get(b"content-length", 0)) > most, True
        with SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
            while more and not too_large:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                body.write(message.get("body", b""))
                more, too_large = message.get("more_body", False), body.tell() > most
            if too_large:
                await respond(send, 413, f"This request can be {most >> 20} MB at most.")
                return
            size = body.tell()
            if b"content-length" not in headers:
                scope["headers"].append((b"content-length", str(size).encode()))
            body.seek(0)

            async def replay() -> Message:
                piece = body.read(IN_MEMORY_BYTES)
                return {"type": "http.request", "body": piece, "more_body": body.tell() < size}

            await self._django(scope, replay, send)


class Server(uvicorn.Server):
    def __init__(self) -> None:
        self._site = Site()
        super().__init__(
            uvicorn.Config(
                self._site,
                interface="asgi3",
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                forwarded_allow_ips=settings.TRUSTED_PROXIES,
                timeout_graceful_shutdown=2,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.hub.start()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for open responses, and a stream never finishes by itself.
        self._site.hub.stop()
        await super().shutdown(sockets)
