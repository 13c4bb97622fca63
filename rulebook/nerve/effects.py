"""The lasting effects of Panic: who may know of one, and how it ends."""

from collections.abc import Collection

from rulebook.events import Fact, Line
from rulebook.nerve.traits import PANIC_ROWS, Ends, PanicRow, effects_of
from rulebook.refs import Ref
from rulebook.secrecy import who_knows
from rulebook.table import Table


class EffectEnded(Fact, tag="effect_ended"):
    who: Ref
    effect: str

    def line(self) -> Line:
        return Line(text=f"{self.who}: {PANIC_ROWS[self.effect].name} ends.")


def end_effect(table: Table, operator_id: str, row: PanicRow) -> None:
    operator = table.operator(operator_id)
    ended = EffectEnded(who=operator.ref, effect=row.key)
    table.tell(ended, to=who_knows(table.room, operator, row.key))
    table.change(
        operator, effects=tuple(effect for effect in operator.effects if effect.key != row.key)
    )


def end_effects(table: Table, operator_id: str, ends: Collection[Ends]) -> None:
    for row in effects_of(table.operator(operator_id)):
        if row.ends in ends and table.has.nerve:
            end_effect(table, operator_id, row)
