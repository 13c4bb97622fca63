"""Doing what a compulsion demands: by choice, by passing the turn, or at once."""

from rulebook.combat.actions import FLEE_AP, Action, not_their_turn, refuse_if_passed, spend_ap
from rulebook.combat.attack import Attack, attack_cost
from rulebook.combat.board import Encounter, combatant_of, encounter_of
from rulebook.combat.compulsions import compulsion_of, obey
from rulebook.combat.encounters import leave
from rulebook.combat.turns import pass_turn
from rulebook.combat.weapons import at_hand
from rulebook.figures import Compulsion, Figure
from rulebook.limits import Id
from rulebook.refusal import Refusal
from rulebook.table import Command, Step, Table


def _attack(table: Table, figure: Figure, compulsion: Compulsion) -> None:
    """With the weapon last used, else the first carried."""
    target, carried = table.figure(compulsion.target), at_hand(figure.weapons)
    weapon = next((each for each in carried if each.key == figure.last_weapon), carried[0])
    victim = "themselves" if target.id == figure.id else target.handle
    table.announce(
        "lashes_out", f"attacks {victim} · {weapon.name}", about=figure, verdict=figure.handle
    )
    Attack(attacker=figure.id, target=target.id, weapon=weapon.key).strike(table, may_wait=False)


class AttackAtOnce(Step, tag="attack_at_once"):
    """It costs no AP."""

    operator: str

    def run(self, table: Table) -> None:
        operator = table.operator(self.operator)
        compulsion = compulsion_of(table.state, operator)
        target = table.state.find(Figure, compulsion.target) if compulsion else None
        if compulsion and not compulsion.flee and target and not target.dead:
            obey(table, operator, target=target.id)
            _attack(table, operator, compulsion)


class Compel(Command, tag="compel"):
    """Outside an encounter, a Frenzy's later attacks come when Control says so."""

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


def _flee(table: Table, figure: Figure, turn: int | None) -> None:
    spend_ap(table, figure, FLEE_AP, turn, flee=True)
    leave(table, figure)


class Flee(Action, tag="flee"):
    def apply(self, table: Table) -> None:
        figure, _ = self.begin(table, "flees")
        _flee(table, figure, self.turn)


class EndTurn(Action, tag="end_turn"):
    """Passing performs a compulsion that the AP left can pay for."""

    def apply(self, table: Table) -> None:
        figure, encounter = self.begin(table, "ends the turn")
        refuse_if_passed(encounter, self.turn)
        if encounter.active != figure.id:
            raise Refusal(not_their_turn(table, encounter, figure))
        compulsion = None if self.override else compulsion_of(table.state, figure)
        ap, cost = combatant_of(table.state, figure.id).ap, attack_cost(table.state, figure.id)
        if compulsion and compulsion.flee and ap >= FLEE_AP:
            table.head("flees", figure)
            _flee(table, figure, None)
            return
        if compulsion and not compulsion.flee and ap >= cost:
            spend_ap(table, figure, cost, None, target=compulsion.target)
            _attack(table, figure, compulsion)
        pass_turn(table, table.state.get(Encounter, encounter.id))
