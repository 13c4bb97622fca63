"""Chrome & Covenant's combat: Action Points, and 2d10 against 2d10."""

from typing import ClassVar

from rulebook import hooks
from rulebook.board.encounter import ACTION_POINTS, combatant_of
from rulebook.checks.late_core import Judge, judge_or_offer
from rulebook.checks.sources import training, wounds
from rulebook.combat import initiative
from rulebook.combat.attack import Attack, Attacking, TargetGone
from rulebook.combat.defenses import TAKE_COVER_AP
from rulebook.combat.exchanges import Strike
from rulebook.dice.edges import Edge, Kind, Pool
from rulebook.dice.rolls import throw
from rulebook.figures import Figure, Operator
from rulebook.parts import Needs
from rulebook.secrecy import in_sight
from rulebook.sheet.weapons import Weapon
from rulebook.state import State
from rulebook.table import Table


class Covenant(Attacking):
    key = "covenant"
    title = "Chrome & Covenant’s"
    parts: ClassVar[Needs] = ("attacks", "exchanges", "luck", "programs")
    points = ACTION_POINTS
    cover_cost = TAKE_COVER_AP
    rolls_each_round = True

    def price(self, ap: int) -> int:
        return ap

    def stride(self, state: State, figure: Figure) -> int:
        return state.settings.move_squares

    def roll_initiative(
        self, table: Table, figures: list[Figure], round_number: int, *, late: bool
    ) -> None:
        initiative.roll_initiative(table, figures, round_number, late=late)

    def pool(self, state: State, attack: Attack) -> Pool:
        attacker = state.get(Figure, attack.attacker)
        edges = [
            *training(attacker, attack.arm(state).skill, state.settings),
            *attack.edges(state),
            wounds(attacker),
        ]
        if isinstance(attacker, Operator):
            edges += hooks.attack_edges(state, attacker)
        if combatant_of(state, attacker.id).rattled:
            edges.append(Edge(Kind.DISADVANTAGE, "Rattled"))
        if attack.is_a_surprise(state):
            edges.append(Edge(Kind.ADVANTAGE, "Unaware"))
        return Pool.of(2, 10, edges)

    def strike(
        self, table: Table, attack: Attack, victims: list[Figure], *, may_wait: bool
    ) -> None:
        state = table.state
        judge = JudgeAttack(
            roll=throw(self.pool(state, attack), table.dice, "Attack"),
            attack=attack,
            weapon=attack.arm(state),
            victims=tuple(victim.id for victim in victims),
            area=bool(attack.blast(state)) or len(victims) > 1,
        )
        attack.pay(table)
        attack.spend(table)
        if may_wait:
            attacker = table.figure(attack.attacker)
            judge_or_offer(table, judge, attacker, attack.trial(state).skill, len(attack.core))
        else:
            judge.run(table)


class JudgeAttack(Judge, tag="judge_attack"):
    attack: Attack
    weapon: Weapon | None = None
    victims: tuple[str, ...] = ()
    area: bool = False

    def run(self, table: Table) -> None:
        attack = self.attack
        attacker = table.figure(self.attack.attacker)
        found = (
            table.state.find(Figure, figure_id) for figure_id in self.victims or [attack.target]
        )
        targets = [
            target
            for target in found
            if target and not target.dead and target.scene == attacker.scene
        ]
        edges = (
            Edge(Kind.ADVANTAGE, "", attack.damage_advantage),
            Edge(Kind.DISADVANTAGE, "", attack.damage_disadvantage),
        )
        strike = Strike(attacker, self.roll, self.weapon or attack.arm(table.state), edges)
        with table.felt_from(attacker):
            if self.area:
                strike.at_all(table, targets)
            elif targets and in_sight(table.state, targets[0]):
                strike.at_one(table, targets[0])
            else:
                table.tell(TargetGone(deed="attack"))
        attack.be_heard(table, strike.weapon)
