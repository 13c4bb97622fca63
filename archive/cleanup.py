"""Taking away what an import wrote before it was refused, or before its process died."""

from datetime import timedelta
from uuid import UUID

from django.db import connection
from django.utils import timezone

from accounts.models import User
from archive.batches import BATCH, short_write
from archive.models import UnfinishedImport
from campaigns import uploads
from campaigns.engine import append_only
from campaigns.engine.models import AppendOnly, Entry, Game, Roll, RollNote
from economy.models import LedgerLine
from operators.models import DistortionRecord

GIVEN_UP_AFTER = timedelta(minutes=10)


def sweep() -> None:
    abandoned = UnfinishedImport.objects.filter(moved_at__lt=timezone.now() - GIVEN_UP_AFTER)
    for game_id in list(abandoned.values_list("pk", flat=True)):
        discard(game_id)


def discard(game_id: UUID) -> None:
    """In short writes, so it can itself be cut off and taken up again. A whole campaign is safe."""
    unfinished = UnfinishedImport.objects.filter(pk=game_id)
    if not unfinished.update(batches=None, moved_at=timezone.now()):
        if not Game.objects.filter(pk=game_id).exists():  # A restore takes only the rows away.
            uploads.delete_all(game_id)
        return
    uploads.delete_all(game_id)
    for ledger in (RollNote, DistortionRecord, LedgerLine, Roll):
        while _delete_some_permanent_rows(ledger, game_id):
            pass
    while _delete_some_entries(game_id):
        pass
    with short_write():
        if row := unfinished.select_for_update().first():
            append_only.delete_game(Game(pk=game_id))
            User.objects.filter(pk__in=row.stand_ins).delete()


def _delete_some_permanent_rows(ledger: type[AppendOnly], game_id: UUID) -> bool:
    """The triggers let them go only while their game is gone, and it must be back by the commit."""
    with short_write():
        game = Game.objects.select_for_update().filter(pk=game_id).first()
        rows = ledger._base_manager.filter(game_id=game_id)
        some = list(rows.values_list("pk", flat=True)[: 5 * BATCH])
        if game is None or not some:
            return False
        with connection.cursor() as cursor:  # The ORM would take the game's other rows along.
            key = Game._meta.pk.get_db_prep_value(game_id, connection)
            cursor.execute(f"DELETE FROM {Game._meta.db_table} WHERE id = %s", [key])
        rows.filter(pk__in=some).delete()
        game.save(force_insert=True)
    return True


def _delete_some_entries(game_id: UUID) -> bool:
    with short_write():
        some = list(Entry.objects.filter(game=game_id).values_list("pk", flat=True)[:BATCH])
        Entry.objects.filter(pk__in=some).delete()
    return bool(some)
