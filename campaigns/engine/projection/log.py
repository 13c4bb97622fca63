"""The log, as one viewer may read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import islice

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.engine.models import Entry, EntryReader
from campaigns.engine.projection.threads import OOC, STORY, Thread
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runs import PAST_THE_END, Run, first_numbers
from rulebook.combat.turns import TurnPlayed
from rulebook.events import Event, Line
from rulebook.markup.links import without_targets
from rulebook.pace.rounds import RunRound
from rulebook.seat import CONTROL, Role
from rulebook.table import Command
from rulebook.tagged import Json
from rulebook.talk import Posted

PAGE = 40


@dataclass(frozen=True)
class EventView:
    stored: Json
    roll_number: int | None

    @cached_property
    def event(self) -> Event:
        """It is loaded when needed, which for a card that is in the cache is never."""
        return Event.load(self.stored)

    @cached_property
    def line(self) -> Line:
        return self.event.line()

    @property
    def what(self) -> str:
        """The `what` of an announcement or a table's roll, and otherwise the event's type."""
        return str(self.stored.get("what", self.stored["type"]))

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
    speaker_id: str | None
    caption: str
    aside: str
    continues: int | None
    scene: str | None
    scene_title: str
    ooc: bool
    undone: bool
    can_pin: bool
    can_undo: bool
    by_viewer: bool
    own_posts: frozenset[int]
    """The places among its posts of those that the viewer wrote."""
    post_places: tuple[int, ...]
    """Where each post that the viewer reads is among all of the entry's."""
    events: tuple[EventView, ...]
    sight: tuple[object, ...]
    """Equal for viewers who see this entry alike, so that it is rendered once for them all."""

    @property
    def roll_numbers(self) -> list[int]:
        return [event.roll_number for event in self.events if event.roll_number]

    @property
    def author(self) -> str:
        if self.speaker or self.person is None:
            return self.speaker or "Clock"
        return "Control" if self.by_control and not self.ooc else self.person

    @cached_property
    def posts(self) -> list[Posted]:
        posts = (view for view in self.events if view.stored["type"] == Posted.tag)
        return [Posted.load(view.stored) for view in posts]

    @property
    def post(self) -> Posted | None:
        return next(iter(self.posts), None)

    @property
    def parts(self) -> list[tuple[Posted | None, list[Line]]]:
        """Each post, with the lines that follow it."""
        parts: list[tuple[Posted | None, list[Line]]] = [(None, [])]
        for event in self.events:
            if isinstance(event.event, Posted):
                parts.append((event.event, []))
            else:
                parts[-1][1].append(event.line)
        return parts

    @property
    def is_a_report(self) -> bool:
        return self.command == RunRound.tag

    def post_at(self, place: int) -> Posted | None:
        return dict(zip(self.post_places, self.posts, strict=True)).get(place)

    @cached_property
    def lines(self) -> list[Line]:
        return [event.line for event in self.events if not isinstance(event.event, Posted)]

    @property
    def has_dice(self) -> bool:
        return any(line.rolls for line in self.lines)

    @property
    def marks(self) -> list[str]:
        return list(dict.fromkeys(mark for event in self.events for mark in event.line.marks))

    def as_json(self) -> Json:
        shown = (
            "number",
            "at",
            "command",
            "person",
            "speaker",
            "speaker_id",
            "caption",
            "scene",
            "ooc",
            "continues",
            "undone",
        )
        events = [event.as_json() for event in self.events]
        if not (self.can_pin or self.by_viewer):
            for event in events:
                if event["type"] == Posted.tag:
                    event["text"] = without_targets(event["text"])
        return {name: getattr(self, name) for name in shown} | {"events": events}


def heading(entry: Entry, viewer: Viewer) -> tuple[str, str]:
    """The speaker and the caption."""
    if entry.cover is None or viewer.is_control:
        return entry.speaker, entry.caption
    return entry.cover[0], entry.cover[1]


def _speaker_id(entry: Entry, viewer: Viewer) -> str | None:
    if entry.speaker_id and (entry.cover is None or viewer.is_control):
        return str(entry.speaker_id)
    return None


def _aside(entry: Entry, viewer: Viewer) -> str:
    """The card's mark. Control is also shown which cards the players do not see as they are."""
    if entry.aside or not viewer.is_control:
        return entry.aside
    if entry.cover is not None:
        return "hidden"
    if all(CONTROL.issuperset(told["to"]) for told in entry.told):
        return "secret"
    return ""


def _writers(entry: Entry) -> dict[int, str | None]:
    """For the index of each post in `told`, the figure on whose turn it was told, if any."""
    writers: dict[int, str | None] = {}
    acting = None
    for index, told in enumerate(entry.told):
        event = told["event"]
        if event.get("what") == TurnPlayed.tag and event["subject"]:
            acting = event["subject"]
        elif event["type"] == Posted.tag:
            writers[index] = acting
    return writers


