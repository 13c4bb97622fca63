"""What a person has yet to read. Only posts count, and only those that they may see."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from campaigns.engine.projection.threads import OOC, STORY, Thread
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from posts.index import rows_of
from posts.models import ReadMark

MOST_COUNTED = 300
MOST_SHOWN = 99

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
    """By thread. The story's are those of all its Scenes too."""
    mine = {"member__campaign_id": viewer.game_id, "member__user_id": viewer.seat.person}
    marks = dict(ReadMark.objects.filter(**mine).values_list("thread", "number"))
    # What was told to every Scene shows in each, so reading any of them reads it.
    in_any_scene = max((number for key, number in marks.items() if key != OOC), default=0)
    found: dict[str, dict[int, None]] = {STORY: {}, OOC: {}}
    for whole in (STORY, OOC):
        # Not `ooc=False`, which is sent as `NOT ooc`, and SQLite seeks no index for that.
        rows = rows_of(viewer).filter(ooc__in=[whole == OOC], number__gt=marks.get(whole, 0))
        facts = rows.order_by("number").values_list("number", "scene", "author", "audience")
        for number, scene, author, audience in facts[:MOST_COUNTED]:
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
