"""A turn that is played for someone who has not said what they do."""

from typing import ClassVar

from rulebook.board.encounter import Encounter
from rulebook.combat.compelled import finish_turn, give_in
from rulebook.combat.defenses import FullDefense
from rulebook.combat.stances import follow_stance
from rulebook.combat.tactics import run_for_it
from rulebook.events import Fact, Line
from rulebook.figures import Figure, Npc, Stance
from rulebook.limits import Id
from rulebook.prompts import run_chain
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.standing_orders import DefaultTurn, standing_orders_of
from rulebook.table import Command, Table


class PlayedByOrder(Fact, tag="standing_order"):
    who: Ref
    turn: DefaultTurn
    away: bool

    def line(self) -> Line:
        why = "They are away" if self.away else "No word from them"
        return Line(verdict="Standing order", text=f"{why}, so: {self.turn.label}.")


class StandingOrderDropped(Fact, tag="standing_order_dropped"):
    what: ClassVar[str] = "order_dropped"

    who: Ref
    reason: str

    def line(self) -> Line:
        return Line(text=self.reason)


def play_by_default(table: Table, figure: Figure) -> None:
    if isinstance(figure, Npc):
        follow_stance(table, figure, figure.stance)
        return
    if give_in(table, figure):
        return
    orders = standing_orders_of(table.state, figure.id)
    turn = orders.turn.as_played(table.has)
    table.tell(PlayedByOrder(who=figure.ref, turn=turn, away=orders.away))
    match turn:
        case DefaultTurn.FULL_DEFENSE:
            if reason := table.attempt(FullDefense(combatant=figure.id)):
                table.tell(StandingOrderDropped(who=figure.ref, reason=reason))
        case DefaultTurn.ATTACK | DefaultTurn.HOLD:
            follow_stance(table, figure, Stance(turn))
        case DefaultTurn.FLEE:
            run_for_it(table, figure)


class DefaultTheTurn(Command, tag="default_turn"):
    """Fired at a live turn's deadline. Control can send it sooner."""

    timer_label: ClassVar[str] = "The turn goes to its standing order"
    ends_a_wait: ClassVar[bool] = True

    encounter: Id
    turn: int | None = None

    def apply(self, table: Table) -> None:
        encounter = table.state.get(Encounter, self.encounter)
        if encounter.active is None or self.turn not in (None, encounter.turn):
            raise Refusal("That turn has passed.")
        figure = table.figure(encounter.active)
        table.head("by stance" if isinstance(figure, Npc) else "by standing order", figure)
        if figure.conscious:
            play_by_default(table, figure)
        run_chain(table)
        finish_turn(table, encounter)
