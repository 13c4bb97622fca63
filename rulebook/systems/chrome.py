"""CHROME's combat: two Major Actions, a Combat Check to hit, and enemies who never roll."""

from dataclasses import replace
from typing import ClassVar

from rulebook.board.encounter import change_combatant, combatant_of
from rulebook.board.positions import square_of
from rulebook.checks.core_dice import end_briefing
from rulebook.checks.sources import sheet_edges
from rulebook.combat.attack import Attack, Attacking, UnderScore
from rulebook.dice.edges import Edge, Kind, Pool
from rulebook.events import Line, RolledFact, Tone
from rulebook.figures import Figure, Operator
from rulebook.nerve.forced_saves import SaveForced
from rulebook.nerve.scores import in_play
from rulebook.nerve.stats_and_saves import Check, roll_under
from rulebook.nerve.traits import Outcome
from rulebook.parts import Needs, Words
from rulebook.refusal import Refusal
from rulebook.secrecy import in_sight
from rulebook.sheet.terms import Score
from rulebook.sheet.weapons import DEADLY, MASSIVE, STANDARD, WEAPONS, Weapon
from rulebook.state import State
from rulebook.systems.chrome_blows import Blow, CombatChecked, HitOrMiss, SaveMade
from rulebook.table import Table
from rulebook.trials import Trial

METERS_PER_SQUARE = 2
NPC_STRIDE = 5
STARTING_HEALTH = 12
CLOSE, SHORT, LONG = 1, 20 // METERS_PER_SQUARE, 100 // METERS_PER_SQUARE
AFTER_THE_ENEMIES = -90
"""Enemies have an initiative of 0. Those who pass have their Speed, and the rest this added."""
DAMAGE = {
    **dict.fromkeys(("unarmed", "light_melee", "light_pistol"), STANDARD),
    **dict.fromkeys(("katana", "heavy_pistol", "smg"), MASSIVE),
    **dict.fromkeys(("shotgun", "frag"), DEADLY),
}
_HEAD_STARTS = {Outcome.CRITICAL_SUCCESS: 1, Outcome.CRITICAL_FAILURE: -1}


class SpeedChecked(RolledFact, tag="speed_checked"):
    speed: int
    outcome: Outcome

    def line(self) -> Line:
        when = "before" if self.outcome.passed else "after"
        actions = {1: ", with three Major Actions at first", -1: ", with one Major Action at first"}
        return Line(
            verdict=f"{self.who} goes {when} the enemies",
            text=f"{self.roll.total} against Speed {self.speed}"
            + actions.get(_HEAD_STARTS.get(self.outcome, 0), ""),
            tone=Tone.GOOD if self.outcome.passed else Tone.WARN,
            rolls=(self.roll,),
        )


def _tier_of(weapon: Weapon) -> int:
    if WEAPONS.get(weapon.key) == weapon:
        return DAMAGE[weapon.key]
    return STANDARD if weapon.mean <= 7 else MASSIVE if weapon.mean <= 11 else DEADLY


def _combat_check(state: State, attack: Attack) -> Check:
    skill = attack.arm(state).skill
    is_trained = skill in state.get(Figure, attack.attacker).skills
    return Check(
        operator=attack.attacker,
        score=Score.COMBAT,
        skill=skill if is_trained else None,
        burn=attack.burn,
        core=attack.core,
        cybertech=attack.trial(state).cybertech,
    )


def _save(state: State, attack: Attack, target: Operator) -> tuple[Check, Pool]:
    """What helps the attacker hinders the Save, and the other way round."""
    weapon = attack.arm(state)
    save = Check(operator=target.id, score=attack.save or Score(weapon.save or Score.BODY_SAVE))
    edges = [Edge(Kind.DISADVANTAGE, "the attack", attack.advantage)]
    edges.append(Edge(Kind.ADVANTAGE, "the attack", attack.disadvantage))
    if combatant_of(state, target.id).cover and not weapon.melee:
        edges.append(Edge(Kind.ADVANTAGE, "cover"))
    return save, save.pool(state, tuple(edges))


def _target_of(state: State, attack: Attack, victims: list[Figure]) -> Figure | None:
    """A blast that is thrown at a square has as its target whoever is seen to stand there."""
    for victim in victims:
        is_there = attack.square and square_of(state, victim.id) == attack.square
        if (is_there and in_sight(state, victim)) or (
            not attack.square and victim.id == attack.target
        ):
            return victim
    return None


