"""Keeping a `PostRow` for each post, and reading through them as one viewer may."""

import re
from itertools import product

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Replace

from campaigns.engine.models import Entry
from campaigns.engine.projection.log import EntryView, entries_of, project_entry
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runs import PAST_THE_END
from posts.models import PostRow
from rulebook.folding import fold
from rulebook.pace.rounds import RunRound
from rulebook.seat import CONTROL, Role, fewest_keys
from rulebook.state import State
from rulebook.talk import Hallucination, Posted

PAGE = 20
MOST_TERMS = 10
_TERM = re.compile(r'["«]([^"»]+)["»]|([^\s,;]+)')
_WITHOUT_PUNCTUATION = re.compile(r"\w(?:\S*\w)?")


def add(entry: Entry, before: State, after: State) -> None:
    PostRow.objects.bulk_create(rows_for(entry))


def rebuild(entry: Entry) -> None:
    rows = PostRow.objects.filter(entry=entry)
    pinned = rows.filter(pinned=True).exists()
    rows.delete()
    PostRow.objects.bulk_create(rows_for(entry, pinned=pinned))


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
                handout=bool(post.picture),
                pinned=pinned,
            )
            for key in fewest_keys(audience)
        ]
    return rows


def words_of(entry: Entry, text: str) -> str:
    """A hidden speaker is indexed under their cover, or a search would confirm the name."""
    return fold(f"{entry.cover[0] if entry.cover else entry.speaker} {text}")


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


def _terms(query: str) -> list[list[str]]:
    """Each is a word or the words of a phrase, less the punctuation around them."""
    terms = []
    for phrase, word in _TERM.findall(fold(query).replace("'", "")):
        typed = (phrase or word).split()
        words = [found[0] for piece in typed if (found := _WITHOUT_PUNCTUATION.search(piece))]
        terms.append((words or typed)[:MOST_TERMS])
    has_a_word = [term for term in terms if term and _WITHOUT_PUNCTUATION.search(term[0])]
    return has_a_word or [term for term in terms if term]


def search(viewer: Viewer, query: str, before: int | None) -> tuple[list[EntryView], bool]:
    """Posts that have every word and "quoted phrase", and whether there are earlier ones."""
    terms = _terms(query)[:MOST_TERMS]
    if not terms:
        return [], False
    rows = rows_of(viewer).filter(number__lt=before or PAST_THE_END)
    rows = rows.alias(plain=Replace("words", Value("'"), output_field=TextField()))
    for term in terms:
        for word in term:
            rows = rows.filter(plain__contains=word)
        if len(term) > 1:
            rows = rows.filter(plain__regex=r"\W+".join(map(re.escape, term)))
    # Each run of the index is asked apart. Given them all, PostgreSQL reads the whole table.
    numbers: set[int] = set()
    for key, ooc in product(viewer.keys, (False, True)):
        numbers.update(_latest_numbers(rows.filter(audience=[key], ooc__in=[ooc]), PAGE + 1))
    return _entries(viewer, sorted(numbers)[-PAGE:]), len(numbers) > PAGE
