"""Taking a command back: its before-images return, as a new entry of the log."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, ClassVar

from django.utils.text import Truncator
from pydantic import Field

from campaigns.engine import games, listeners, stores
from campaigns.engine.models import Entry, Game, Roll, RollNote, UndoRecord
from campaigns.engine.playing import occasion
from campaigns.engine.recording import record
from rulebook.coherence import is_coherent
from rulebook.events import Event, Line, Told, Tone
from rulebook.refusal import Refusal
from rulebook.resolution import Resolution, authorize, rewound
from rulebook.seat import CONTROL, EVERYONE, Audience, Seat
from rulebook.state import State, Timer
from rulebook.table import Command, Table
from rulebook.talk import Posted

MOST_LATER = 50
LONGEST_GIST = 60


class Undo(Command, tag="undo"):
    """Takes back a game command, with all that it caused.

    `entry` is its number; left out, it is the latest game command. `with_later` also undoes what
    builds on it, as far as that entry.
    """

    in_stories: ClassVar[bool] = False
    undoable: ClassVar[bool] = False

    entry: Annotated[int, Field(ge=1, lt=2**31)] | None = None
    """The number of a log entry. Left out, the latest game command."""
    with_later: Annotated[int, Field(ge=1, lt=2**31)] | None = None
    """Also undo the later commands that build on it, as far as this entry."""

    def apply(self, table: Table) -> None:
        raise TypeError("Undo needs the log, so execute() carries it out, not the rulebook")


class Undone(Event, tag="undone"):
    entry: int
    title: str

    def line(self) -> Line:
        return Line(verdict="Undone", text=self.title, tone=Tone.WARN)


@dataclass(frozen=True)
class Reversal:
    first: Entry
    records: list[UndoRecord]
    """Latest first."""
    later: list[UndoRecord]
    """Those of them that build on the first."""
    state: State
    told: tuple[Told, ...]
    """Of orders for a round that will now not come."""


def reversal(
    game: Game, seat: Seat, number: int | None, now: datetime, *, as_far_as: int
) -> Reversal:
    """What an undo would come to, with later commands as far as one entry. It changes nothing."""
    targets = _targets(game, number)
    first = targets[-1].entry
    state = games.state_of(game)
    for later in _sets_of_later_commands(game, targets):
        records = sorted([*later, *targets], key=lambda undone: -undone.pk)
        after, back = _restored(state, records)
        if not is_coherent(after):
            continue
        if later and later[0].entry.number > as_far_as:
            raise Refusal(
                "A later command touched the same Operators, encounter or Scene, or depends on it. "
                f"First undo {title_of(later[0].entry)}."
            )
        for dependent in later:
            _refuse_if_final(dependent)
        outcome = rewound(after, back, occasion(game.id, seat, now))
        return Reversal(first, records, later, outcome.state, outcome.told)
    raise Refusal(f"Too much later play depends on {title_of(first)}. Change what it did by hand.")


def undo(game: Game, seat: Seat, command: Undo, now: datetime) -> Entry:
    before = games.state_of(game)
    authorize(before, command, seat)
    if command.faces or command.says:
        raise Refusal(
            "Undo takes no faces and no post.", field="faces" if command.faces else "says"
        )
    found = reversal(game, seat, command.entry, now, as_far_as=command.with_later or 0)
    first = found.first
    targets = found.records
    readers = _readers(first)
    told = [
        Told(Undone(entry=first.number, title=title_of(first)), CONTROL if first.cover else readers)
    ]
    if first.cover:
        told.append(Told(Undone(entry=first.number, title=f"#{first.number}"), readers, CONTROL))
    resolution = Resolution(
        state=found.state,
        scene=str(first.scene) if first.scene else None,
        told=(*told, *found.told),
        caption="takes it back, with what came of it" if found.later else "takes it back",
        aside=first.aside,
    )
    entry = record(game, seat, command, before, resolution, now, undoing=True)
    undone = [target.pk for target in targets]
    Entry.objects.filter(pk__in=undone).update(undone=True, revision=game.revision)
    UndoRecord.objects.filter(pk__in=undone).delete()
    RollNote.objects.bulk_create(
        RollNote(game=game, entry=entry, roll_id=roll, kind=RollNote.Kind.VOID)
        for roll in Roll.objects.filter(entry__in=undone).values_list("pk", flat=True)
    )
    for listener in listeners.undone:
        listener(entry, undone)
    return entry


def title_of(entry: Entry) -> str:
    caption = entry.caption or _gist(entry) or entry.command.replace("_", " ").replace("npc", "NPC")
    return f"#{entry.number}, " + ": ".join(filter(None, (entry.speaker, caption)))


def _readers(entry: Entry) -> Audience:
    return frozenset(key for told in entry.told for key in told["to"])


def _gist(entry: Entry) -> str:
    """Its first line that Control and all its other readers know. No post: that can be deleted."""
    readers = _readers(entry) | CONTROL
    for told in entry.told:
        to = frozenset(told["to"])
        event = Event.load(told["event"])
        if (to >= EVERYONE or to >= readers) and not (
            told.get("unless") or isinstance(event, Posted)
        ):
            return Truncator(str(event.line()).rstrip(".")).chars(LONGEST_GIST)
    return ""


def _targets(game: Game, number: int | None) -> list[UndoRecord]:
    """The command and the timers that it set off at once, latest first."""
    records = UndoRecord.objects.filter(game=game).select_related("entry").order_by("-pk")
    target = (records.filter(entry__number=number) if number else records).first()
    if target is None and number:
        raise Refusal(f"Entry {number} is not a game command, or has been undone.", field="entry")
    if target is None:
        raise Refusal("There is nothing to undo.")
    _refuse_if_final(target)
    if target.set_by_id:
        target = records.get(pk=target.set_by_id)
    return [*records.filter(set_by=target.pk), target]


def _refuse_if_final(target: UndoRecord) -> None:
    entry = target.entry
    if target.final:
        raise Refusal(target.final)
    if not (target.set_by_id or entry.person_id or Command.family[entry.command].ends_a_wait):
        raise Refusal(
            f"#{entry.number} happened because its time ran out, and would only happen "
            "again. Change what it did by hand."
        )


def _sets_of_later_commands(game: Game, targets: list[UndoRecord]) -> Iterator[list[UndoRecord]]:
    """The later commands that might have to go too, latest first, and the fewest first.

    One can depend on another without touching the same thing, as a sheet does on a house rule.
    """
    records = UndoRecord.objects.filter(game=game)
    later = records.filter(pk__gt=targets[-1].pk).exclude(pk__in=[target.pk for target in targets])
    touches = dict(later.order_by("pk").values_list("pk", "touched"))
    suspects = list(touches)[:MOST_LATER]
    for also in ([], *([suspect] for suspect in suspects), list(touches)):
        touched = {key for target in targets for key in target.touched}
        found = []
        for pk, keys in touches.items():
            if pk in also or touched.intersection(keys):
                touched.update(keys)
                found.append(pk)
        if len(found) <= MOST_LATER:
            yield list(records.filter(pk__in=found).select_related("entry").order_by("-pk"))
        elif not also:
            return


def _restored(
    state: State, targets: list[UndoRecord]
) -> tuple[State, list[tuple[Timer, datetime]]]:
    """The state as it was, and the timers that are back in it, each with when it went."""
    back = []
    for target in targets:
        for key, image in target.before.items():
            if image is None:
                state = state.without(key)
                continue
            entity = stores.from_image(image)
            if isinstance(entity, Timer) and key not in state.entities:
                back.append((entity, target.entry.at))
            state = state.including(entity)
    return state, [(timer, at) for timer, at in back if timer.id in state.entities]