class Chrome(Attacking):
    key = "chrome"
    title = "CHROME’s"
    parts: ClassVar[Needs] = ("attacks", "saves_for_defense", "hacking_runs")
    needs_nerve = True
    words = Words(hp="Health", dr="Soak", point="Major Action", points="Major Actions")
    points = 2

    def price(self, ap: int) -> int:
        return min(ap, 1)

    def stride(self, state: State, figure: Figure) -> int:
        if not isinstance(figure, Operator):
            return NPC_STRIDE
        return max(1, in_play(figure, Score.SPEED).value // 2 // METERS_PER_SQUARE)

    def rank(self, initiative: int) -> str:
        return "▲" if initiative > 0 else "▼" if initiative else "•"

    def starting_hp(self, body: int) -> int:
        return STARTING_HEALTH

    def armed(self, weapon: Weapon) -> Weapon:
        armed = replace(weapon, fixed=_tier_of(weapon))
        if weapon.radius:
            return replace(armed, reach=SHORT, radius=SHORT, beyond=STANDARD)
        if weapon.melee:
            return armed
        if weapon.close:
            return replace(armed, reach=SHORT, close=CLOSE, beyond=STANDARD)
        return replace(armed, reach=LONG if weapon.reach >= 2 * SHORT else SHORT)

    def roll_initiative(
        self, table: Table, figures: list[Figure], round_number: int, *, late: bool
    ) -> None:
        for operator in (figure for figure in figures if isinstance(figure, Operator)):
            speed = in_play(operator, Score.SPEED)
            outcome = Outcome.FAILURE
            if operator.conscious:
                sheet = sheet_edges(table.has, operator, Trial(score=Score.SPEED))
                roll, outcome = roll_under(table, Pool.d100(sheet), speed, operator.handle)
                table.tell(
                    SpeedChecked(who=operator.ref, roll=roll, speed=speed.value, outcome=outcome)
                )
                end_briefing(table, operator)
            change_combatant(
                table,
                operator.id,
                initiative=speed.value + (0 if outcome.passed else AFTER_THE_ENEMIES),
                head_start=_HEAD_STARTS.get(outcome, 0),
            )

    def pool(self, state: State, attack: Attack) -> Pool:
        surprise = Edge(Kind.ADVANTAGE, "Unaware", attack.is_a_surprise(state))
        return Pool.d100([*attack.edges(state), surprise])

    def decided_by(self, state: State, attack: Attack, target: Figure) -> UnderScore:
        if state.find(Operator, attack.attacker):
            check, pool = _combat_check(state, attack), self.pool(state, attack)
        elif isinstance(target, Operator) and target.conscious:
            check, pool = _save(state, attack, target)
        else:
            raise Refusal("Nobody rolls for this attack.")
        return UnderScore(pool, check.goal(state), check.score.label, check.score.is_save)

    def strike(
        self, table: Table, attack: Attack, victims: list[Figure], *, may_wait: bool
    ) -> None:
        state = table.state
        attacker = table.figure(attack.attacker)
        weapon = attack.arm(state)
        target = _target_of(state, attack, victims)
        blow = Blow(
            attacker=attacker.id,
            target=target.id if target else None,
            damage=weapon.fixed,
            others=tuple(victim.id for victim in victims if victim is not target),
            splash=weapon.beyond if weapon.radius else 0,
        )
        caught = (one for one in (target, *victims) if isinstance(one, Operator) and one.conscious)
        dodger = next(caught, None) if weapon.radius or isinstance(target, Operator) else None
        with table.felt_from(attacker):
            if isinstance(attacker, Operator):
                sequel = CombatChecked(operator=attacker.id, blow=blow)
                _combat_check(state, attack).roll_with(table, self.pool(state, attack), "", sequel)
            elif dodger:
                save, pool = _save(state, attack, dodger)
                table.tell(SaveForced(who=dodger.ref, score=save.score, cause="against an attack"))
                save.roll_with(table, pool, "", SaveMade(operator=dodger.id, blow=blow))
            elif target is None or target.conscious:
                table.ask(HitOrMiss(operator=attacker.id, blow=blow))
            else:
                blow.land(table)
        attack.spend(table)
        attack.be_heard(table, weapon)
