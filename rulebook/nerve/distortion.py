"""Gaining a Distortion, and annulling one. The ten are in `distortion_table`."""

from dataclasses import replace
from typing import ClassVar

from rulebook.dice.rolls import Roll, plain
from rulebook.events import Event, Fact, Line, Tone
from rulebook.figures import HeldDistortion, Operator
from rulebook.limits import Id, OptionalRemark, Remark
from rulebook.nerve.scores import in_play
from rulebook.nerve.traits import DISTORTIONS
from rulebook.parts import Needs
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import EVERYONE
from rulebook.sheet.terms import Score
from rulebook.state import Scene
from rulebook.table import Command, Step, Table

DISTORTION_DIE = 10


class Distorted(Event, tag="distorted"):
    subject: str
    name: str
    key: str
    cause: str
    roll: Roll
    shifts: tuple[tuple[Score, int, int], ...]

    def line(self) -> Line:
        distortion = DISTORTIONS[self.key]
        shifts = [f"{score.label} {before} → {after}" for score, before, after in self.shifts]
        return Line(
            verdict=f"◆ {distortion.name}",
            text=f"permanent for {self.name}, from {self.cause}",
            note=" · ".join([distortion.summary, *shifts]),
            tone=Tone.VOID,
            rolls=(self.roll,),
        )


class Distort(Step, tag="distort"):
    operator: str
    cause: str

    def run(self, table: Table) -> None:
        before = table.operator(self.operator)
        if before.dead:
            return
        open_faces = {
            distortion.face: distortion
            for distortion in DISTORTIONS.values()
            if not before.has(distortion.key)
        }
        attempts = [plain(1, DISTORTION_DIE, table.dice).attempt]
        while attempts[-1].total not in open_faces:
            attempts.append(plain(1, DISTORTION_DIE, table.dice).attempt)
        distortion = open_faces[attempts[-1].total]
        mission = table.state.mission
        scene = table.state.find(Scene, before.scene)
        held = HeldDistortion(
            id=table.new_id(),
            key=distortion.key,
            cause=self.cause,
            faces=tuple(attempt.total for attempt in attempts),
            mission=mission.name if mission else "",
            scene=scene.public_title if scene else "",
            private=table.room != EVERYONE,
        )
        after = table.change(before, record=(*before.record, held))
        notes = ("already held, so rolled again",) if len(attempts) > 1 else ()
        table.tell(
            Distorted(
                subject=after.id,
                name=after.handle,
                key=distortion.key,
                cause=self.cause,
                roll=Roll("", tuple(attempts), kept=len(attempts) - 1, notes=notes),
                shifts=tuple(
                    (score, in_play(before, score).value, in_play(after, score).value)
                    for score in distortion.shifts(held)
                ),
            )
        )
        distortion.land(table, after, held)


def amend_record(table: Table, operator: Operator, amended: HeldDistortion) -> None:
    record = table.operator(operator.id).record
    table.change(
        operator, record=tuple(amended if held.id == amended.id else held for held in record)
    )


class Inflict(Command, tag="distort"):
    """Inflicts a Distortion: a d10, rolled again on one that is already held."""

    needs: ClassVar[Needs] = ("nerve",)

    operator: Id
    cause: OptionalRemark = ""

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        if operator.dead:
            raise Refusal(f"{operator.handle} is dead, and past Distortion.")
        table.head("gains a Distortion", operator)
        table.then(Distort(operator=operator.id, cause=self.cause or "Control’s decision"))


class Annulled(Fact, tag="distortion_annulled"):
    who: Ref
    distortion: str
    reason: str

    def line(self) -> Line:
        verdict = f"{DISTORTIONS[self.distortion].name} is annulled"
        return Line(verdict=verdict, text=self.reason, tone=Tone.WARN)


class Annul(Command, tag="annul_distortion"):
    """Lifts a Distortion that was a mistake. Its record stays, struck through.

    `distortion` is its key.
    """

    needs: ClassVar[Needs] = ("nerve",)

    operator: Id
    distortion: Id
    reason: Remark

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        held = next((held for held in operator.distortions if held.key == self.distortion), None)
        if held is None:
            raise Refusal(f"{operator.handle} has no such Distortion.", field="distortion")
        if held.key == "annihilation":
            raise Refusal("Nothing revives the annihilated. If it was a slip, undo the command.")
        table.head("", operator)
        amend_record(table, operator, replace(held, annulled=self.reason))
        if held.key == "prophecy":
            table.change(operator, prophecy_dice=0)
        table.tell(Annulled(who=operator.ref, distortion=held.key, reason=self.reason))
