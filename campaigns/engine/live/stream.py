"""A game's server-sent events, as plain ASGI: a Django view would hold a thread for each."""

import asyncio
import json
import random
from urllib.parse import parse_qs
from uuid import UUID

from django.conf import settings
from django.http.cookie import parse_cookie

from campaigns.engine.live import panels
from campaigns.engine.live.asgi import Receive, Scope, Send, respond
from campaigns.engine.live.hub import Hub, Inbox
from campaigns.engine.live.updates import Watcher
from campaigns.engine.projection.threads import Thread

MOST_PANELS = 16
KEEPALIVE_SECONDS = (15, 25)
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


async def serve_stream(hub: Hub, game: str, scope: Scope, receive: Receive, send: Send) -> None:
    game_id = UUID(game)
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    session = parse_cookie(cookies.decode("latin-1")).get(settings.SESSION_COOKIE_NAME, "")
    if not session.isalnum() or not await hub.admits(game_id, session):
        await respond(send, 404, "Not found.")
        return
    query = parse_qs(scope["query_string"].decode("latin-1"))
    wanted = query.get("panel", [])
    after = query.get("after", ["0"])[0]
    if len(wanted) > MOST_PANELS or not all(map(panels.is_known, wanted)):
        await respond(send, 400, "No such panels.")
        return
    if not (after.isascii() and after.isdigit() and len(after) < 18):
        await respond(send, 400, "`after` is a revision number.")
        return

    thread = Thread.named(query.get("log", [""])[0])
    watcher = Watcher(session, wanted, "log" in query, int(after), thread)
    inbox = hub.join(game_id, watcher)
    hanging_up = asyncio.create_task(_end_on_disconnect(receive, inbox))
    try:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        while await _send_next(inbox, send):
            pass
        await send({"type": "http.response.body"})
    finally:
        hanging_up.cancel()
        hub.leave(game_id, watcher)


async def _send_next(inbox: Inbox, send: Send) -> bool:
    """Says whether the stream goes on. It returns so that an idle one keeps nothing it has sent."""
    try:
        # Spread out, since a keepalive to thousands of streams at once stalls every request.
        async with asyncio.timeout(random.uniform(*KEEPALIVE_SECONDS)):
            update = await inbox.get()
    except TimeoutError:
        update = {}
    if update is None:
        return False
    chunk = f"data: {json.dumps(update, separators=(',', ':'))}\n\n".encode()
    await send({"type": "http.response.body", "body": chunk, "more_body": True})
    return True


async def _end_on_disconnect(receive: Receive, inbox: Inbox) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    inbox.put_nowait(None)
