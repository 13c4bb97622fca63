"""An NPC's numbers are for Control until they are shown. Players are told what they would see."""

from rulebook.dice.rolls import Attempt, Roll
from rulebook.events import Announced, Event
from rulebook.figures import Figure
from rulebook.seat import CONTROL
from rulebook.table import Table


def veiled(roll: Roll, roller: Figure) -> Roll:
    """The total alone, since dice beside a total would give the bonus away."""
    return roll if roller.open_book else Roll(roll.label, (Attempt((), roll.total),))


def tell_veiled(table: Table, truth: Event, seen: Event | None) -> None:
    if seen == truth:
        table.tell(truth)
    else:
        table.tell(truth, to=CONTROL, cover=seen)


def tell_numbers(table: Table, figure: Figure, event: Event, instead: str = "") -> None:
    cover = Announced(what="npc_changed", subject=figure.id, text=instead) if instead else None
    tell_veiled(table, event, event if figure.open_book else cover)
