"""A fight that keeps the order, the map and HP, and leaves rolls and damage to the people."""

from dataclasses import replace
from typing import ClassVar

from rulebook.board.encounter import change_combatant
from rulebook.combat.turns import InitiativeRolled
from rulebook.combat_system import ANY_DISTANCE, CombatSystem
from rulebook.dice.notation import roller
from rulebook.dice.notation.faults import MOST_DICE
from rulebook.figures import Figure, Operator
from rulebook.parts import Needs
from rulebook.sheet.fields import Formulas
from rulebook.state import State
from rulebook.table import Table


class Tracker(CombatSystem):
    key = "tracker"
    title = "A tracker"
    parts: ClassVar[Needs] = ("worded_initiative",)
    points = 1

    def price(self, ap: int) -> int:
        return 0

    def stride(self, state: State, figure: Figure) -> int:
        return ANY_DISTANCE

    def roll_initiative(
        self, table: Table, figures: list[Figure], round_number: int, *, late: bool
    ) -> None:
        settings = table.settings
        rolls = {}
        for figure in figures:
            values = figure.fields if isinstance(figure, Operator) else {}
            expression = Formulas(settings.sheet_fields, values).expression(settings.initiative)
            roll = roller.roll(expression, table.dice, MOST_DICE)
            rolls[figure.id] = replace(roll, label=figure.handle)
            change_combatant(table, figure.id, initiative=roll.total)
        table.tell(InitiativeRolled.of(rolls, round_number, late=late))
