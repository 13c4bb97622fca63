"""The seventeen rows of the Panic table."""

from dataclasses import replace
from typing import ClassVar

from rulebook import hooks
from rulebook.board.compulsions import closest_victim
from rulebook.board.encounter import change_combatant, combatant_of, encounter_of
from rulebook.board.positions import nearby
from rulebook.dice.edges import Edge, Kind
from rulebook.events import Changed, Fact, Line
from rulebook.figures import TRAIT_NAMES, Compulsion, Figure, Operator
from rulebook.harm import DEADLY_DAMAGE, STANDARD_DAMAGE, hurt
from rulebook.hooks import Meeting
from rulebook.nerve.compelling import compel
from rulebook.nerve.conviction import set_conviction, stress
from rulebook.nerve.effects import end_effect
from rulebook.nerve.forced_saves import ForceFearSave
from rulebook.nerve.nearest import reach_nearest
from rulebook.nerve.panic import ForcePanicCheck
from rulebook.nerve.stats_and_saves import Sequel
from rulebook.nerve.traits import Ends, PanicRow, Settled
from rulebook.refs import Ref
from rulebook.secrecy import who_knows
from rulebook.table import Table
from rulebook.trials import Trial


class UltraSharp(PanicRow):
    key = "ultra_sharp"
    name = "Ultra-Sharp"
    faces = (20,)
    summary = "Advantage on every Stat Check, Save and attack"
    house = ("An attack stands in for a Combat Stat Check.",)
    ends = Ends.SCENE

    def edges(self, holder: Operator, trial: Trial) -> list[Edge]:
        return [Edge(Kind.ADVANTAGE, self.name)] if trial.score else []


class AdrenalineBoost(PanicRow):
    key = "adrenaline_boost"
    name = "Adrenaline Boost"
    faces = (19,)
    summary = "Advantage on one Stat Check or attack"
    ends = Ends.USE
    use = "next Stat Check"

    def is_used_by(self, trial: Trial) -> bool:
        return trial.is_stat_check

    def edges(self, holder: Operator, trial: Trial) -> list[Edge]:
        return [Edge(Kind.ADVANTAGE, self.name)] if self.is_used_by(trial) else []


class Grit(PanicRow):
    key = "grit"
    name = "Grit"
    faces = (18,)
    summary = "+10 to the score of one Save"
    ends = Ends.USE
    use = "next Save"

    def is_used_by(self, trial: Trial) -> bool:
        return trial.is_save

    def score_bonus(self, trial: Trial) -> int:
        return 10 if self.is_used_by(trial) else 0


class CreepingTension(PanicRow):
    key = "creeping_tension"
    name = "Creeping Tension"
    faces = (16, 17)
    summary = "1 Stress"

    def land(self, table: Table, holder: Operator) -> None:
        stress(table, holder.id, 1, self.name)


class BadVibes(PanicRow):
    key = "bad_vibes"
    name = "Bad Vibes"
    faces = (14, 15)
    summary = "2 Stress, and 1 for the nearest other Operator"
    house = ("On a tie, or with no map, Control says who is nearest.",)

    def land(self, table: Table, holder: Operator) -> None:
        stress(table, holder.id, 2, self.name)
        reach_nearest(table, holder, self)

    def on_nearest(self, table: Table, holder: Operator, nearest: str | None) -> None:
        if nearest:
            stress(table, nearest, 1, self.name)


class Nosebleed(PanicRow):
    key = "nosebleed"
    name = "Nosebleed"
    faces = (12, 13)
    summary = "2 Stress and 2 damage"

    def land(self, table: Table, holder: Operator) -> None:
        stress(table, holder.id, 2, self.name)
        hurt(table, holder.id, STANDARD_DAMAGE, self.name)


class Gutless(PanicRow):
    key = "gutless"
    name = "Gutless"
    faces = (11,)
    summary = "Must pass a Fear Save to join each fight, or else flee"
    ends = Ends.MISSION
    house = ("If they are already in a fight, the Save comes at their next turn.",)

    def on_fight(self, table: Table, holder: Operator) -> None:
        if not combatant_of(table.state, holder.id).steeled:
            change_combatant(table, holder.id, steeled=True)
            cause = f"to stay in the fight, from {self.name}"
            table.then(ForceFearSave.of(holder.id, cause, FleeIfFailed(operator=holder.id)))


class FleeIfFailed(Sequel, tag="gutless"):
    def run(self, table: Table) -> None:
        if not self.outcome.passed:
            scene = table.operator(self.operator).scene
            flight = Compulsion(cause=Gutless.key, flee=True, scene=scene, in_fight=True)
            compel(table, self.operator, flight)


class OnTheEdge(PanicRow):
    key = "on_the_edge"
    name = "On the Edge"
    faces = (10,)
    summary = "A Panic Check each time they, or an Operator nearby, fail a Prime Save"
    ends = Ends.MISSION
    private = True

    def after_check(self, table: Table, holder: Operator, check: Settled) -> None:
        failed_prime = check.score is check.roller.prime_save and not check.outcome.passed
        if failed_prime and check.roller.id in (
            holder.id,
            *(ally.id for ally in nearby(table.state, holder)),
        ):
            known_to = who_knows(table.room, holder, self.key)
            table.then(
                ForcePanicCheck(operator=holder.id, cause=self.name, cause_known_to=known_to)
            )


