from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from random import Random

from rulebook import (
    catalog,  # noqa: F401
    hooks,
)
from rulebook.dice.source import Dice
from rulebook.events import Told
from rulebook.prompts import drop_moot_prompts, run_chain
from rulebook.refusal import NotYours
from rulebook.seat import Seat
from rulebook.state import Entity, State, Timer
from rulebook.table import Command, Occasion, Table
from rulebook.talk import narrate, refuse_more_readers


@dataclass(frozen=True, kw_only=True)
class Resolution:
    """What came of a command. Its prompts and timers are entities of the new state."""

    state: State
    told: tuple[Told, ...]
    touched: frozenset[str] = frozenset()
    """What it changed or rolled for. An earlier command that shares any cannot be undone."""
    removed: Mapping[str, Entity] = field(default_factory=dict)
    """What it took out of play, each as it was at that moment."""
    speaker: str = ""
    speaker_id: str | None = None
    caption: str = ""
    cover: tuple[str, str] | None = None
    aside: str = ""
    scene: str | None = None
    ooc: bool = False
    final: str = ""
    """Why it can never be undone, if so."""


def resolve(state: State, command: Command, dice: Dice, occasion: Occasion) -> Resolution:
    """Play one command and all that follows from it, or raise `Refusal`."""
    authorize(state, command, occasion.seat)
    command.refuse_what_is_off(state.settings.has)
    table = Table(state, dice, occasion, override=command.override)
    command.apply(table)
    hooks.command_applied(table, command)
    if not table.has_a_room:  # It told nobody of a Scene, so a post that goes with it is for all.
        table.open_to_all()
    if command.says and not command.tells_its_own_post:
        refuse_more_readers(table, command, table.room)
        narrate(table, command.says, first=True)
    run_chain(table)
    drop_moot_prompts(table)
    hooks.command_ended(table, state)
    dice.put_away()
    return Resolution(
        state=table.state,
        told=tuple(table.told),
        touched=frozenset(table.touched),
        removed=table.removed,
        speaker=table.speaker,
        speaker_id=table.speaker_id,
        caption=table.caption,
        cover=table.cover,
        aside=table.aside,
        scene=table.scene,
        ooc=table.ooc,
        final=table.final,
    )


def rewound(state: State, back: list[tuple[Timer, datetime]], occasion: Occasion) -> Resolution:
    """The state that an undo has put together, with its clocks and orders brought up to date."""
    table = Table(state, Dice(Random()), occasion, override=False)
    hooks.undone(table, back)
    return Resolution(state=table.state, told=tuple(table.told))


def authorize(state: State, command: Command, seat: Seat) -> None:
    command.authorize(state, seat)
    if command.override and not seat.is_control:
        raise NotYours("Only Control can override a rule.")
    if command.says and command.anonymous:
        raise NotYours("That takes no post, which would say who you are.", field="says")
    if command.faces and not (seat.is_control or state.settings.physical_dice):
        raise NotYours("In this campaign only Control can type in physical dice.", field="faces")
