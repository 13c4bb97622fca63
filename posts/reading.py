"""What a person has yet to read. Only posts count, and only those that they may see."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from campaigns.engine.projection.threads import OOC, STORY, Thread
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from posts.models import PostRow, ReadMark

MOST_COUNTED = 300
MOST_SHOWN = 99
_Facts = tuple[int, UUID | None, int | None, list[str]]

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


def _marks(game_id: UUID) -> list[tuple[int, str, int]]:
    marks = ReadMark.objects.filter(member__campaign_id=game_id)
    return list(marks.values_list("member__user", "thread", "number"))


def _posts_after(game_id: UUID, whole: str, number: int) -> list[_Facts]:
    # Not `ooc=False`, which is sent as `NOT ooc`, and SQLite seeks no index for that.
    rows = PostRow.objects.filter(game_id=game_id, ooc__in=[whole == OOC], number__gt=number)
    facts = rows.order_by("number").values_list("number", "scene", "author", "audience")
    return list(facts[:MOST_COUNTED])


def unread(viewer: Viewer) -> dict[str, Unread]:
    """By thread. The story's are those of all its Scenes too."""
    if viewer.by_proxy:  # Who has read a post would tell Control who paused the Scene over it.
        return {STORY: Unread(), OOC: Unread()}
    marks = {key: at for person, key, at in viewer.ask(_marks) if person == viewer.seat.person}
    # What was told to every Scene shows in each, so reading any of them reads it.
    in_any_scene = max((number for key, number in marks.items() if key != OOC), default=0)
    found: dict[str, dict[int, None]] = {STORY: {}, OOC: {}}
    for whole in (STORY, OOC):
        for number, scene, author, audience in viewer.ask(_posts_after, whole, marks.get(whole, 0)):
            read_to = marks.get(str(scene), 0) if scene else in_any_scene * (whole == STORY)
            if (
                number > read_to
                and author != viewer.seat.person
                and viewer.keys.intersection(audience)
            ):
                found[whole][number] = None
                if scene:
                    found.setdefault(str(scene), {})[number] = None
    return {key: Unread(tuple(numbers)) for key, numbers in found.items()}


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
