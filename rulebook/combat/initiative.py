"""Changing a place in the order. Neither way disturbs the turn that is running."""

from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.board.actions import Action
from rulebook.board.encounter import ACTION_POINTS, change_combatant, combatant_of, encounter_of
from rulebook.combat.turns import spend_luck_on_initiative
from rulebook.events import Changed
from rulebook.figures import Figure, Operator
from rulebook.limits import Id
from rulebook.refusal import Refusal
from rulebook.state import State
from rulebook.table import Command, Table


def cannot_reroll(state: State, figure: Figure) -> str:
    if not isinstance(figure, Operator):
        return "NPCs have no Luck."
    if not figure.conscious:
        return f"{figure.handle} is {figure.plight}."
    if combatant_of(state, figure.id).done:
        return f"It is too late for {figure.handle} in this round."
    return "" if figure.luck else f"{figure.handle} has no Luck left."


class RerollInitiative(Action, tag="reroll_initiative"):
    """Spends 1 Luck on a new initiative, which stands."""

    label: ClassVar[str] = "Reroll initiative"
    can_be_an_order: ClassVar[bool] = False
    button_order: ClassVar[int | None] = None
    takes_the_post: ClassVar[bool] = False

    def apply(self, table: Table) -> None:
        figure, _ = self.begin(table, "spends Luck on initiative")
        if reason := cannot_reroll(table.state, figure):
            raise Refusal(reason)
        spend_luck_on_initiative(table, table.operator(figure.id))


class AdjustCombatant(Command, tag="adjust_combatant"):
    """Sets a combatant’s initiative or AP."""

    in_stories: ClassVar[bool] = False

    combatant: Id
    initiative: Annotated[int, Field(ge=-99, le=99)] | None = None
    ap: Annotated[int, Field(ge=0, le=ACTION_POINTS)] | None = None

    def apply(self, table: Table) -> None:
        figure = table.figure(self.combatant)
        encounter = encounter_of(table.state, self.combatant)
        if encounter is None:
            raise Refusal(f"{figure.handle} is not in an encounter.")
        if self.ap and encounter.active != figure.id:
            raise Refusal(f"{figure.handle} has AP only on their own turn.", field="ap")
        table.head("", figure)
        place = combatant_of(table.state, figure.id)
        if self.initiative is not None and self.initiative != place.initiative:
            change_combatant(table, figure.id, initiative=self.initiative)
            table.tell(
                Changed.of(figure, "initiative", "initiative", place.initiative, self.initiative)
            )
        if self.ap is not None and self.ap != place.ap:
            change_combatant(table, figure.id, ap=self.ap)
            table.tell(Changed.of(figure, "ap", "AP", place.ap, self.ap))
        if not table.told:
            raise Refusal("Nothing was changed.")
