"""One ASGI app: the live stream on the event loop, and Django as WSGI on a few threads."""

import json
import re
import socket
import sys
from typing import cast

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from archive import format as archive_format
from campaigns.engine.live.asgi import App, Receive, Scope, Send, respond
from campaigns.engine.live.hub import Hub
from campaigns.engine.live.stream import serve_stream
from campaigns.watchers import seats_of_sessions
from chrome_site import spooling
from chrome_site.lanes import IMPORT_PATH, THREADS, Lanes
from combat.maps import importing as map_importing

KEEP_ALIVE_SECONDS = 130
"""Longer than Caddy's 2 minutes. A proxy that reuses a connection as we close it answers 502."""
SWITCH_SECONDS = 0.0005
"""A page gives up the interpreter at each query. By default a busy thread then keeps it 5 ms."""
MOST_BODY_BYTES = 12 * 1024 * 1024
LARGER_BODIES = {IMPORT_PATH: archive_format.MOST_BYTES + 64 * 1024}
_TAKES_A_MAP = re.compile(
    r"(?P<api>/api/v1)?/campaigns/[0-9a-fA-F-]+/(?(api)maps|do/(import_map|set_background)/)"
)
_TAKES_A_ZIP = re.compile(r"(/api/v1)?/campaigns/[0-9a-fA-F-]+/(world/import/|plans/import/|plans)")
_STREAM = re.compile(r"/campaigns/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/stream")


class Site:
    def __init__(self) -> None:
        self.hub = Hub(seats_of_sessions)
        self._lanes = Lanes()
        self._django = cast(App, WSGIMiddleware(get_wsgi_application(), workers=THREADS))  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if stream := _STREAM.fullmatch(scope["path"]):
            await serve_stream(self.hub, stream[1], scope, receive, send)
        else:
            await self._through_django(scope, receive, send)

    async def _through_django(self, scope: Scope, receive: Receive, send: Send) -> None:
        most = LARGER_BODIES.get(scope["path"], MOST_BODY_BYTES)
        if takes_a_map := _TAKES_A_MAP.fullmatch(scope["path"]):
            most = map_importing.MOST_BYTES + 64 * 1024
        elif _TAKES_A_ZIP.fullmatch(scope["path"]):
            most = LARGER_BODIES[IMPORT_PATH]
        with spooling.spool() as request_body, spooling.spool() as reply_body:
            request = spooling.Request(request_body)
            reply = spooling.Reply(reply_body)
            try:
                if not await request.arrives(scope, receive, most):
                    return
            except spooling.TooLarge:
                if takes_a_map and takes_a_map["api"]:
                    refusal = json.dumps(
                        {"detail": map_importing.TOO_LARGE, "field": "file", "overridable": False}
                    )
                    await respond(send, 422, refusal, b"application/json")
                else:
                    await respond(send, 413, f"This request can be {most >> 20} MB at most.")
                return
            async with self._lanes.turn_of(scope):
                await self._django(scope, request.receive, reply.send)
            await reply.deliver(send)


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
                timeout_keep_alive=KEEP_ALIVE_SECONDS,
                timeout_graceful_shutdown=2,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self._site.hub.start()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for open responses, and a stream never finishes by itself.
        self._site.hub.stop()
        await super().shutdown(sockets)
