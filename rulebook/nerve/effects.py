"""The lasting effects of Panic: who may know of one, and how it ends."""

from collections.abc import Collection

from rulebook.figures import Operator
from rulebook.nerve.traits import Ends, PanicRow, effects_of
from rulebook.seat import Audience, control_and, overlap
from rulebook.table import Table


def who_knows(table: Table, operator: Operator, key: str) -> Audience:
    """A private effect is for its player and Control, and for no more than are told its cause."""
    private = any(each.key == key and each.private for each in operator.effects)
    return overlap(control_and(operator.id), table.room) if private else table.room


def end_effect(table: Table, operator_id: str, row: PanicRow) -> None:
    operator = table.operator(operator_id)
    table.announce(
        "effect_ended",
        f"{operator.handle}: {row.name} ends.",
        about=operator,
        to=who_knows(table, operator, row.key),
    )
    table.change(operator, effects=tuple(each for each in operator.effects if each.key != row.key))


def end_effects(table: Table, operator_id: str, ends: Collection[Ends]) -> None:
    for row in effects_of(table.operator(operator_id)):
        if row.ends in ends:
            end_effect(table, operator_id, row)
