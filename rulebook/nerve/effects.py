"""The lasting effects of Panic: who may know of one, and how it ends."""

from collections.abc import Collection

from rulebook.nerve.traits import Ends, PanicRow, effects_of
from rulebook.secrecy import who_knows
from rulebook.table import Table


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
