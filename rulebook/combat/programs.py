"""Deploying a program: Mind + Hacking, against a TN or the target's own."""

from typing import ClassVar

from rulebook.board.action_points import spend_ap_if_fighting
from rulebook.board.actions import FightAction, name_in_orders
from rulebook.board.positions import not_in_one_fight
from rulebook.checks import stacks
from rulebook.checks.late_core import Judge, judge_or_offer
from rulebook.checks.roll_command import RollCommand
from rulebook.checks.sources import sheet_edges, training, wounds
from rulebook.combat.attack import TargetGone, living_target
from rulebook.combat.exchanges import against
from rulebook.dice.edges import Edge, Kind, Pool
from rulebook.dice.rolls import Roll, throw
from rulebook.events import Event, Line, Tellable, Tone
from rulebook.figures import Figure, Stack
from rulebook.harm import hurt
from rulebook.limits import Difficulty, Id
from rulebook.parts import Needs
from rulebook.refusal import Refusal
from rulebook.secrecy import Readers, in_sight
from rulebook.sheet.gear import Program
from rulebook.sheet.weapons import damage_dice
from rulebook.state import State
from rulebook.table import Table
from rulebook.tagged import added
from rulebook.trials import Trial

DEPLOY_AP = 2
SKILL = "hacking"


def firewall(state: State, target: Figure) -> Pool:
    edges = [
        *training(target, SKILL, state.settings),
        *sheet_edges(state.settings.has, target, Trial(skill=SKILL)),
    ]
    return Pool.of(2, 10, [*edges, wounds(target)])


class Deployed(Event, tag="deployed"):
    subject: str
    program: str
    runs: bool
    roll: Roll
    tn: int | None
    defense: Roll | None
    damage: Roll | None
    target: str | None = added(None)

    def redacted(self, readers: Readers) -> Tellable | None:
        roll = readers.view_of(self.roll, self.subject)
        defense = self.defense and readers.view_of(self.defense, self.target)
        return self.model_copy(update={"roll": roll, "defense": defense})

    def line(self) -> Line:
        text = against(self.roll, self.defense)
        if self.tn is not None:
            text = f"{self.roll.total} against TN {self.tn - self.roll.attempt.relief}"
        return Line(
            verdict=f"{self.program} {'runs' if self.runs else 'fails'}",
            text=text,
            tone=Tone.GOOD if self.runs else Tone.WARN,
            rolls=tuple(filter(None, (self.roll, self.defense, self.damage))),
        )


class Deploy(RollCommand, FightAction, tag="deploy"):
    """Runs a program. It needs no line of fire, and its damage ignores armor.

    `program` is its id or its name. Only Control can set `difficulty`.
    """

    needs: ClassVar[Needs] = ("programs",)
    label: ClassVar[str] = "Program"
    least_ap: ClassVar[int] = DEPLOY_AP
    target_field: ClassVar[str] = "target"
    button_order: ClassVar[int | None] = 50
    for_control: ClassVar[tuple[str, ...]] = (*RollCommand.for_control, "difficulty")

    combatant: Id
    program: Id
    """Its id or its name."""
    target: Id | None = None
    difficulty: Difficulty | None = None

    @classmethod
    def why_not(cls, state: State, figure: Figure) -> str:
        return "" if figure.programs else "No program on the sheet."

    def describe(self, state: State) -> str:
        try:
            program = self.loaded(state)
        except Refusal:
            return "Deploy a program"
        if self.target:
            return f"Deploy {program.name} at {name_in_orders(state, self.target)}"
        return f"Deploy {program.name}"

    def refuse_as_an_order(self, state: State) -> None:
        self.objections(state)

    def trial(self, state: State) -> Trial:
        return Trial(skill=SKILL, cybertech=self.cybertech)

    def loaded(self, state: State) -> Program:
        figure = state.get(Figure, self.combatant)
        for program in figure.programs:
            if self.program in (program.id, program.name):
                return program
        names = ", ".join(program.name for program in figure.programs) or "none"
        raise Refusal(f"{figure.handle}’s programs are: {names}.", field="program")

    def tn(self, state: State) -> int | None:
        """There is no TN when the target defends."""
        tn = (
            self.difficulty
            or self.loaded(state).tn
            or (None if self.target else stacks.CHALLENGING)
        )
        return tn and tn + state.get(Figure, self.combatant).wound.penalty

    def pool(self, state: State) -> Pool:
        figure = state.get(Figure, self.combatant)
        edges = [*training(figure, SKILL, state.settings), *self.edges(state)]
        return Pool.of(2, 10, edges if self.tn(state) else [*edges, wounds(figure)])

    def objections(self, state: State) -> dict[str, str]:
        program = self.loaded(state)
        hacker = state.get(Figure, self.combatant)
        if self.target:
            if apart := not_in_one_fight(state, hacker, living_target(state, hacker, self.target)):
                return super().objections(state) | {"target": apart}
        elif program.damage or program.condition:
            raise Refusal(f"{program.name} needs a target.", field="target")
        return super().objections(state)

    def apply(self, table: Table) -> None:
        state = table.state
        figure = table.figure(self.combatant)
        objections = self.objections(state)
        program = self.loaded(state)
        aim = f" at {table.figure(self.target).handle}" if self.target else ""
        table.head(f"deploys {program.name}{aim}", figure, unseen="deploys a program")
        spend_ap_if_fighting(table, figure, DEPLOY_AP, self.turn)
        for field, objection in objections.items():
            table.forbid(objection, field=field)
        roll = throw(self.pool(state), table.dice, "Hacking")
        self.pay(table)
        table.touched.update(filter(None, [self.target]))
        judge = JudgeProgram(
            roll=roll, hacker=figure.id, program=program, target=self.target, tn=self.tn(state)
        )
        judge_or_offer(table, judge, figure, SKILL, len(self.core))


class JudgeProgram(Judge, tag="judge_program"):
    hacker: str
    program: Program
    target: str | None
    tn: int | None

    def run(self, table: Table) -> None:
        hacker = table.figure(self.hacker)
        target = table.state.find(Figure, self.target)
        if self.target and (target is None or target.dead or not in_sight(table.state, target)):
            table.tell(TargetGone(deed="program"))
            return
        defense = None
        if target and target.conscious and self.tn is None:
            defense = throw(firewall(table.state, target), table.dice, "Defense")
        needed = self.tn or (defense.total + 1 if defense else self.roll.attempt.net)
        margin = self.roll.attempt.net - needed
        damage = self._damage(table) if margin >= 0 else None
        deployed = Deployed(
            subject=hacker.id,
            program=self.program.name,
            runs=margin >= 0,
            roll=self.roll,
            tn=self.tn,
            defense=defense,
            damage=damage,
            target=self.target,
        )
        table.tell(deployed)
        if target and deployed.runs:
            with table.felt_from(hacker):
                self._take_hold(table, target, damage, margin)

    def _damage(self, table: Table) -> Roll | None:
        if not self.program.damage:
            return None
        count, sides, bonus = damage_dice(self.program.damage)
        return throw(Pool.of(count, sides, [Edge(Kind.FLAT, "", bonus)]), table.dice, "Damage")

    def _take_hold(self, table: Table, target: Figure, damage: Roll | None, margin: int) -> None:
        if damage:
            hurt(table, target.id, damage.total, "a program")
        if condition := self.program.condition:
            difficulty = self.program.tn or stacks.CHALLENGING
            stacks.inflict(
                table, target.id, Stack(name=condition, count=0, difficulty=difficulty), margin
            )
