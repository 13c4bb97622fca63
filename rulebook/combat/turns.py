"""Initiative, rounds and the passing of the turn."""

from typing import ClassVar

from rulebook import hooks
from rulebook.board.encounter import (
    ACTION_POINTS,
    Encounter,
    Precedence,
    change_combatant,
    combatant_of,
)
from rulebook.checks.core_dice import end_briefing
from rulebook.checks.sources import attribute_bonus
from rulebook.dice.edges import Edge, Kind, Pool
from rulebook.dice.rolls import Roll, throw
from rulebook.events import Event, Fact, Line, RolledFact, Tellable
from rulebook.exploring.patrols import advance_patrols
from rulebook.figures import Figure, Npc, Operator
from rulebook.harm import hurt
from rulebook.refs import Ref
from rulebook.seat import CLOCK
from rulebook.secrecy import Readers
from rulebook.standing_orders import standing_orders_of
from rulebook.table import Table
from rulebook.tagged import added


class InitiativeRolled(Event, tag="initiative_rolled"):
    round: int
    rolls: tuple[Roll, ...]
    late: bool = False
    figures: tuple[str, ...] = added(())
    """Whose each roll is."""

    def redacted(self, readers: Readers) -> Tellable | None:
        known = {
            figure: readers.view_of(roll, figure)
            for figure, roll in zip(self.figures, self.rolls, strict=True)
            if readers.know_of(figure)
        }
        if not known:
            return None
        return self.model_copy(update={"figures": tuple(known), "rolls": tuple(known.values())})

    def line(self) -> Line:
        verdict = "Joining" if self.late else f"Round {self.round}"
        return Line(verdict=verdict, text="initiative", rolls=self.rolls)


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


def roll_initiative(
    table: Table, encounter: Encounter, figures: list[Figure], *, late: bool = False
) -> None:
    rolled = [(figure, _roll_for_a_place(table, figure)) for figure in figures]
    rolled.sort(key=lambda pair: -pair[1].total)
    table.tell(
        InitiativeRolled(
            round=encounter.round,
            figures=tuple(figure.id for figure, _ in rolled),
            rolls=tuple(roll for _, roll in rolled),
            late=late,
        )
    )
    for figure, roll in rolled:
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


class OrdersWanted(Fact, tag="orders_wanted"):
    round: int

    def line(self) -> Line:
        return Line(text=f"Hand in orders for round {self.round}.")


class NobodyCanAct(Fact, tag="nobody_can_act"):
    def line(self) -> Line:
        return Line(text="Nobody can act this round.")


def begin_round(table: Table, encounter: Encounter) -> None:
    encounter = table.change(
        encounter,
        round=encounter.round + 1,
        active=None,
        reached=None,
        triggered=(),
        haunted=(),
        pace=encounter.next_pace or encounter.pace,
        next_pace=None,
        since=table.now,
    )
    figures = [table.figure(combatant.id) for combatant in encounter.combatants]
    roll_initiative(table, encounter, [figure for figure in figures if not figure.dead])
    if encounter.pace == "orders":
        table.tell(OrdersWanted(round=encounter.round))
    elif not _begin_next_turn(table, encounter.id):
        table.tell(NobodyCanAct())


class RoundEnded(Fact, tag="round_ended"):
    round: int

    def line(self) -> Line:
        return Line(verdict="End of the round")


def pass_turn(table: Table, encounter: Encounter) -> None:
    """End the current turn and begin the next, in a new round if everyone has been."""
    if encounter.active:
        change_combatant(table, encounter.active, ap=0)
    unattended = table.seat == CLOCK and encounter.pace == "live"
    table.change(encounter, missed=encounter.missed + 1 if unattended else 0)
    with table.within(table.state.readers(encounter.scene)):
        if _begin_next_turn(table, encounter.id):
            return
        if encounter.pace == "orders":
            table.tell(RoundEnded(round=encounter.round))
        for combatant in encounter.combatants:
            if table.figure(combatant.id).bleeding:
                hurt(table, combatant.id, table.settings.bleed, "bleeding out", bleeding=True)
        advance_patrols(table, encounter.scene)
        hooks.round_passed(table, encounter.scene)
        begin_round(table, encounter)


class TurnBegan(Fact, tag="turn_began"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who}’s turn.")


class TurnPlayed(Fact, tag="turn_played"):
    """It opens their part of a round’s report."""

    who: Ref

    def line(self) -> Line:
        return Line(verdict=self.who.name)


def _begin_next_turn(table: Table, encounter_id: str) -> bool:
    encounter = table.state.get(Encounter, encounter_id)
    for combatant in encounter.order(table.state):
        if combatant.done:
            continue
        figure = table.figure(combatant.id)
        change_combatant(table, figure.id, done=True, full_defense=False)
        if figure.conscious and not (isinstance(figure, Npc) and figure.unaware):
            ap = ACTION_POINTS - combatant.knocked_down
            change_combatant(table, figure.id, ap=ap, knocked_down=False)
            place = Precedence.of(table.state, combatant)
            table.change(
                encounter,
                active=figure.id,
                reached=min(place, encounter.lowest_reached(table.state) or place),
                turn=encounter.turn + 1,
                since=table.now,
            )
            if encounter.pace == "live":
                table.tell(TurnBegan(who=figure.ref))
            else:
                table.tell(TurnPlayed(who=figure.ref))
            hooks.fight_faced(table, figure)
            return True
    return False
