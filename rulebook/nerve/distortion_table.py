"""The ten Distortions, and the choices that three of them leave to the player."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from rulebook.dice.edges import Edge, Kind
from rulebook.dice.rolls import plain
from rulebook.events import Changed, Fact, Line, RolledFact, Tone
from rulebook.figures import Compulsion, FacedDown, Figure, HeldDistortion, Npc, Operator, Wound
from rulebook.harm import STANDARD_DAMAGE, die, hurt
from rulebook.hooks import Meeting
from rulebook.nerve.compelling import compel
from rulebook.nerve.conviction import gain_conviction, lose_conviction
from rulebook.nerve.distortion import amend_record
from rulebook.nerve.forced_saves import ForceFearSave
from rulebook.nerve.horrors import become_horror
from rulebook.nerve.panic import ForcePanicCheck
from rulebook.nerve.stats_and_saves import Sequel
from rulebook.nerve.traits import DISTORTIONS, Distortion, Outcome, Settled
from rulebook.refs import Ref
from rulebook.sheet.terms import Score, skill_label
from rulebook.state import State
from rulebook.table import Question, Table
from rulebook.trials import Trial

Shifts = Mapping[Score, int]


def _own(holder: Operator, check: Settled, score: Score) -> bool:
    return check.roller.id == holder.id and check.score is score


class DistortionChosen(Fact, tag="distortion_chosen"):
    who: Ref
    distortion: str
    choice: str

    def line(self) -> Line:
        distortion = DISTORTIONS[self.distortion]
        text = distortion.describe_choice(self.choice)
        return Line(verdict=f"◆ {distortion.name}", text=text, tone=Tone.VOID)


class _Choice(Question):
    """The chosen part of a Distortion. It stays open, and blocks nothing, until it is answered."""

    heading: ClassVar[str] = "chooses"

    distortion: str

    def _held(self, state: State) -> HeldDistortion | None:
        distortions = state.get(Operator, self.operator).distortions
        return next((held for held in distortions if held.id == self.distortion), None)

    def is_moot(self, state: State) -> bool:
        return self._held(state) is None or state.get(Operator, self.operator).dead

    def note(self, table: Table, choice: str) -> None:
        operator = table.operator(self.operator)
        held = self._held(table.state)
        assert held is not None
        amend_record(table, operator, replace(held, choice=choice))
        DISTORTIONS[held.key]
        table.tell(DistortionChosen(who=operator.ref, distortion=held.key, choice=choice))


class Annihilation(Distortion):
    key = "annihilation"
    name = "Annihilation"
    face = 10
    summary = "Dead beyond any return, with no Death Presence"

    def land(self, table: Table, holder: Operator, held: HeldDistortion) -> None:
        die(table, holder.id, how="Annihilated", lingers=False)


class Prophecy(Distortion):
    key = "prophecy"
    name = "Prophecy"
    face = 9
    summary = (
        "A passed Sanity Save earns a d10, or a Critical three, for their own or an ally’s d100"
    )
    changes: ClassVar[Shifts] = {Score.SANITY_SAVE: -15}
    house = ("They are offered after a failure that they could turn, before its consequences.",)

    def after_check(self, table: Table, holder: Operator, check: Settled) -> None:
        if _own(holder, check, Score.SANITY_SAVE) and check.outcome.passed:
            dice = holder.prophecy_dice + (3 if check.outcome is Outcome.CRITICAL_SUCCESS else 1)
            table.change(holder, prophecy_dice=dice)
            table.tell(
                Changed.of(holder, "prophecy_dice", "Prophecy dice", holder.prophecy_dice, dice)
            )


class NothingToLose(Fact, tag="nothing_to_lose"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} has no trained Skill to lose.")


class Alteration(Distortion):
    key = "alteration"
    name = "Alteration"
    face = 8
    summary = "Forgets one trained Skill, and may learn another in its place"
    changes: ClassVar[Shifts] = {Score.INTELLECT: -5}
    house = ("The new Skill comes at the old one’s rank.",)

    def land(self, table: Table, holder: Operator, held: HeldDistortion) -> None:
        if holder.skills:
            table.ask(DropSkill(operator=holder.id, distortion=held.id))
        else:
            table.tell(NothingToLose(who=holder.ref))


class DropSkill(_Choice, tag="alteration"):
    def text(self, state: State) -> str:
        return f"Alteration: which Skill does {state.get(Operator, self.operator).handle} lose?"

    def choices(self, state: State) -> dict[str, str]:
        skills = state.get(Operator, self.operator).skills
        return {skill: f"{skill_label(skill)} {rank}" for skill, rank in sorted(skills.items())}

    def is_moot(self, state: State) -> bool:
        return super().is_moot(state) or not self.choices(state)

    def answer(self, table: Table, choice: str) -> None:
        operator = table.operator(self.operator)
        skills = dict(operator.skills)
        rank = skills.pop(choice)
        table.change(operator, skills=skills)
        self.note(table, f"lost {skill_label(choice)}")
        table.ask(
            TakeSkill(operator=operator.id, distortion=self.distortion, lost=choice, rank=rank)
        )


class TakeSkill(_Choice, tag="alteration_skill"):
    lost: str
    rank: int

    def text(self, state: State) -> str:
        handle = state.get(Operator, self.operator).handle
        return f"Alteration: which Skill does {handle} take instead, at rank {self.rank}?"

    def choices(self, state: State) -> dict[str, str]:
        barred = {self.lost, *state.get(Operator, self.operator).skills}
        return {
            skill: skill_label(skill) for skill in state.settings.skills if skill not in barred
        } | {"none": "None"}

    def answer(self, table: Table, choice: str) -> None:
        operator = table.operator(self.operator)
        taken = "nothing"
        if choice != "none":
            table.change(operator, skills={**operator.skills, choice: self.rank})
            taken = f"{skill_label(choice)} {self.rank}"
        self.note(table, f"lost {skill_label(self.lost)}, took {taken}")


class Subversion(Distortion):
    key = "subversion"
    name = "Subversion"
    face = 7
    summary = "An ally’s Critical Failure gives 2 Conviction, and their Critical Success takes 2"
    summary += "; falling to 0 that way forces a Panic Check"
    house = ("A Calamity counts as a Critical Failure. Being at 0 already is not falling to it.",)

    def after_check(self, table: Table, holder: Operator, check: Settled) -> None:
        if check.roller.id == holder.id:
            return
        if check.outcome is Outcome.CRITICAL_FAILURE:
            gain_conviction(table, holder.id, 2, self.name)
        elif check.outcome is Outcome.CRITICAL_SUCCESS:
            lose_conviction(table, holder.id, 2, self.name)
            if holder.conviction > 0 and table.operator(holder.id).conviction == 0:
                table.then(ForcePanicCheck(operator=holder.id, cause=f"from {self.name}"))

    def after_allys_calamity(self, table: Table, holder: Operator) -> None:
        gain_conviction(table, holder.id, 2, self.name)


class NemesisKilled(Fact, tag="nemesis_killed"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} has killed their Nemesis.", tone=Tone.VOID)


class Nemesis(Distortion):
    key = "nemesis"
    name = "Nemesis"
    face = 6
    summary = "On meeting a named enemy, a Fear Save: flee, or fight it with Advantage"
    house = (
        "Control says which NPC is their Nemesis.",
        "The Advantage is on attacks at it, and on Combat Checks in that Scene.",
    )

    def land(self, table: Table, holder: Operator, held: HeldDistortion) -> None:
        table.ask(NameNemesis(operator=holder.id, distortion=held.id))

    def on_meeting(self, table: Table, holder: Operator, meeting: Meeting) -> None:
        if holder.id in meeting.nemesis_of:
            sequel = FaceNemesis(operator=holder.id, npcs=meeting.npcs)
            table.then(ForceFearSave.of(holder.id, f"at {meeting.name}, their {self.name}", sequel))

    def edges(self, holder: Operator, trial: Trial) -> list[Edge]:
        faced = holder.faced_down
        if trial.score is not Score.COMBAT or faced is None or faced.scene != holder.scene:
            return []
        against_it = not (trial.target and faced.npcs) or trial.target in faced.npcs
        return [Edge(Kind.ADVANTAGE, self.name)] if against_it else []

    def after_attack(self, table: Table, holder: Operator, target: Figure, lost: int) -> None:
        if target.dead and isinstance(target, Npc) and holder.id in target.nemesis_of:
            held = next(held for held in holder.distortions if held.key == self.key)
            table.tell(NemesisKilled(who=holder.ref))
            table.ask_once(NameNemesis(operator=holder.id, distortion=held.id))


class NemesisFaced(Fact, tag="nemesis_faced"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} has Advantage against it for this Scene.", tone=Tone.GOOD)


class FaceNemesis(Sequel, tag="face_nemesis"):
    npcs: tuple[str, ...]

    def run(self, table: Table) -> None:
        operator = table.operator(self.operator)
        if self.outcome.passed:
            table.change(operator, faced_down=FacedDown(scene=operator.scene, npcs=self.npcs))
            table.tell(NemesisFaced(who=operator.ref))
        else:
            target = next(iter(self.npcs), None)
            flight = Compulsion(cause=Nemesis.key, flee=True, target=target, scene=operator.scene)
            compel(table, operator.id, flight)


class NameNemesis(_Choice, tag="nemesis"):
    takes_text: ClassVar[int] = 200

    def text(self, state: State) -> str:
        handle = state.get(Operator, self.operator).handle
        return f"Nemesis: name the enemy, or kind of enemy, that haunts {handle}."

    def choices(self, state: State) -> dict[str, str]:
        return {}

    def answer(self, table: Table, choice: str) -> None:
        self.note(table, choice)


class Dissonance(Distortion):
    key = "dissonance"
    name = "Dissonance"
    face = 5
    summary = "Slower and frailer, but harder to shake"
    changes: ClassVar[Shifts] = {
        Score.SPEED: -10,
        Score.BODY_SAVE: -10,
        Score.FEAR_SAVE: 5,
        Score.SANITY_SAVE: 5,
    }


class Flashbacks(Distortion):
    key = "flashbacks"
    name = "Flashbacks"
    face = 4
    summary = "A failed Fear Save forces a Panic Check; a passed one gives 1 Conviction"

    def after_check(self, table: Table, holder: Operator, check: Settled) -> None:
        if not _own(holder, check, Score.FEAR_SAVE):
            return
        if check.outcome.passed:
            gain_conviction(table, holder.id, 1, self.name)
        else:
            table.then(ForcePanicCheck(operator=holder.id, cause=f"from {self.name}"))


class GremlinsRolled(RolledFact, tag="gremlins"):
    edge: Kind

    def line(self) -> Line:
        text = f"{self.who} has {self.edge.title()} with CyberTech today."
        return Line(verdict=Gremlins.name, text=text, tone=Tone.VOID, rolls=(self.roll,))


class Gremlins(Distortion):
    key = "gremlins"
    name = "Gremlins"
    face = 3
    summary = "Each day a d10 gives rolls with CyberTech Disadvantage (1-5) or Advantage (6-10)"
    house = ("It is rolled when gained too. Its Disadvantage removes all Advantage.",)

    def land(self, table: Table, holder: Operator, held: HeldDistortion) -> None:
        self.on_new_day(table, holder)

    def on_new_day(self, table: Table, holder: Operator) -> None:
        roll = plain(1, 10, table.dice)
        holder = table.change(holder, gremlins_die=roll.total)
        table.tell(GremlinsRolled(who=holder.ref, roll=roll, edge=self._today(holder)))

    def edges(self, holder: Operator, trial: Trial) -> list[Edge]:
        kind = self._today(holder)
        edge = Edge(kind, self.name, overrides=kind is Kind.DISADVANTAGE)
        return [edge] if trial.cybertech else []

    def as_it_stands(self, holder: Operator) -> str:
        return f"Today’s die is {holder.gremlins_die}: {self._today(holder).title()} with CyberTech"

    def _today(self, holder: Operator) -> Kind:
        return Kind.ADVANTAGE if holder.gremlins_die > 5 else Kind.DISADVANTAGE


class Corruption(Distortion):
    key = "corruption"
    name = "Corruption"
    face = 2
    summary = "A failed Body Save deals 2 damage; if that takes them to 0, they become a horror"
    changes: ClassVar[Shifts] = {Score.BODY_SAVE: 10}
    house = (
        "The horror is a hostile NPC at full HP, in their place. They leave no Death Presence.",
    )

    def after_check(self, table: Table, holder: Operator, check: Settled) -> None:
        if _own(holder, check, Score.BODY_SAVE) and not check.outcome.passed:
            hurt(table, holder.id, STANDARD_DAMAGE, self.name)
            if (hurt_one := table.operator(holder.id)).wound is Wound.DOWN:
                become_horror(table, hurt_one)


class Insight(Distortion):
    key = "insight"
    name = "Insight"
    face = 1
    summary = "+5 to the Sanity Save or the Fear Save"

    def shifts(self, held: HeldDistortion) -> Shifts:
        return {Score(held.choice): 5} if held.choice else {}

    def land(self, table: Table, holder: Operator, held: HeldDistortion) -> None:
        table.ask(ChooseInsight(operator=holder.id, distortion=held.id))

    def describe_choice(self, choice: str) -> str:
        return f"+5 {Score(choice).label}"


class ChooseInsight(_Choice, tag="insight"):
    def text(self, state: State) -> str:
        return f"Insight: which Save does {state.get(Operator, self.operator).handle} raise?"

    def choices(self, state: State) -> dict[str, str]:
        return {save.value: f"+5 {save.label}" for save in (Score.SANITY_SAVE, Score.FEAR_SAVE)}

    def answer(self, table: Table, choice: str) -> None:
        self.note(table, choice)
