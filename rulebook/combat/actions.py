"""Spending Action Points, and the actions that need no dice."""

from rulebook.combat.board import Encounter, change_combatant, combatant_of, encounter_of
from rulebook.combat.compulsions import obey
from rulebook.figures import Figure
from rulebook.limits import Id
from rulebook.refusal import Refusal
from rulebook.table import FigureCommand, Table

ATTACK_AP = 2
FLEE_AP = 1
TAKE_COVER_AP = 1
FULL_DEFENSE_AP = 3
FULL_DEFENSE_BONUS = 3


def refuse_if_passed(encounter: Encounter | None, turn: int | None) -> None:
    if turn is not None and (encounter is None or encounter.turn != turn):
        raise Refusal(
            "That turn has passed. Look at the board, and try again if you still want to."
        )


def spend_ap(
    table: Table,
    figure: Figure,
    cost: int,
    turn: int | None,
    *,
    flee: bool = False,
    target: str | None = None,
) -> None:
    encounter = encounter_of(table.state, figure.id)
    refuse_if_passed(encounter, turn)
    if figure.dead:
        raise Refusal(f"{figure.handle} is dead.")
    table.require(figure.conscious, f"{figure.handle} is {figure.plight}, and cannot act.")
    table.require(encounter, f"{figure.handle} is not in an encounter. Control can start one.")
    obey(table, figure, flee=flee, target=target)
    if encounter is None:
        return
    ap = combatant_of(table.state, figure.id).ap
    if encounter.active != figure.id:
        table.require(False, not_their_turn(table, encounter, figure))
    else:
        table.require(ap >= cost, f"That takes {cost} AP, and {figure.handle} has {ap} left.")
    change_combatant(table, figure.id, ap=max(0, ap - cost))


def not_their_turn(table: Table, encounter: Encounter, figure: Figure) -> str:
    active = table.figure(encounter.active).handle if encounter.active else "nobody"
    return f"It is {active}’s turn, not {figure.handle}’s."


class Action(FigureCommand):
    combatant: Id
    turn: int | None = None
    """The encounter's `turn` as the sender saw it."""

    @property
    def actor(self) -> str:
        return self.combatant

    def begin(self, table: Table, caption: str) -> tuple[Figure, Encounter]:
        figure = table.figure(self.combatant)
        encounter = encounter_of(table.state, figure.id)
        if encounter is None:
            raise Refusal(f"{figure.handle} is not in an encounter.")
        table.head(caption, figure)
        return figure, encounter


class TakeCover(Action, tag="take_cover"):
    def apply(self, table: Table) -> None:
        figure, _ = self.begin(table, "takes cover")
        if combatant_of(table.state, figure.id).cover:
            raise Refusal(f"{figure.handle} is already in cover.")
        spend_ap(table, figure, TAKE_COVER_AP, self.turn)
        change_combatant(table, figure.id, cover=True)
        bonus = table.settings.cover_bonus
        table.announce("took_cover", f"+{bonus} on defense against ranged attacks.", about=figure)


class FullDefense(Action, tag="full_defense"):
    def apply(self, table: Table) -> None:
        figure, _ = self.begin(table, "takes Full Defense")
        spend_ap(table, figure, FULL_DEFENSE_AP, self.turn)
        change_combatant(table, figure.id, full_defense=True)
        table.announce(
            "full_defense", f"+{FULL_DEFENSE_BONUS} on defense until their next turn.", about=figure
        )
