"""The seventeen rows of the Panic table."""

from typing import ClassVar

from rulebook.combat.harm import STANDARD_DAMAGE, hurt
from rulebook.dice.edges import Edge, Kind
from rulebook.events import Changed
from rulebook.figures import Operator
from rulebook.nerve.conviction import set_conviction, stress
from rulebook.nerve.effects import who_knows
from rulebook.nerve.panic import ForcePanicCheck
from rulebook.nerve.traits import Ends, PanicRow, Settled, Trial
from rulebook.state import State
from rulebook.table import Question, Table


class UltraSharp(PanicRow):
    key, name, faces = "ultra_sharp", "Ultra-Sharp", (20,)
    summary = "Advantage on every Stat Check, Save and attack"
    ends = Ends.SCENE

    def edges(self, holder: Operator, trial: Trial) -> list[Edge]:
        return [Edge(Kind.ADVANTAGE, self.name)] if trial.score else []


class AdrenalineBoost(PanicRow):
    key, name, faces = "adrenaline_boost", "Adrenaline Boost", (19,)
    summary = "Advantage on one Stat Check or attack"
    ends, use = Ends.USE, "next Stat Check"

    def is_used_by(self, trial: Trial) -> bool:
        return trial.is_stat_check

    def edges(self, holder: Operator, trial: Trial) -> list[Edge]:
        return [Edge(Kind.ADVANTAGE, self.name)] if self.is_used_by(trial) else []


class Grit(PanicRow):
    key, name, faces = "grit", "Grit", (18,)
    summary = "+10 to the score of one Save"
    ends, use = Ends.USE, "next Save"

    def is_used_by(self, trial: Trial) -> bool:
        return trial.is_save

    def score_bonus(self, trial: Trial) -> int:
        return 10 if self.is_used_by(trial) else 0


class CreepingTension(PanicRow):
    key, name, faces = "creeping_tension", "Creeping Tension", (16, 17)
    summary = "1 Stress"

    def land(self, table: Table, holder: Operator) -> None:
        stress(table, holder.id, 1, self.name)


class BadVibes(PanicRow):
    key, name, faces = "bad_vibes", "Bad Vibes", (14, 15)
    summary = "2 Stress, and 1 for the nearest other Operator"

    def land(self, table: Table, holder: Operator) -> None:
        stress(table, holder.id, 2, self.name)
        nearby = tuple(each.id for each in table.state.allies(holder) if each.conscious)
        if len(nearby) > 1:
            table.ask(WhoIsNearest(operator=holder.id, candidates=nearby))
        elif nearby:
            stress(table, nearby[0], 1, self.name)


class WhoIsNearest(Question, tag="nearest"):
    blocking: ClassVar[bool] = True
    for_control: ClassVar[bool] = True

    candidates: tuple[str, ...]

    def text(self, state: State) -> str:
        return f"Bad Vibes: who is nearest to {state.get(Operator, self.operator).handle}?"

    def choices(self, state: State) -> dict[str, str]:
        present = {
            each.id: each.handle for each in state.all(Operator) if each.id in self.candidates
        }
        return present or {"nobody": "Nobody"}

    def answer(self, table: Table, choice: str) -> None:
        if choice in self.candidates:
            stress(table, choice, 1, BadVibes.name)


class Nosebleed(PanicRow):
    key, name, faces = "nosebleed", "Nosebleed", (12, 13)
    summary = "2 Stress and 2 damage"

    def land(self, table: Table, holder: Operator) -> None:
        stress(table, holder.id, 2, self.name)
        hurt(table, holder.id, STANDARD_DAMAGE, self.name)


class Gutless(PanicRow):
    key, name, faces = "gutless", "Gutless", (11,)
    summary = "Must pass a Fear Save to join each fight, or else flee"
    ends = Ends.MISSION
    by_hand = "Control calls for the Save and holds them to its result."


class OnTheEdge(PanicRow):
    key, name, faces = "on_the_edge", "On the Edge", (10,)
    summary = "A Panic Check each time they, or an Operator nearby, fail a Prime Save"
    ends, private = Ends.MISSION, True

    def after_check(self, table: Table, holder: Operator, check: Settled) -> None:
        failed_prime = check.score is check.roller.prime_save and not check.outcome.passed
        if failed_prime and check.roller.conscious:
            known_to = who_knows(table, holder, self)
            table.then(
                ForcePanicCheck(operator=holder.id, cause=self.name, cause_known_to=known_to)
            )


class RealityBlur(PanicRow):
    key, name, faces = "reality_blur", "Reality Blur", (9,)
    summary = "Sees and hears things that are not there"
    ends, private = Ends.MISSION, True
    by_hand = "Control narrates what they see."


class CrashAndBurn(PanicRow):
    key, name, faces = "crash_and_burn", "Crash and Burn", (8,)
    summary = "Conviction falls to 0"

    def land(self, table: Table, holder: Operator) -> None:
        set_conviction(table, holder, 0, self.name)


class CrushingDoubt(PanicRow):
    key, name, faces = "crushing_doubt", "Crushing Doubt", (7,)
    summary = "Nothing gives or restores Conviction"
    ends, private = Ends.MISSION, True
    blocks_conviction = True


class TrustNoOne(PanicRow):
    key, name, faces = "trust_no_one", "Trust No One", (6,)
    summary = "A Fear Save, or 1 Stress, each time someone joins or rejoins the group"
    ends, private = Ends.MISSION, True
    by_hand = "Control calls for the Save."


class ViolentFrenzy(PanicRow):
    key, name, faces = "violent_frenzy", "Violent Frenzy", (5,)
    summary = "Turns on the closest Operator at once, and does not let up"
    ends = Ends.FRENZY
    by_hand = "Control makes the attacks, and ends the effect at 6 damage."


class MurderousRage(PanicRow):
    key, name, faces = "murderous_rage", "Murderous Rage", (4,)
    summary = "Must attack any stranger or known enemy on sight"
    ends, private = Ends.DOWNTIME, True
    by_hand = "Control calls for the attack."


class EnemyWithin(PanicRow):
    key, name, faces = "enemy_within", "Enemy Within", (3,)
    summary = "Works in secret against the squad and the Mission"
    ends, private = Ends.DOWNTIME, True


class Haywire(PanicRow):
    key, name, faces = "haywire", "Haywire", (2,)
    summary = "Loses 1 maximum Conviction for good, and gains a Distortion"
    distorts = True

    def land(self, table: Table, holder: Operator) -> None:
        maximum = max(0, holder.max_conviction - 1)
        table.change(holder, max_conviction=maximum, conviction=min(holder.conviction, maximum))
        table.tell(
            Changed(
                subject=holder.id,
                name=holder.handle,
                field="max_conviction",
                label="maximum Conviction",
                before=holder.max_conviction,
                after=maximum,
                cause=self.name,
            )
        )


class HalfLife(PanicRow):
    key, name, faces = "half_life", "Half-Life", (1,)
    summary = "Unconscious, with a Death Presence and a Distortion; any damage now kills"
    ends, distorts = Ends.DOWNTIME, True
