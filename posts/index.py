"""Keeping a `PostRow` for each post, and reading through them as one viewer may."""

from collections.abc import Callable, Collection, Iterable
from itertools import product
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.engine import word_index
from campaigns.engine.models import Entry
from campaigns.engine.projection.log import EntryView, entries_of, project_entry
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runs import PAST_THE_END, Run, depths
from posts.models import PostRow
from rulebook.folding import fold
from rulebook.markup.links import key_of, without_targets
from rulebook.pace.rounds import RunRound
from rulebook.seat import CONTROL, Role, fewest_keys
from rulebook.state import State
from rulebook.talk import Hallucination, Posted

READ_FIRST = 200

on_rebuilt: list[Callable[[Entry], None]] = []
"""Called with an entry whose post has been edited or deleted."""


def add(entry: Entry, before: State, after: State) -> None:
    PostRow.objects.bulk_create(rows_for(entry))


def rebuild(entry: Entry) -> None:
    rows = PostRow.objects.filter(entry=entry)
    pinned = rows.filter(pinned=True).exists()
    rows.delete()
    PostRow.objects.bulk_create(rows_for(entry, pinned=pinned))
    for listener in on_rebuilt:
        listener(entry)


def rows_for(entry: Entry, *, pinned: bool = False) -> list[PostRow]:
    """A round's report is counted as a post, since it is there to be read."""
    posts = [
        (Posted.load(told["event"]), told["to"])
        for told in entry.told
        if told["event"]["type"] == Posted.tag
    ]
    if entry.command == RunRound.tag:
        posts.append((Posted(text=""), sorted({key for told in entry.told for key in told["to"]})))
    blurred = any(told["event"].get("what") == Hallucination.tag for told in entry.told)
    rows = []
    for post, audience in posts:
        if post.deleted:
            continue
        whisper = bool(post.whispered_to or entry.aside or blurred) or audience == sorted(CONTROL)
        words = words_of(entry, post.text)
        rows += [
            PostRow(
                entry=entry,
                game_id=entry.game_id,
                number=entry.number,
                at=entry.at,
                ooc=entry.ooc,
                scene=entry.scene,
                author_id=entry.person_id,
                narration=entry.role == Role.CONTROL and entry.person_id is not None,
                whisper=whisper,
                audience=[key],
                words=words,
                speaker=speaker_of(entry),
                handout=bool(post.picture),
                pinned=pinned,
            )
            for key in fewest_keys(audience)
        ]
    return rows


def words_of(entry: Entry, text: str) -> str:
    """A hidden speaker is indexed under their cover, or a search would confirm the name."""
    return fold(f"{entry.cover[0] if entry.cover else entry.speaker} {without_targets(text)}")


def speaker_of(entry: Entry) -> str:
    name = entry.cover[0] if entry.cover else entry.speaker
    return key_of(name or ("Control" if entry.role == Role.CONTROL else ""))


def rows_of(viewer: Viewer) -> QuerySet[PostRow]:
    return PostRow.objects.filter(game_id=viewer.game_id)


def latest(viewer: Viewer, rows: QuerySet[PostRow], most: int) -> list[EntryView]:
    """The entries of those rows that this viewer may read, latest first."""
    theirs = Q()
    for key in viewer.keys:
        theirs |= Q(audience=[key])
    return _entries(viewer, _latest_numbers(rows.filter(theirs), most))


def _latest_numbers(rows: QuerySet[PostRow], most: int) -> list[int]:
    return list(rows.order_by("-number").values_list("number", flat=True).distinct()[:most])


def _entries(viewer: Viewer, numbers: list[int]) -> list[EntryView]:
    entries = entries_of(viewer.game_id).filter(number__in=numbers).order_by("-number")
    return list(filter(None, (project_entry(row, viewer) for row in entries)))


def _scan(rows: QuerySet[PostRow], runs: Iterable[Run], most: int) -> set[int]:
    """Each run of the index is asked apart. Given them all, PostgreSQL reads the whole table."""
    numbers: set[int] = set()
    for run in runs:
        columns = dict(run.equal)
        if "ooc" in columns:  # SQLite uses no index for the way that Django tests a boolean.
            columns["ooc__in"] = [columns.pop("ooc")]
        in_the_run = rows.filter(number__gt=run.after, number__lt=run.before, **columns)
        numbers.update(_latest_numbers(in_the_run, most))
    return numbers


def _looked_up(
    viewer: Viewer, rows: QuerySet[PostRow], keys: list[int], speakers: Collection[str]
) -> set[int]:
    """Told the game as well, a database would walk that index and not go by these keys."""
    found = rows.filter(pk__in=word_index.listed(keys)).values_list(
        "number", "game", "audience", "speaker"
    )
    return {
        number
        for number, game, (key,), speaker in found
        if game == viewer.game_id and key in viewer.keys and (speaker in speakers or not speakers)
    }


def search(
    viewer: Viewer,
    terms: word_index.Terms,
    *,
    most: int,
    speakers: Collection[str] = (),
    after: int = 0,
    before: int = PAST_THE_END,
) -> tuple[list[EntryView], bool]:
    """Posts that have every term, latest first, and whether there are earlier ones.

    The latest are read first. If they fill a page, what the viewer may not read costs nothing.
    """
    rows = word_index.holding(PostRow.objects.all(), terms)
    parts: list[dict[str, Any]] = [{"speaker": name} for name in sorted(speakers)]
    runs = [
        Run.of(game=viewer.game_id, audience=(key,), after=after, before=before, **part)
        for key, part in product(sorted(viewer.keys), parts or [{"ooc": False}, {"ooc": True}])
    ]
    read_back_to = depths(PostRow, runs, READ_FIRST)
    recent = (run.past(depth, backwards=False) for run, depth in read_back_to.items())
    numbers = _scan(rows, recent, most + 1)
    unread = max(read_back_to.values(), default=0)
    if unread and sum(number > unread for number in numbers) <= most:
        few = word_index.candidates(PostRow, terms)
        if few is None:
            rest = (
                run.past(depth + 1, backwards=True) for run, depth in read_back_to.items() if depth
            )
            numbers |= _scan(rows, rest, most + 1)
        else:
            found = _looked_up(viewer, rows, few, speakers)
            numbers |= {number for number in found if after < number < before}
    return _entries(viewer, sorted(numbers)[-most:]), len(numbers) > most
