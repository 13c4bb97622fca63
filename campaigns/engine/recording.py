"""Writing what came of a command: its log entry, its rolls, its undo record and the new state."""

from datetime import datetime

from campaigns.engine import games, listeners, roll_ledger, stores
from campaigns.engine.models import Entry, Game, PromptRow, Roll, RollNote, UndoRecord
from rulebook.prompts import Answer
from rulebook.resolution import Resolution
from rulebook.seat import Seat
from rulebook.state import Scene, State
from rulebook.table import Command
from rulebook.tagged import Json


def record(
    game: Game,
    seat: Seat,
    command: Command,
    before: State,
    resolution: Resolution,
    now: datetime,
    *,
    undoing: bool = False,
) -> Entry:
    after = resolution.state
    told = _numbered(game, resolution)
    undoable = command.can_be_undone(before)
    game.entries += 1
    games.advance(game)
    scene = after.find(Scene, resolution.scene) or before.find(Scene, resolution.scene)
    entry = Entry.objects.create(
        game=game,
        number=game.entries,
        revision=game.revision,
        at=now,
        person_id=None if command.anonymous else seat.person,
        role="" if command.anonymous else seat.role,
        command=command.tag,
        speaker=resolution.speaker,
        speaker_id=resolution.speaker_id,
        caption=resolution.caption,
        cover=resolution.cover,
        aside=resolution.aside,
        continues=_asked_in(command),
        scene=resolution.scene,
        scene_title=_where(before, scene),
        ooc=resolution.ooc,
        told=told,
        undoable=undoable and not resolution.final,
    )
    roll_ledger.add_rolls([entry])
    for event in told:
        if seal := event["event"].get("unseals"):
            roll = Roll.objects.filter(game=game, event__seal=seal).latest("number")
            roll_ledger.add_note(entry, roll, RollNote.Kind.UNSEALED, event["to"])
    if undoable:
        changed = stores.changed_ids(before, after)
        UndoRecord.objects.create(
            entry=entry,
            game=game,
            before={key: stores.image(before.entities.get(key)) for key in changed},
            touched=sorted(resolution.touched),
            final=resolution.final,
        )
    stores.save(stores.Saving(entry, undoing, resolution.removed), before, after)
    if not undoing:  # A before-image can hold an old handle, which the rows rightly ignore.
        games.remember(game, after)
    for listener in listeners.recorded:
        listener(entry, before, after)
    return entry


def _asked_in(command: Command) -> int | None:
    if not isinstance(command, Answer):
        return None
    return PromptRow.objects.values_list("began__number", flat=True).get(pk=command.prompt)


def _where(state: State, scene: Scene | None) -> str:
    """Said only when it is not obvious: the squad is split, or not everyone can read the Scene."""
    if scene and scene.cast_only:
        return f"{scene.public_title}, cast only"
    return scene.title if scene and len(state.all(Scene)) > 1 else ""


def _numbered(game: Game, resolution: Resolution) -> list[Json]:
    """The events as stored. One with dice takes the next roll number, and its cover shares it."""
    events = []
    for told in resolution.told:
        stored: Json = {"event": told.event.stored(), "to": sorted(told.to)}
        if told.unless:
            stored["unless"] = sorted(told.unless)
        line = told.event.line()
        if line.rolls and not line.repeat:
            if not told.unless:
                game.rolls += 1
            stored["roll"] = game.rolls
        events.append(stored)
    return events
