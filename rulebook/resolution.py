from dataclasses import dataclass

from rulebook import catalog  # noqa: F401
from rulebook.combat.compulsions import lift_spent_compulsions
from rulebook.dice.source import Dice
from rulebook.events import Told
from rulebook.nerve.conviction import extend_trails
from rulebook.prompts import drop_moot_prompts, run_chain
from rulebook.refusal import NotYours
from rulebook.seat import Seat
from rulebook.state import State
from rulebook.table import Command, Occasion, Table


@dataclass(frozen=True, kw_only=True)
class Resolution:
    """What came of a command. Its prompts and timers are entities of the new state."""

    state: State
    told: tuple[Told, ...]
    touched: frozenset[str] = frozenset()
    """What it changed or rolled for. An earlier command that shares any cannot be undone."""
    speaker: str = ""
    caption: str = ""
    cover: tuple[str, str] | None = None
    aside: str = ""
    scene: str | None = None
    final: str = ""
    """Why it can never be undone, if so."""


def resolve(state: State, command: Command, dice: Dice, occasion: Occasion) -> Resolution:
    """Play one command and all that follows from it, or raise `Refusal`."""
    authorize(state, command, occasion.seat)
    table = Table(state, dice, occasion, override=command.override)
    command.apply(table)
    run_chain(table)
    drop_moot_prompts(table)
    lift_spent_compulsions(table)
    extend_trails(table, state)
    dice.put_away()
    return Resolution(
        state=table.state,
        told=tuple(table.told),
        touched=frozenset(table.touched),
        speaker=table.speaker,
        caption=table.caption,
        cover=table.cover,
        aside=table.aside,
        scene=table.scene,
        final=table.final,
    )


def authorize(state: State, command: Command, seat: Seat) -> None:
    command.authorize(state, seat)
    if command.override and not seat.is_control:
        raise NotYours("Only Control can override a rule.")
    if command.faces and not (seat.is_control or state.settings.physical_dice):
        raise NotYours("In this campaign only Control can type in physical dice.", field="faces")
