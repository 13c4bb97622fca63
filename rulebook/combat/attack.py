"""One attack, from the opposed roll to the wound."""

from dataclasses import replace
from enum import StrEnum

from rulebook.combat.actions import ATTACK_AP, FULL_DEFENSE_BONUS, spend_ap
from rulebook.combat.board import change_combatant, combatant_of, encounter_of
from rulebook.combat.compulsions import compulsion_of
from rulebook.combat.doubles import roll_doubles
from rulebook.combat.harm import hurt, tell_numbers, wear_armor
from rulebook.combat.weapons import WEAPONS, Weapon, WeaponKey, at_hand
from rulebook.dice.edges import Edge, Kind, Pool
from rulebook.dice.rolls import Roll, throw
from rulebook.edge.late_core import Judge, judge_or_offer
from rulebook.edge.rolling import RollCommand
from rulebook.events import Announced, Event, Line, Tone
from rulebook.figures import Figure, Operator
from rulebook.limits import Count, Id
from rulebook.nerve.sources import standing_edges, training
from rulebook.nerve.traits import Trial, traits_of
from rulebook.refusal import Refusal
from rulebook.sheet.terms import Score
from rulebook.state import State
from rulebook.table import Table

CRITICAL_MARGIN = 5
CRITICAL_ARMOR_WEAR = 2


class Blow(StrEnum):
    MISS = "miss"
    HIT = "hit"
    CRITICAL_HIT = "critical_hit"

    @classmethod
    def by(cls, margin: int) -> "Blow":
        if margin >= CRITICAL_MARGIN:
            return cls.CRITICAL_HIT
        return cls.HIT if margin > 0 else cls.MISS


class Attacked(Event, tag="attacked"):
    subject: str
    target: str
    weapon: str
    blow: Blow
    attack: Roll
    defense: Roll | None
    damage: Roll | None

    def line(self) -> Line:
        against = str(self.defense.total) if self.defense else "an unconscious target"
        if self.defense and (relief := self.attack.attempt.relief):
            against = f"{self.defense.total - relief} ({against} − {relief} Core dice)"
        return Line(
            verdict=self.blow.replace("_", " ").title(),
            text=f"{self.attack.total} against {against}",
            tone=Tone.PLAIN if self.blow is Blow.MISS else Tone.HARM,
            rolls=tuple(roll for roll in (self.attack, self.defense, self.damage) if roll),
        )


def attack_cost(state: State, attacker_id: str) -> int:
    return ATTACK_AP + combatant_of(state, attacker_id).jammed


def _wounds(figure: Figure) -> Edge:
    return Edge(Kind.FLAT, figure.wound.label, -figure.wound.penalty)


def defense_pool(state: State, target: Figure, weapon: Weapon) -> Pool:
    stance = combatant_of(state, target.id)
    edges = [
        *training(target, weapon.defended_by, state.settings),
        *standing_edges(target, Trial(skill=weapon.defended_by)),
        _wounds(target),
    ]
    if stance.cover and not weapon.melee:
        edges.append(Edge(Kind.FLAT, "cover", state.settings.cover_bonus))
    if stance.full_defense:
        edges.append(Edge(Kind.FLAT, "Full Defense", FULL_DEFENSE_BONUS))
    return Pool.of(2, 10, edges)


