"""Making a log long without playing it."""

from copy import deepcopy

from campaigns.engine import games, roll_ledger
from campaigns.engine.models import Entry, Game
from posts import index
from posts.models import PostRow

BATCH = 2_000


def repeat(entry: Entry, times: int) -> None:
    """Add copies of an entry to the end of its log, with their rolls and posts."""
    fields = Entry.objects.filter(pk=entry.pk).values()[0] | {"id": None}
    for done in range(0, times, BATCH):
        with games.revising(entry.game_id) as game:
            count = min(BATCH, times - done)
            copies = Entry.objects.bulk_create([_next(Entry(**fields), game) for _ in range(count)])
            roll_ledger.add_rolls(copies)
            PostRow.objects.bulk_create(row for copy in copies for row in index.rows_for(copy))


def _next(copy: Entry, game: Game) -> Entry:
    game.entries += 1
    copy.number = game.entries
    copy.told = deepcopy(copy.told)
    for told in copy.told:
        if "roll" in told:
            game.rolls += 1
            told["roll"] = game.rolls
    return copy