class RealityBlur(PanicRow):
    key = "reality_blur"
    name = "Reality Blur"
    faces = (9,)
    summary = "Sees and hears things that are not there"
    ends = Ends.MISSION
    private = True
    house = ("Control can send them posts that look like narration and that nobody else sees.",)


class CrashAndBurn(PanicRow):
    key = "crash_and_burn"
    name = "Crash and Burn"
    faces = (8,)
    summary = "Conviction falls to 0"

    def land(self, table: Table, holder: Operator) -> None:
        set_conviction(table, holder, 0, self.name)


class CrushingDoubt(PanicRow):
    key = "crushing_doubt"
    name = "Crushing Doubt"
    faces = (7,)
    summary = "Nothing gives or restores Conviction"
    ends = Ends.MISSION
    private = True
    blocks_conviction = True


class TrustNoOne(PanicRow):
    key = "trust_no_one"
    name = "Trust No One"
    faces = (6,)
    summary = "A Fear Save, or 1 Stress, each time someone joins or rejoins the group"
    ends = Ends.MISSION
    private = True
    house = ("Those who arrive together call for one Save. So does rejoining the others.",)

    def on_arrival(self, table: Table, holder: Operator, name: str) -> None:
        cause = f"from {self.name}, on being joined by {name}"
        sequel = StressIfFailed(operator=holder.id, witnesses=table.room)
        with table.within(who_knows(table.room, holder, self.key)):
            table.then(ForceFearSave.of(holder.id, cause, sequel))


class StressIfFailed(Sequel, tag="trust_no_one"):
    def run(self, table: Table) -> None:
        if not self.outcome.passed:
            stress(table, self.operator, 1, TrustNoOne.name)


class ViolentFrenzy(PanicRow):
    key = "violent_frenzy"
    name = "Violent Frenzy"
    faces = (5,)
    summary = (
        "Attacks the closest Operator at once and keeps on; with none nearby, a bystander or "
        "themselves"
    )
    ends = Ends.FRENZY
    house = (
        "The first attack is free, if they are in reach.",
        "Later ones come on their turn, or when Control says so.",
        "The HP that their targets lose adds up toward the 6. Being incapacitated ends it too.",
    )

    def land(self, table: Table, holder: Operator) -> None:
        if all(compulsion.cause != self.key for compulsion in holder.compulsions):
            reach_nearest(table, holder, self)

    def on_nearest(self, table: Table, holder: Operator, nearest: str | None) -> None:
        target = nearest or closest_victim(table.state, holder).id
        compel(table, holder.id, Compulsion(cause=self.key, target=target, lasting=True))
        hooks.lashed_out(table, holder)

    def after_attack(self, table: Table, holder: Operator, target: Figure, lost: int) -> None:
        effects = tuple(
            replace(effect, progress=effect.progress + lost) if effect.key == self.key else effect
            for effect in holder.effects
        )
        table.change(holder, effects=effects)
        if any(effect.progress >= DEADLY_DAMAGE for effect in effects):
            end_effect(table, holder.id, self)


class CompelledInStory(Fact, tag="compelled_in_story"):
    """They must attack someone who has no numbers."""

    what: ClassVar[str] = "compelled"

    who: Ref
    cause: str
    to_attack: str

    def line(self) -> Line:
        text = f"must attack {self.to_attack} ({TRAIT_NAMES[self.cause]}). Control narrates it."
        return Line(verdict=self.who.name, text=text)


class MurderousRage(PanicRow):
    key = "murderous_rage"
    name = "Murderous Rage"
    faces = (4,)
    summary = "Must attack any stranger or known enemy on sight"
    ends = Ends.DOWNTIME
    private = True
    house = ("Each meeting compels one attack: at once, or in a fight as their next action.",)

    def on_meeting(self, table: Table, holder: Operator, meeting: Meeting) -> None:
        if not meeting.stranger:
            return
        with table.within(who_knows(table.room, holder, self.key)):
            if not meeting.npcs:
                table.tell(CompelledInStory(who=holder.ref, cause=self.key, to_attack=meeting.name))
                return
            compel(table, holder.id, Compulsion(cause=self.key, target=meeting.npcs[0]))
        if not encounter_of(table.state, holder.id):
            hooks.lashed_out(table, holder)


class EnemyWithin(PanicRow):
    key = "enemy_within"
    name = "Enemy Within"
    faces = (3,)
    summary = "Works in secret against the squad and the Mission"
    ends = Ends.DOWNTIME
    private = True


class Haywire(PanicRow):
    key = "haywire"
    name = "Haywire"
    faces = (2,)
    summary = "Loses 1 maximum Conviction for good, and gains a Distortion"
    distorts = True

    def land(self, table: Table, holder: Operator) -> None:
        maximum = max(0, holder.max_conviction - 1)
        table.change(holder, max_conviction=maximum, conviction=min(holder.conviction, maximum))
        table.tell(
            Changed.of(
                holder,
                "max_conviction",
                "maximum Conviction",
                holder.max_conviction,
                maximum,
                self.name,
            )
        )


class HalfLife(PanicRow):
    key = "half_life"
    name = "Half-Life"
    faces = (1,)
    summary = "Unconscious, with a Death Presence and a Distortion; any damage now kills"
    ends = Ends.DOWNTIME
    distorts = True
    house = ("Their HP is unchanged, and it is one Distortion.",)
