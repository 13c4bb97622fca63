"""The roll log, as one viewer may read it. Its numbers are unbroken, so a secret shows as a gap."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from accounts.models import User
from campaigns.engine.models import Roll, RollNote, RollReader
from campaigns.engine.projection.log import EventView, heading
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runs import PAST_THE_END, Run, first_numbers
from rulebook.combat.turns import RoundEnded, TurnPlayed
from rulebook.events import Event
from rulebook.headings import Acts
from rulebook.pace.rounds import RunRound
from rulebook.seat import EVERYONE, reads
from rulebook.tagged import Json

PAGE = 50


@dataclass(frozen=True, kw_only=True)
class RollView:
    at: datetime
    entry: int
    person: str | None
    speaker: str
    caption: str
    void: bool
    event: EventView


@dataclass(frozen=True)
class Numbered:
    number: int
    roll: RollView | None
    """None for a roll that this viewer may not see."""

    def as_json(self) -> Json:
        if self.roll is None:
            return {"number": self.number, "secret": True}
        shown = {
            name: getattr(self.roll, name) for name in ("at", "entry", "person", "speaker", "void")
        }
        return {"number": self.number, "secret": False, **shown, "event": self.roll.event.as_json()}


def roll_page(viewer: Viewer, *, before: int = 0, person: str = "") -> tuple[list[Numbered], bool]:
    """Latest first, and whether there are earlier ones.

    One person's rolls have no gaps among them, since a gap there would say whose secret it is.
    """
    rolls = Roll.objects.filter(game_id=viewer.game_id).order_by("-number")
    rolls = rolls.select_related("entry__person").prefetch_related("notes")
    before = before or PAST_THE_END
    if person:
        # With a range as well, SQLite walks the range, hidden rolls and all.
        rolls = rolls.filter(number__in=_numbers_of(viewer, person, before))
    else:
        rolls = rolls.filter(number__lt=before)
    rows = list(rolls[: PAGE + 1])
    return [Numbered(roll.number, _project(roll, viewer)) for roll in rows[:PAGE]], len(rows) > PAGE


def _numbers_of(viewer: Viewer, person: str, before: int) -> list[int]:
    accounts = User.objects.filter(Q(username=person) | Q(shown_as=person))
    runs = [
        Run.of(game=viewer.game_id, key=key, roller=account, before=before)
        for account in accounts.values_list("pk", flat=True)
        for key in viewer.keys
    ]
    return first_numbers(RollReader, runs, PAGE + 1, latest=True)


def rollers(viewer: Viewer) -> set[str]:
    """Everyone with a public roll, those who have left the campaign too."""
    public = RollReader.objects.filter(game_id=viewer.game_id, key__in=EVERYONE)
    return set(map(str, User.objects.filter(pk__in=public.values("roller"))))


def _turn_of(roll: Roll, viewer: Viewer) -> tuple[str, str]:
    """In a round's report, whose turn the roll falls in and what they were doing."""
    who = deed = ""
    for told in filter(viewer.may_read, roll.entry.told):
        if told.get("roll") == roll.number:
            return who, deed
        event = EventView(told["event"], None)
        if event.what == TurnPlayed.tag:
            who = event.line.verdict
            deed = event.line.text
        elif event.what == Acts.tag:
            deed = event.line.text
        elif event.what == RoundEnded.tag:
            who = deed = ""
    return "", ""


def _project(roll: Roll, viewer: Viewer) -> RollView | None:
    notes = roll.notes.all()
    shown_later = [key for note in notes for key in note.audience]
    if reads(viewer.keys, [*roll.audience, *shown_later]):
        seen = roll.event
    elif roll.cover and reads(viewer.keys, roll.cover["to"]):
        seen = roll.cover["event"]
    else:
        return None
    entry = roll.entry
    event = Event.load(seen)
    speaker, caption = heading(entry, viewer)
    # One card can hold the rolls of several Operators, so each roll names its own where it can.
    title = getattr(event, "title", "")
    figure = viewer.table.figures.get(seen.get("subject"))
    if figure and title:
        speaker = figure.handle
    elif entry.command == RunRound.tag:
        who, deed = _turn_of(roll, viewer)
        if name := figure.handle if figure else who:
            caption = f"{deed} in {speaker}" if deed and name == who else f"in {speaker}"
            speaker = name
    return RollView(
        at=entry.at,
        entry=entry.number,
        person=str(entry.person) if entry.person else None,
        speaker=speaker,
        caption=title or caption,
        void=any(note.kind == RollNote.Kind.VOID for note in notes),
        event=EventView(seen, roll.number),
    )
