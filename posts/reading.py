"""What a person has yet to read. Only posts count, and only those that they may see."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from campaigns.engine.projection.threads import OOC, STORY, Thread
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runs import Run, first_rows
from campaigns.models import Member
from posts.models import PostRow, ReadMark

MOST_COUNTED = 300
MOST_SHOWN = 99
Marks = dict[str, int]
"""How far one person has read each thread."""

listeners: list[Callable[[Member, Thread, int], None]] = []
"""Called when a member has read a thread up to an entry."""


@dataclass(frozen=True)
class Unread:
    numbers: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.numbers)

    def __str__(self) -> str:
        return f"{MOST_SHOWN}+" if len(self.numbers) > MOST_SHOWN else str(len(self.numbers))

    @property
    def first(self) -> int:
        return self.numbers[0] if self.numbers else 0


def unread(viewer: Viewer) -> dict[str, Unread]:
    """The unread posts of each thread. The story's include those of all its Scenes."""
    if viewer.by_proxy:  # Who has read a post would tell Control who paused the Scene over it.
        return {STORY: Unread(), OOC: Unread()}
    return viewer.ask_together(unread_of_each)


def unread_of_each(viewers: Sequence[Viewer]) -> list[dict[str, Unread]]:
    marks = _marks_of(viewers)
    runs = [_runs_past(viewer, marks[viewer]) for viewer in viewers]
    posts = _posts_in(run for of_one_viewer in runs for run in of_one_viewer)
    return [
        _by_thread(viewer, marks[viewer], [post for run in theirs for post in posts[run]])
        for viewer, theirs in zip(viewers, runs, strict=True)
    ]


def _marks_of(viewers: Sequence[Viewer]) -> dict[Viewer, Marks]:
    rows = ReadMark.objects.filter(
        member__campaign__in={viewer.game_id for viewer in viewers},
        member__user__in={viewer.seat.person for viewer in viewers},
    )
    marks: dict[tuple[UUID, int | None], Marks] = defaultdict(dict)
    for game_id, person, thread, number in rows.values_list(
        "member__campaign", "member__user", "thread", "number"
    ):
        marks[game_id, person][thread] = number
    return {viewer: marks[viewer.game_id, viewer.seat.person] for viewer in viewers}


def _runs_past(viewer: Viewer, marks: Marks) -> list[Run]:
    return [
        Run.of(game=viewer.game_id, audience=(key,), ooc=whole == OOC, after=marks.get(whole, 0))
        for whole in (STORY, OOC)
        for key in viewer.keys
    ]


def _posts_in(runs: Iterable[Run]) -> dict[Run, list[PostRow]]:
    """Of a long run only the two ends are read: where to start, and what has just come."""
    fields = ("ooc", "scene", "author")
    posts = first_rows(PostRow, runs, MOST_COUNTED, latest=False, fields=fields)
    long_runs = [run for run, rows in posts.items() if len(rows) == MOST_COUNTED]
    newest = first_rows(PostRow, long_runs, MOST_COUNTED, latest=True, fields=fields)
    return {run: rows + newest.get(run, []) for run, rows in posts.items()}


def _by_thread(viewer: Viewer, marks: Marks, posts: list[PostRow]) -> dict[str, Unread]:
    # What was told to every Scene shows in each, so reading any of them reads it.
    in_any_scene = max((number for key, number in marks.items() if key != OOC), default=0)
    found: dict[str, set[int]] = {STORY: set(), OOC: set()}
    for post in posts:
        if post.author_id == viewer.seat.person:
            continue
        if post.ooc:
            found[OOC].add(post.number)
        elif post.scene is None:
            if post.number > in_any_scene:
                found[STORY].add(post.number)
        elif post.number > marks.get(str(post.scene), 0):
            found[STORY].add(post.number)
            found.setdefault(str(post.scene), set()).add(post.number)
    return {key: Unread(tuple(sorted(numbers))) for key, numbers in found.items()}


@transaction.atomic
def mark_read(member: Member, viewer: Viewer, thread: Thread, number: int) -> None:
    number = min(number, member.campaign.game.entries)
    _advance(member, thread.key, number)
    if thread.scene:  # Keep the story's own mark close behind, since counting starts from it.
        first = unread(viewer)[STORY].first
        _advance(member, STORY, min(first - 1, number) if first else number)
    for listener in listeners:
        listener(member, thread, number)


def _advance(member: Member, thread: str, number: int) -> None:
    mark, _ = ReadMark.objects.get_or_create(member=member, thread=thread)
    ReadMark.objects.filter(pk=mark.pk, number__lt=number).update(number=number)