class Attack(RollCommand, tag="attack"):
    attacker: Id
    target: Id
    weapon: WeaponKey
    turn: int | None = None
    damage_advantage: Count = 0
    damage_disadvantage: Count = 0

    @property
    def actor(self) -> str:
        return self.attacker

    @property
    def trial(self) -> Trial:
        skill = WEAPONS[self.weapon].skill
        return Trial(
            score=Score.COMBAT,
            skill=skill,
            weapon=self.weapon,
            target=self.target,
            cybertech=self.cybertech,
        )

    def pool(self, state: State) -> Pool:
        attacker = state.get(Figure, self.attacker)
        edges = [
            *training(attacker, WEAPONS[self.weapon].skill, state.settings),
            *self.edges(state),
            _wounds(attacker),
        ]
        if combatant_of(state, attacker.id).rattled:
            edges.append(Edge(Kind.DISADVANTAGE, "Rattled"))
        return Pool.of(2, 10, edges)

    def objections(self, state: State) -> dict[str, str]:
        attacker, target = state.get(Figure, self.attacker), state.get(Figure, self.target)
        if target.scene != attacker.scene:
            raise Refusal("That target is in another Scene.", field="target")
        if target.dead:
            raise Refusal(f"{target.handle} is already dead.", field="target")
        objections, carried = super().objections(state), at_hand(attacker.weapons)
        compulsion = compulsion_of(state, attacker)
        if compulsion and not compulsion.flee and compulsion.target == target.id:
            pass  # A compulsion reaches its target anywhere in the Scene, even their own body.
        elif target.id == attacker.id:
            objections["target"] = "Choose a target other than the attacker."
        elif encounter_of(state, target.id) != encounter_of(state, attacker.id):
            objections["target"] = f"{target.handle} is not in this fight."
        if WEAPONS[self.weapon] not in carried:
            names = ", ".join(each.name for each in carried)
            objections["weapon"] = f"{attacker.handle} does not carry that. They have: {names}."
        return objections

    def apply(self, table: Table) -> None:
        attacker, target = table.figure(self.attacker), table.figure(self.target)
        table.head(f"attacks {target.handle} · {WEAPONS[self.weapon].name}", attacker)
        objections = self.objections(table.state)
        spend_ap(
            table, attacker, attack_cost(table.state, attacker.id), self.turn, target=target.id
        )
        for field, objection in objections.items():
            table.require(False, objection, field=field)
        self.strike(table, may_wait=True)

    def strike(self, table: Table, *, may_wait: bool) -> None:
        attacker = table.figure(self.attacker)
        table.touched.add(self.target)
        roll = throw(self.pool(table.state), table.dice, "Attack")
        self.pay(table)
        table.change(attacker, last_weapon=self.weapon)
        change_combatant(table, attacker.id, jammed=False, rattled=False)
        judge = JudgeAttack(roll=roll, attack=self)
        if may_wait:
            judge_or_offer(table, judge, attacker, self.trial.skill, len(self.core))
        else:
            judge.run(table)


class JudgeAttack(Judge, tag="judge_attack"):
    attack: Attack

    def run(self, table: Table) -> None:
        attacker, weapon = table.figure(self.attack.attacker), WEAPONS[self.attack.weapon]
        target = table.state.find(Figure, self.attack.target)
        if target is None or target.dead or target.scene != attacker.scene:
            table.announce("target_gone", "The target is gone, and the attack comes to nothing.")
            return
        defense, blow = None, Blow.CRITICAL_HIT
        if target.conscious:
            defense = throw(defense_pool(table.state, target, weapon), table.dice, "Defense")
            blow = Blow.by(self.roll.attempt.net - defense.total)
        damage = None if blow is Blow.MISS else self._roll_damage(table, weapon, blow)
        table.tell(
            Attacked(
                subject=attacker.id,
                target=target.id,
                weapon=weapon.key,
                blow=blow,
                attack=self.roll,
                defense=defense,
                damage=damage,
            )
        )
        if damage:
            _land(table, target, damage.total, blow)
            struck, holder = table.figure(target.id), table.state.find(Operator, attacker.id)
            for trait in traits_of(holder) if holder else ():
                trait.after_attack(
                    table, table.operator(attacker.id), struck, target.hp - struck.hp
                )
        if any(roll and len(set(roll.attempt.naturals)) == 1 for roll in (self.roll, defense)):
            roll_doubles(table, loser_id=attacker.id if blow is Blow.MISS else target.id)

    def _roll_damage(self, table: Table, weapon: Weapon, blow: Blow) -> Roll:
        critical = blow is Blow.CRITICAL_HIT
        edges = [
            Edge(Kind.FLAT, weapon.name, weapon.bonus),
            Edge(Kind.ADVANTAGE, "", self.attack.damage_advantage),
            Edge(Kind.DISADVANTAGE, "", self.attack.damage_disadvantage),
        ]
        roll = throw(Pool.of(weapon.count + critical, weapon.sides, edges), table.dice, "Damage")
        return replace(roll, notes=(*roll.notes, "one die extra")) if critical else roll


def _land(table: Table, target: Figure, damage: int, blow: Blow) -> None:
    if damage > target.dr:
        hurt(table, target.id, damage - target.dr, absorbed=target.dr)
    else:
        absorbed = Announced(
            what="absorbed",
            subject=target.id,
            verdict="Absorbed",
            text=f"{target.handle}’s DR {target.dr} stops it.",
        )
        tell_numbers(table, target, absorbed, f"{target.handle}’s armor stops it.")
    if blow is Blow.CRITICAL_HIT:
        wear_armor(table, target.id, CRITICAL_ARMOR_WEAR, "Critical Hit")
