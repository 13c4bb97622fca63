"""First aid: Medicine at TN 14, which stabilizes, and heals a patient once a Scene."""

from typing import ClassVar

from rulebook.board.action_points import spend_ap_if_fighting
from rulebook.board.actions import FightAction, name_in_orders
from rulebook.board.positions import next_to, not_in_one_fight, others_in_the_fight
from rulebook.checks.degrees import CheckKind, Degree
from rulebook.checks.late_core import Judge, judge_or_offer
from rulebook.checks.roll_command import RollCommand
from rulebook.checks.skill_checks import SkillRolled, usual_check
from rulebook.checks.skill_dice import SkillDice, margin_of, pay_for_failing, throw_skill
from rulebook.checks.stacks import CHALLENGING
from rulebook.combat.attack import living_target
from rulebook.dice.edges import Pool
from rulebook.dice.rolls import plain
from rulebook.dice.sums import Sum
from rulebook.events import Line, RolledFact, Tone
from rulebook.figures import Figure, Operator
from rulebook.harm import heal, stabilize
from rulebook.limits import Id
from rulebook.refusal import Refusal
from rulebook.state import State
from rulebook.table import Table
from rulebook.tagged import added
from rulebook.trials import Trial

FIRST_AID_AP = 2
HEALING_DIE = 6
SKILL = "medicine"


def _occasion(state: State, patient: Figure) -> str:
    """Between Missions, a day stands in for the Scene."""
    return patient.scene or f"day {state.calendar.day}"


def _can_heal(state: State, patient: Figure) -> bool:
    return patient.hp < patient.max_hp and patient.patched != _occasion(state, patient)


def needs_no_aid(state: State, patient: Figure) -> str:
    if patient.bleeding or _can_heal(state, patient):
        return ""
    if patient.hp < patient.max_hp:
        return f"{patient.handle} has already been patched up in this Scene."
    return f"{patient.handle} is unhurt."


def too_far_to_aid(state: State, medic: Figure, patient: Figure) -> str:
    if apart := not_in_one_fight(state, medic, patient):
        return apart
    return "" if next_to(state, medic, patient) else f"Move next to {patient.handle} first."


class FirstAid(RollCommand, FightAction, tag="first_aid"):
    """Medicine, to stop someone bleeding and to heal them once a Scene."""

    label: ClassVar[str] = "First aid"
    least_ap: ClassVar[int] = FIRST_AID_AP
    target_field: ClassVar[str] = "patient"
    button_order: ClassVar[int | None] = 60

    combatant: Id
    patient: Id

    @classmethod
    def is_offered_to(cls, state: State, figure: Figure) -> bool:
        return isinstance(figure, Operator) or state.settings.has.skill_checks

    @classmethod
    def why_not(cls, state: State, figure: Figure) -> str:
        # Whether an NPC is at full HP is one of its numbers, so only the bleeding ones count here.
        patients = [
            patient
            for patient in (figure, *others_in_the_fight(state, figure))
            if patient.bleeding or (patient.open_book and not needs_no_aid(state, patient))
        ]
        if not patients:
            return "Nobody needs it." if figure.with_squad else ""
        obstacles = [too_far_to_aid(state, figure, patient) for patient in patients]
        return obstacles[0] if all(obstacles) else ""

    def describe(self, state: State) -> str:
        return f"First aid for {name_in_orders(state, self.patient)}"

    def tn(self, state: State) -> int:
        return self.goal(state).value

    def trial(self, state: State) -> Trial:
        return Trial(skill=SKILL, cybertech=self.cybertech)

    def _dice(self, state: State) -> SkillDice:
        return usual_check(state, self.combatant, SKILL, CHALLENGING).dice(state)

    def pool(self, state: State) -> Pool:
        return self._dice(state).pool(self.edges(state))

    def goal(self, state: State) -> Sum:
        return self._dice(state).goal(CHALLENGING)

    def objections(self, state: State) -> dict[str, str]:
        medic = state.get(Figure, self.combatant)
        patient = living_target(state, medic, self.patient, "patient")
        if reason := needs_no_aid(state, patient):
            raise Refusal(reason, field="patient")
        far = too_far_to_aid(state, medic, patient)
        return super().objections(state) | ({"patient": far} if far else {})

    def apply(self, table: Table) -> None:
        state = table.state
        medic = table.figure(self.combatant)
        objections = self.objections(state)
        table.head(f"gives {table.figure(self.patient).handle} first aid", medic)
        spend_ap_if_fighting(table, medic, FIRST_AID_AP, self.turn)
        for field, objection in objections.items():
            table.forbid(objection, field=field)
        kind = self._dice(state).kind
        roll = throw_skill(table, self.pool(state), kind)
        self.pay(table)
        table.touched.add(self.patient)
        judge = JudgeAid(
            roll=roll, medic=medic.id, patient=self.patient, goal=self.goal(state), kind=kind
        )
        judge_or_offer(table, judge, medic, SKILL, len(self.core))


class PatchedUp(RolledFact, tag="patched_up"):
    numbers_are_public: ClassVar[bool] = True

    def line(self) -> Line:
        return Line(verdict="Patched up", tone=Tone.GOOD, rolls=(self.roll,))


class JudgeAid(Judge, tag="judge_first_aid"):
    medic: str
    patient: str
    goal: Sum
    kind: CheckKind = added(CheckKind.CORE)

    def run(self, table: Table) -> None:
        degree = Degree.by(margin_of(self.roll, self.goal.value, self.kind), self.kind)
        rolled = SkillRolled(
            subject=self.medic,
            skill=SKILL,
            kind=self.kind,
            roll=self.roll,
            target=self.goal,
            degree=degree,
            repeat=self.shown,
        )
        table.tell(rolled)
        if not degree.passed:
            pay_for_failing(table, self.medic, self.kind)
        patient = table.state.find(Figure, self.patient)
        if not degree.passed or patient is None or patient.dead:
            return
        with table.felt_from(table.figure(self.medic)):
            if patient.bleeding:
                stabilize(table, patient)
            if _can_heal(table.state, patient):
                self._patch_up(table, patient)

    def _patch_up(self, table: Table, patient: Figure) -> None:
        roll = plain(1, HEALING_DIE, table.dice)
        table.tell(PatchedUp(who=patient.ref, roll=roll))
        table.change(patient, patched=_occasion(table.state, patient))
        heal(table, patient.id, roll.total, "first aid")
