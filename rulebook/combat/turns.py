"""Initiative, rounds and the passing of the turn."""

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
from rulebook.events import Event, Line, TableRolled
from rulebook.figures import Figure, Operator
from rulebook.harm import BLEEDING, hurt
from rulebook.seat import CLOCK
from rulebook.secrecy import redacted_roll, tell_redacted
from rulebook.standing_orders import standing_orders_of
from rulebook.table import Table


class InitiativeRolled(Event, tag="initiative_rolled"):
    round: int
    rolls: tuple[Roll, ...]
    late: bool = False

    def line(self) -> Line:
        verdict = "Joining" if self.late else f"Round {self.round}"
        return Line(verdict=verdict, text="initiative", rolls=self.rolls)


def _roll_for_a_place(table: Table, figure: Figure) -> Roll:
    body = Edge(Kind.FLAT, "Body", attribute_bonus(figure.body, table.settings))
    roll = throw(Pool.of(1, 10, [body]), table.dice, figure.handle)
    change_combatant(table, figure.id, initiative=roll.total, done=False)
    end_briefing(table, figure)
    return roll


def roll_initiative(
    table: Table, encounter: Encounter, figures: list[Figure], *, late: bool = False
) -> None:
    rolled = [(figure, _roll_for_a_place(table, figure)) for figure in figures]
    rolled.sort(key=lambda pair: -pair[1].total)
    truth = InitiativeRolled(
        round=encounter.round,
        rolls=tuple(roll for _, roll in rolled),
        late=late,
    )
    seen = tuple(redacted_roll(roll, figure) for figure, roll in rolled if not figure.hidden)
    tell_redacted(table, truth, truth.model_copy(update={"rolls": seen}) if seen else None)
    for figure, roll in rolled:
        below = standing_orders_of(table.state, figure.id).reroll_below
        if (
            isinstance(figure, Operator)
            and figure.conscious
            and figure.luck
            and below
            and roll.total < below
        ):
            text = f"{figure.handle} rerolls an initiative under {below}."
            table.announce("standing_order", text, about=figure, verdict="Standing order")
            spend_luck_on_initiative(table, figure)


def spend_luck_on_initiative(table: Table, operator: Operator) -> None:
    """The new roll stands. If its place has passed they go next, being first of those yet to go."""
    before = combatant_of(table.state, operator.id).initiative
    operator = table.change(operator, luck=operator.luck - 1)
    roll = _roll_for_a_place(table, operator)
    table.tell(
        TableRolled(
            what="initiative_rerolled",
            subject=operator.id,
            roll=roll,
            verdict=f"Initiative {before} → {roll.total}",
            text=f"{operator.handle} has {operator.luck} Luck left.",
        )
    )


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
    figures = [table.figure(each.id) for each in encounter.combatants]
    roll_initiative(table, encounter, [figure for figure in figures if not figure.dead])
    if encounter.pace == "orders":
        table.announce("orders_wanted", f"Hand in orders for round {encounter.round}.")
    elif not _begin_next_turn(table, encounter.id):
        table.announce("nobody_can_act", "Nobody can act this round.")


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
            table.announce("round_ended", "", verdict="End of the round")
        for combatant in encounter.combatants:
            if table.figure(combatant.id).bleeding:
                hurt(table, combatant.id, table.settings.bleed, BLEEDING)
        begin_round(table, encounter)


def _begin_next_turn(table: Table, encounter_id: str) -> bool:
    encounter = table.state.get(Encounter, encounter_id)
    for combatant in encounter.order(table.state):
        if combatant.done:
            continue
        figure = table.figure(combatant.id)
        change_combatant(table, figure.id, done=True, full_defense=False)
        if figure.conscious:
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
                table.announce("turn_began", f"{figure.handle}’s turn.", about=figure)
            else:
                table.announce("turn_played", "", about=figure, verdict=figure.handle)
            hooks.fight_faced(table, figure)
            return True
    return False
