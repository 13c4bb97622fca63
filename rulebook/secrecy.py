"""An NPC's numbers are for Control until they are shown. Players are told what they would see."""

from rulebook.dice.rolls import Attempt, Roll
from rulebook.events import Announced, Event
from rulebook.figures import Figure, Operator
from rulebook.seat import CONTROL, Audience, control_and, overlap
from rulebook.table import Table


def redacted_roll(roll: Roll, roller: Figure) -> Roll:
    """The total alone, since dice beside a total would give the bonus away."""
    return roll if roller.open_book else Roll(roll.label, (Attempt((), roll.total),))


def tell_redacted(table: Table, truth: Event, seen: Event | None) -> None:
    if seen == truth:
        table.tell(truth)
    else:
        table.tell(truth, to=CONTROL, cover=seen)


def tell_numbers(table: Table, figure: Figure, event: Event, instead: str = "") -> None:
    cover = Announced(what="npc_changed", subject=figure.id, text=instead) if instead else None
    tell_redacted(table, event, event if figure.open_book else cover)


def who_knows(table: Table, operator: Operator, key: str) -> Audience:
    """A private effect is for its player and Control, and for no more than are told its cause."""
    private = any(each.key == key and each.private for each in operator.effects)
    return overlap(control_and(operator.id), table.room) if private else table.room
