"""Doing what a compulsion demands: by passing the turn, or at once."""

from typing import ClassVar

from rulebook.board.action_points import not_their_turn, refuse_if_passed, spend_ap
from rulebook.board.actions import Action
from rulebook.board.compulsions import compulsion_of, obey
from rulebook.board.encounter import Encounter, encounter_of
from rulebook.combat.attack import Attack, attack_cost
from rulebook.combat.tactics import can_hit, get_in_reach, run_for_it
from rulebook.combat.turns import pass_turn
from rulebook.events import Fact, Line
from rulebook.figures import Figure
from rulebook.limits import Id
from rulebook.parts import Needs
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.table import Command, Step, Table


class LashedOut(Fact, tag="lashes_out"):
    who: Ref
    target: Ref
    weapon: str

    def line(self) -> Line:
        victim = "themselves" if self.target == self.who else self.target.name
        return Line(verdict=self.who.name, text=f"attacks {victim} · {self.weapon}")


def _attack(table: Table, figure: Figure, target: Figure) -> None:
    weapon = figure.usual_weapon
    table.tell(LashedOut(who=figure.ref, target=target.ref, weapon=weapon.name))
    if table.has.attacks:
        attack = Attack(attacker=figure.id, target=target.id, weapon=weapon.key)
        attack.strike(table, may_wait=False)


class OutOfReach(Fact, tag="out_of_reach"):
    target: Ref

    def line(self) -> Line:
        return Line(text=f"{self.target} is out of reach, for now.")


class AttackAtOnce(Step, tag="attack_at_once"):
    """It costs no AP."""

    operator: str

    def run(self, table: Table) -> None:
        operator = table.operator(self.operator)
        compulsion = compulsion_of(table.state, operator)
        target = table.state.find(Figure, compulsion.target) if compulsion else None
        if compulsion is None or compulsion.flee or target is None or target.dead:
            return
        if can_hit(
            table.state, operator, target, table.settings.system.armed(operator.usual_weapon)
        ):
            obey(table, operator, target=target.id)
            _attack(table, operator, target)
        else:
            table.tell(OutOfReach(target=target.ref))


class Compel(Command, tag="compel"):
    """Outside an encounter, a Frenzy's later attacks come when Control says so."""

    needs: ClassVar[Needs] = ("nerve",)

    operator: Id

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        compulsion = compulsion_of(table.state, operator)
        if compulsion is None or compulsion.flee:
            raise Refusal(f"{operator.handle} is not compelled to attack.")
        table.head("cannot hold back", operator)
        table.require(
            not encounter_of(table.state, operator.id), "In a fight they attack on their turn."
        )
        table.then(AttackAtOnce(operator=operator.id))


def give_in(table: Table, figure: Figure) -> bool:
    """Spend what is left of their turn on a compulsion. Says whether they had one."""
    compulsion = compulsion_of(table.state, figure)
    if compulsion and compulsion.flee:
        run_for_it(table, figure)
    elif compulsion:
        target = table.figure(compulsion.target)
        if get_in_reach(table, figure, target, table.settings.system.armed(figure.usual_weapon)):
            spend_ap(table, figure, attack_cost(table.state, figure.id), None, target=target.id)
            _attack(table, figure, target)
    return compulsion is not None


def finish_turn(table: Table, encounter: Encounter) -> None:
    """End the turn, unless it is over already, as it is for someone who fled."""
    now = table.state.find(Encounter, encounter.id)
    if now and now.turn == encounter.turn and now.round == encounter.round:
        pass_turn(table, now)


class TurnAction(Action):
    """It uses up the whole of a turn, and only that turn."""

    button_order: ClassVar[int | None] = None

    def begin(self, table: Table, caption: str) -> tuple[Figure, Encounter]:
        figure, encounter = super().begin(table, caption)
        refuse_if_passed(encounter, self.turn)
        if encounter.active != figure.id:
            raise Refusal(not_their_turn(table.state, encounter, figure))
        return figure, encounter


class EndTurn(TurnAction, tag="end_turn"):
    """Ends a turn. It performs a compulsion, as far as the AP left can pay for it."""

    label: ClassVar[str] = "End the turn"
    is_routine: ClassVar[bool] = True

    def apply(self, table: Table) -> None:
        figure, encounter = self.begin(table, "ends the turn")
        if not self.override:
            give_in(table, figure)
        finish_turn(table, encounter)
