"""Sharing Django's few threads, so that no one person or campaign can hold them all.

A request that has to wait does so on the event loop, where waiting costs nothing.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from django.conf import settings
from django.http.cookie import parse_cookie

from campaigns.engine.live.asgi import Scope

READS_OF_A_PERSON = 2
WRITES_OF_A_PERSON = 1
READS_IN_A_CAMPAIGN = 3
WRITES_IN_A_CAMPAIGN = 2
WRITES_IN_ALL = 5
UPLOADS_IN_ALL = 2
IMPORTS_IN_ALL = 1
"""An upload or an import waits for another process. It has a lane of its own, so play goes on."""
THREADS = WRITES_IN_ALL + UPLOADS_IN_ALL + IMPORTS_IN_ALL + READS_IN_A_CAMPAIGN
"""All the others may be waiting, as for SQLite's one write lock, and pages must still be read."""

IMPORT_PATH = "/campaigns/import/"
_CAMPAIGN = re.compile(r"/campaigns/([0-9a-fA-F-]{32,36})")
Lane = tuple[str, ...]


def _person(scope: Scope) -> str:
    """Their token, their session or their address. Nothing is checked: this grants nothing."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    session = parse_cookie(headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME)
    address = scope["client"][0] if scope.get("client") else ""
    return headers.get(b"authorization") or session or address


def _may_hold_a_file(scope: Scope) -> bool:
    content_type: bytes = dict(scope["headers"]).get(b"content-type", b"")
    return content_type.lower().startswith(b"multipart/")


def _lanes_of(scope: Scope) -> dict[Lane, int]:
    """Each lane with its width, narrowest first, so that waiting in one blocks no wider one."""
    campaign = _CAMPAIGN.search(scope["path"])
    lanes: dict[Lane, int] = {}
    if scope["method"] in ("GET", "HEAD"):
        lanes["reads of", _person(scope)] = READS_OF_A_PERSON
        if campaign:
            lanes["reads in", campaign[1]] = READS_IN_A_CAMPAIGN
    elif scope["path"] == IMPORT_PATH:
        lanes["imports of", _person(scope)] = WRITES_OF_A_PERSON
        lanes["imports",] = IMPORTS_IN_ALL
    elif _may_hold_a_file(scope):
        lanes["uploads of", _person(scope)] = WRITES_OF_A_PERSON
        lanes["uploads",] = UPLOADS_IN_ALL
    else:
        lanes["writes of", _person(scope)] = WRITES_OF_A_PERSON
        if campaign:
            lanes["writes in", campaign[1]] = WRITES_IN_A_CAMPAIGN
        lanes["writes",] = WRITES_IN_ALL
    return lanes


class Lanes:
    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[Lane, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def turn_of(self, scope: Scope) -> AsyncIterator[None]:
        async with AsyncExitStack() as entered:
            for lane, width in _lanes_of(scope).items():
                places = self._in_use.setdefault(lane, asyncio.Semaphore(width))
                await entered.enter_async_context(places)
            yield