def project_entry(entry: Entry, viewer: Viewer) -> EntryView | None:
    """None if the viewer may see nothing of it, not even that it is there."""
    visible = {index: told for index, told in enumerate(entry.told) if viewer.may_read(told)}
    if not visible:
        return None
    can_undo = viewer.is_control and entry.undoable and not entry.undone
    can_undo &= bool(entry.person) or Command.family[entry.command].ends_a_wait
    # The posts in a round's report are other people's, whoever ran it.
    by_viewer = (
        viewer.seat.plays
        and entry.person_id == viewer.seat.person
        and entry.command != RunRound.tag
    )
    post_places = []
    own_posts = set()
    for place, (index, figure) in enumerate(_writers(entry).items()):
        if index in visible:
            post_places.append(place)
            if by_viewer or (entry.command == RunRound.tag and viewer.writes_for(figure)):
                own_posts.add(place)
    speaker, caption = heading(entry, viewer)
    return EntryView(
        number=entry.number,
        at=entry.at,
        command=entry.command,
        person=str(entry.person) if entry.person else None,
        by_control=entry.role == Role.CONTROL,
        speaker=speaker,
        speaker_id=_speaker_id(entry, viewer),
        caption=caption,
        aside=_aside(entry, viewer),
        continues=entry.continues,
        scene=str(entry.scene) if entry.scene else None,
        scene_title=entry.scene_title,
        ooc=entry.ooc,
        undone=entry.undone,
        can_pin=viewer.is_control,
        can_undo=can_undo,
        by_viewer=by_viewer,
        own_posts=frozenset(own_posts),
        post_places=tuple(post_places),
        events=tuple(EventView(told["event"], told.get("roll")) for told in visible.values()),
        sight=(entry.pk, entry.revision, viewer.is_control, by_viewer, tuple(own_posts), *visible),
    )


def entries_of(game_id: object) -> QuerySet[Entry]:
    return Entry.objects.filter(game_id=game_id).select_related("person")  # type: ignore[misc]


def entry_numbered(viewer: Viewer, number: int) -> EntryView | None:
    row = entries_of(viewer.game_id).filter(number=number).first()
    return project_entry(row, viewer) if row else None


def entries_after(
    viewer: Viewer, number: int, limit: int, thread: Thread | None = None
) -> tuple[list[EntryView], bool]:
    """The next entries, oldest first, and whether there are more."""
    found = list(islice(_walk(viewer, thread, number, limit + 1, forward=True), limit + 1))
    return found[:limit], len(found) > limit


def entries_before(
    viewer: Viewer, number: int | None = None, limit: int = PAGE, thread: Thread | None = None
) -> tuple[list[EntryView], bool]:
    """The page that ends just before an entry, or the last page, and whether there are earlier."""
    found = list(
        islice(_walk(viewer, thread, number or PAST_THE_END, limit + 1, forward=False), limit + 1)
    )
    return found[:limit][::-1], len(found) > limit


def readable(entries: QuerySet[Entry], viewer: Viewer) -> QuerySet[Entry]:
    readers = EntryReader.objects.filter(entry=OuterRef("pk"), key__in=viewer.keys)
    return entries.filter(Exists(readers))


def has_spoken(viewer: Viewer, figure_id: str) -> bool:
    """Whether the viewer can read an entry that has this figure's name at its head."""
    entries = Entry.objects.filter(game_id=viewer.game_id, speaker_id=figure_id)
    if not viewer.is_control:
        entries = entries.filter(cover__isnull=True)
    return readable(entries, viewer).exists()


def _runs(viewer: Viewer, thread: Thread | None) -> list[Run]:
    """Where a thread's entries are. With no thread, it is the whole log."""
    if thread is None:
        return _runs(viewer, Thread(STORY)) + _runs(viewer, Thread(OOC))
    is_open = bool(thread.scene and viewer.table.scene(thread.scene))
    return thread.runs(viewer.game_id, viewer.keys, is_open=is_open)


def _walk(
    viewer: Viewer, thread: Thread | None, cursor: int, batch: int, *, forward: bool
) -> Iterator[EntryView]:
    """One batch is enough, except by proxy: Control does not read all that a player's keys do."""
    runs = _runs(viewer, thread)
    entries = entries_of(viewer.game_id).order_by("number" if forward else "-number")
    while True:
        runs = [run.past(cursor, backwards=not forward) for run in runs]
        numbers = first_numbers(EntryReader, runs, batch, latest=not forward)
        for row in entries.filter(number__in=numbers):
            if entry := project_entry(row, viewer):
                yield entry
        if len(numbers) < batch:
            return
        cursor = numbers[-1]
