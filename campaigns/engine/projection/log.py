"""The log, as one viewer may read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import islice

from django.db.models import QuerySet

from campaigns.engine.models import Entry
from campaigns.engine.projection.viewer import Viewer
from rulebook.events import Event, Line
from rulebook.seat import Role
from rulebook.tagged import Json
from rulebook.talk import Post, Posted

PAGE = 40


@dataclass(frozen=True)
class EventView:
    event: Event
    roll_number: int | None

    @cached_property
    def line(self) -> Line:
        return self.event.line()

    def as_json(self) -> Json:
        return {**self.event.dump(), "line": str(self.line), "roll_number": self.roll_number}


@dataclass(frozen=True, kw_only=True)
class EntryView:
    number: int
    at: datetime
    command: str
    person: str | None
    """None for a timer."""
    by_control: bool
    speaker: str
    caption: str
    aside: str
    continues: int | None
    scene: str | None
    scene_title: str
    undone: bool
    can_undo: bool
    by_viewer: bool
    events: tuple[EventView, ...]
    sight: tuple[object, ...]
    """Equal for viewers who see this entry alike, so that it is rendered once for them all."""

    @property
    def roll_numbers(self) -> list[int]:
        return [each.roll_number for each in self.events if each.roll_number]

    @property
    def post(self) -> Posted | None:
        return next((each.event for each in self.events if isinstance(each.event, Posted)), None)

    @property
    def can_edit(self) -> bool:
        return self.by_viewer and self.post is not None and not self.post.deleted

    @cached_property
    def lines(self) -> list[Line]:
        return [each.line for each in self.events if not isinstance(each.event, Posted)]

    @property
    def has_dice(self) -> bool:
        return any(line.rolls for line in self.lines)

    @property
    def marks(self) -> list[str]:
        return list(dict.fromkeys(mark for each in self.events for mark in each.line.marks))

    def as_json(self) -> Json:
        shown = (
            "number",
            "at",
            "command",
            "person",
            "speaker",
            "caption",
            "scene",
            "continues",
            "undone",
        )
        return {name: getattr(self, name) for name in shown} | {
            "events": [each.as_json() for each in self.events]
        }


def heading(entry: Entry, viewer: Viewer) -> tuple[str, str]:
    """The speaker and the caption."""
    if entry.cover is None or viewer.is_control:
        return entry.speaker, entry.caption
    return entry.cover[0], entry.cover[1]


def project_entry(entry: Entry, viewer: Viewer) -> EntryView | None:
    """None if the viewer may see nothing of it, not even that it is there."""
    visible = {
        index: told
        for index, told in enumerate(entry.told)
        if viewer.keys.intersection(told["to"]) and viewer.keys.isdisjoint(told.get("unless", ()))
    }
    if not visible:
        return None
    can_undo = viewer.is_control and entry.undoable and not entry.undone and bool(entry.person)
    by_viewer = (
        entry.command == Post.tag and viewer.seat.plays and entry.person_id == viewer.seat.person
    )
    speaker, caption = heading(entry, viewer)
    return EntryView(
        number=entry.number,
        at=entry.at,
        command=entry.command,
        person=entry.person.username if entry.person else None,
        by_control=entry.role == Role.CONTROL,
        speaker=speaker,
        caption=caption,
        aside=entry.aside or "hidden" * (viewer.is_control and entry.cover is not None),
        continues=entry.continues,
        scene=str(entry.scene) if entry.scene else None,
        scene_title=entry.scene_title,
        undone=entry.undone,
        can_undo=can_undo,
        by_viewer=by_viewer,
        events=tuple(
            EventView(Event.load(each["event"]), each.get("roll")) for each in visible.values()
        ),
        sight=(entry.pk, entry.revision, viewer.is_control, by_viewer, *visible),
    )


def entries_of(game_id: object) -> QuerySet[Entry]:
    return Entry.objects.filter(game_id=game_id).select_related("person")  # type: ignore[misc]


def entries_after(viewer: Viewer, number: int, limit: int) -> tuple[list[EntryView], bool]:
    """The next entries, oldest first, and whether there are more."""
    found = list(islice(_walk(viewer, number, limit + 1, forward=True), limit + 1))
    return found[:limit], len(found) > limit


def entries_before(viewer: Viewer, number: int | None = None) -> tuple[list[EntryView], bool]:
    """The page that ends just before an entry, or the last page, and whether there are earlier."""
    found = list(islice(_walk(viewer, number or 2**31 - 1, PAGE + 1, forward=False), PAGE + 1))
    return found[:PAGE][::-1], len(found) > PAGE


def _walk(viewer: Viewer, cursor: int, batch: int, *, forward: bool) -> Iterator[EntryView]:
    entries = entries_of(viewer.game_id).order_by("number" if forward else "-number")
    while True:
        rest = entries.filter(number__gt=cursor) if forward else entries.filter(number__lt=cursor)
        rows = list(rest[:batch])
        yield from filter(None, (project_entry(row, viewer) for row in rows))
        if len(rows) < batch:
            return
        cursor = rows[-1].number
