"""Checks against a number: their kinds, their degrees, and Calamity."""

from enum import IntEnum, StrEnum
from typing import ClassVar

from pydantic import BaseModel

from rulebook import hooks
from rulebook.dice.rolls import Attempt, Merit, Roll, by_total
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Figure
from rulebook.limits import Condition, Difficulty, Id
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.settings import Settings
from rulebook.state import State
from rulebook.table import Question, Table

STRONG_MARGIN = 5
EXCEPTIONAL_MARGIN = 10


class CheckKind(StrEnum):
    CORE = "core"
    D20 = "d20"
    SOCIAL = "social"
    D100 = "d100"
    """Only the rules call for this one, for a lock, first aid or Stealth."""

    @property
    def has_degrees(self) -> bool:
        return self in (CheckKind.D20, CheckKind.SOCIAL)

    @property
    def target(self) -> str:
        return "DC" if self.has_degrees else "TN" if self is CheckKind.CORE else "score"


class Contest(BaseModel):
    """What a Skill is rolled against, and what winning does."""

    kind: CheckKind = CheckKind.CORE
    difficulty: Difficulty | None = None
    hidden: bool = False
    inflicts: Condition | None = None
    target: Id | None = None
    """Who gets the stacks of `inflicts`; left out, the roller."""

    def kind_in(self, settings: Settings) -> CheckKind:
        """Where Skills roll a d20, so does a check that names no other kind."""
        if self.kind is CheckKind.CORE:
            return CheckKind.D20 if settings.skill_roll == "d20" else self.kind
        if not (self.kind.has_degrees and settings.has.d20_checks):
            raise Refusal(f"This campaign’s game has no {self.kind} check.", field="kind")
        return self.kind


class Degree(IntEnum):
    CALAMITY = 0
    FAILURE = 1
    SUCCESS = 2
    STRONG_SUCCESS = 3
    EXCEPTIONAL_SUCCESS = 4

    @classmethod
    def by(cls, margin: int, kind: CheckKind) -> "Degree":
        if margin < 0:
            return cls.FAILURE
        if not kind.has_degrees or margin < STRONG_MARGIN:
            return cls.SUCCESS
        return cls.STRONG_SUCCESS if margin < EXCEPTIONAL_MARGIN else cls.EXCEPTIONAL_SUCCESS

    @property
    def passed(self) -> bool:
        return self >= Degree.SUCCESS

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def tone(self) -> Tone:
        return Tone.GOOD if self.passed else Tone.WARN if self else Tone.HARM


def _natural_one(attempt: Attempt) -> bool:
    return attempt.naturals == [1]


def d20_merit(settings: Settings) -> Merit:
    """Where the kept die decides a Calamity, a natural 1 is the worst attempt at any total."""
    if settings.calamity_on == "kept":
        return lambda attempt: (not _natural_one(attempt), attempt.net)
    return by_total


def is_calamity(roll: Roll, settings: Settings) -> bool:
    return all(
        map(_natural_one, [roll.attempt] if settings.calamity_on == "kept" else roll.attempts)
    )


def befall(table: Table, figure: Figure) -> None:
    """A Calamity: Control is asked for the twist, and allies' Distortions react."""
    table.ask(NarrateCalamity(operator=figure.id, scene=figure.scene))
    hooks.calamity(table, figure)


class CalamityTold(Fact, tag="calamity_told"):
    twist: str
    """It is empty if Control told it some other way."""

    def line(self) -> Line:
        if not self.twist:
            return Line(text="The Calamity is dealt with.")
        return Line(verdict="Calamity", text=self.twist, tone=Tone.HARM)


class NarrateCalamity(Question, tag="calamity"):
    heading: ClassVar[str] = "Calamity"
    for_control: ClassVar[bool] = True
    takes_text: ClassVar[int] = 2_000

    scene: str | None

    def text(self, state: State) -> str:
        return (
            f"Calamity for {state.get(Figure, self.operator).handle}: narrate the worst turn of "
            "events. It is a twist, not a way to wipe out the squad."
        )

    def about(self) -> dict[str, str]:
        return {"hint": "What goes wrong"}

    def choices(self, state: State) -> dict[str, str]:
        return {"done": "Already told"}

    def answer(self, table: Table, choice: str) -> None:
        if choice == "done":
            table.tell(CalamityTold(twist=""), to=CONTROL)
        else:
            table.tell(CalamityTold(twist=choice))

    def is_moot(self, state: State) -> bool:
        figure = state.find(Figure, self.operator)
        return figure is None or figure.scene != self.scene
