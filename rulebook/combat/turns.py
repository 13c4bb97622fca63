"""Rounds and the passing of the turn."""

from dataclasses import replace

from rulebook import hooks
from rulebook.board.encounter import (
    Encounter,
    Precedence,
    change_combatant,
    points_of,
)
from rulebook.dice.rolls import Roll
from rulebook.events import Event, Fact, Line, Tellable
from rulebook.exploring.patrols import advance_patrols
from rulebook.figures import Npc
from rulebook.harm import hurt
from rulebook.refs import Ref
from rulebook.seat import CLOCK
from rulebook.secrecy import Readers
from rulebook.table import Table
from rulebook.tagged import added


class InitiativeRolled(Event, tag="initiative_rolled"):
    round: int
    rolls: tuple[Roll, ...]
    late: bool = False
    figures: tuple[str, ...] = added(())
    """Whose each roll is."""

    @classmethod
    def of(cls, rolls: dict[str, Roll], round_number: int, *, late: bool) -> "InitiativeRolled":
        """By figure. The highest is told first."""
        figures = tuple(sorted(rolls, key=lambda figure: -rolls[figure].total))
        in_order = tuple(rolls[figure] for figure in figures)
        return cls(round=round_number, figures=figures, rolls=in_order, late=late)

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


class RoundBegan(Fact, tag="round_began"):
    round: int

    def line(self) -> Line:
        return Line(verdict=f"Round {self.round}", text="begins.")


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
    living = [figure for figure in figures if not figure.dead]
    waiting = {figure.id for figure in living}
    fresh = (replace(one, done=one.done and one.id not in waiting) for one in encounter.combatants)
    table.change(encounter, combatants=tuple(fresh))
    if encounter.round == 1 or table.settings.system.rolls_each_round:
        table.settings.system.roll_initiative(table, living, encounter.round, late=False)
    else:
        table.tell(RoundBegan(round=encounter.round))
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
        change_combatant(table, encounter.active, ap=0, head_start=0)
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
            ap = points_of(table.state, combatant)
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
