"""Writing an import in short transactions, between which others can write."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar
from uuid import UUID

from django.db import connection, transaction
from django.utils import timezone

from archive.models import UnfinishedImport
from rulebook.refusal import Refusal

T = TypeVar("T")
BATCH = 100
CHARACTERS_IN_A_BATCH = 500_000


def in_batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def sized_batches(items: Iterable[T], length: Callable[[T], int]) -> Iterator[list[T]]:
    """A batch of long texts has fewer of them."""
    batch: list[T] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += length(item)
        if len(batch) >= BATCH or characters >= CHARACTERS_IN_A_BATCH:
            yield batch
            batch = []
            characters = 0
    if batch:
        yield batch


@contextmanager
def short_write() -> Iterator[None]:
    """Other processes poll for SQLite's write lock, so it is left free as long as it was held."""
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite":
        time.sleep(time.monotonic() - began)


class Batches:
    """Counts what is written, so that a sweep or a restore in between cannot leave a gap."""

    def __init__(self, game_id: UUID) -> None:
        self._row = UnfinishedImport.objects.filter(pk=game_id)
        self._written = 0

    @contextmanager
    def write(self, percent: float) -> Iterator[None]:
        with short_write():
            is_as_it_was_left = self._row.filter(batches=self._written).update(
                batches=self._written + 1, percent=int(percent), moved_at=timezone.now()
            )
            if not is_as_it_was_left:
                raise Refusal("It stood still too long, or the site was restored. Try again.")
            yield
        self._written += 1
