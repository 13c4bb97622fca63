"""Initiative on a d10, and changing a place in the order, which never disturbs a running turn."""

from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.board.actions import Action
from rulebook.board.encounter import (
    ACTION_POINTS,
    change_combatant,
    combatant_of,
    encounter_of,
)
from rulebook.checks.core_dice import end_briefing
from rulebook.checks.sources import attribute_bonus
from rulebook.combat.turns import InitiativeRolled
from rulebook.dice.edges import Edge, Kind, Pool
from rulebook.dice.rolls import Roll, throw
from rulebook.events import Changed, Fact, Line, RolledFact
from rulebook.figures import Figure, Operator
from rulebook.limits import Id
from rulebook.parts import Needs
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.standing_orders import standing_orders_of
from rulebook.state import State
from rulebook.table import Command, Table


def _roll_for_a_place(table: Table, figure: Figure) -> Roll:
    body = Edge(Kind.FLAT, "Body", attribute_bonus(figure.body, table.settings))
    roll = throw(Pool.of(1, 10, [body]), table.dice, figure.handle)
    change_combatant(table, figure.id, initiative=roll.total, done=False)
    end_briefing(table, figure)
    return roll


class RerollsByOrder(Fact, tag="rerolls_by_order"):
    what: ClassVar[str] = "standing_order"

    who: Ref
    below: int

    def line(self) -> Line:
        text = f"{self.who} rerolls an initiative under {self.below}."
        return Line(verdict="Standing order", text=text)


def roll_initiative(table: Table, figures: list[Figure], round_number: int, *, late: bool) -> None:
    rolls = {figure.id: _roll_for_a_place(table, figure) for figure in figures}
    rolled = InitiativeRolled.of(rolls, round_number, late=late)
    table.tell(rolled)
    for figure, roll in zip(map(table.figure, rolled.figures), rolled.rolls, strict=True):
        below = standing_orders_of(table.state, figure.id).reroll_below
        if (
            isinstance(figure, Operator)
            and figure.conscious
            and figure.luck
            and below
            and roll.total < below
        ):
            table.tell(RerollsByOrder(who=figure.ref, below=below))
            spend_luck_on_initiative(table, figure)


class InitiativeRerolled(RolledFact, tag="initiative_rerolled"):
    before: int
    luck: int

    def line(self) -> Line:
        return Line(
            verdict=f"Initiative {self.before} → {self.roll.total}",
            text=f"{self.who} has {self.luck} Luck left.",
            rolls=(self.roll,),
        )


def spend_luck_on_initiative(table: Table, operator: Operator) -> None:
    """The new roll stands. If its place has passed they go next, being first of those yet to go."""
    before = combatant_of(table.state, operator.id).initiative
    operator = table.change(operator, luck=operator.luck - 1)
    roll = _roll_for_a_place(table, operator)
    table.tell(InitiativeRerolled(who=operator.ref, roll=roll, before=before, luck=operator.luck))


def cannot_reroll(state: State, figure: Figure) -> str:
    if not state.settings.has.luck:
        return "Initiative is rolled once."
    if not isinstance(figure, Operator):
        return "NPCs have no Luck."
    if not figure.conscious:
        return f"{figure.handle} is {figure.plight}."
    if combatant_of(state, figure.id).done:
        return f"It is too late for {figure.handle} in this round."
    return "" if figure.luck else f"{figure.handle} has no Luck left."


class RerollInitiative(Action, tag="reroll_initiative"):
    """Spends 1 Luck on a new initiative, which stands."""

    needs: ClassVar[Needs] = ("luck",)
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
            raise Refusal(
                f"{figure.handle} has {table.settings.words.points} only on their own turn.",
                field="ap",
            )
        table.head("", figure)
        place = combatant_of(table.state, figure.id)
        if self.initiative is not None and self.initiative != place.initiative:
            change_combatant(table, figure.id, initiative=self.initiative)
            table.tell(
                Changed.of(figure, "initiative", "initiative", place.initiative, self.initiative)
            )
        if self.ap is not None and self.ap != place.ap:
            change_combatant(table, figure.id, ap=self.ap)
            table.tell(Changed.of(figure, "ap", table.settings.words.points, place.ap, self.ap))
        if not table.told:
            raise Refusal("Nothing was changed.")
