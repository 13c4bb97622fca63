"""What a Panic row or a Distortion can do. Each is one class, in its table's module."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import ClassVar

from rulebook.dice.edges import Edge
from rulebook.figures import TRAIT_NAMES, Figure, HeldDistortion, Operator
from rulebook.hooks import Meeting
from rulebook.sheet.terms import Score
from rulebook.table import Table
from rulebook.trials import Trial


class Outcome(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3

    @classmethod
    def of(cls, *, natural: int, result: int, score: int) -> "Outcome":
        doubles = natural % 11 == 0
        if result < score:
            return cls.CRITICAL_SUCCESS if doubles else cls.SUCCESS
        return cls.CRITICAL_FAILURE if doubles else cls.FAILURE

    @property
    def passed(self) -> bool:
        return self >= Outcome.SUCCESS

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()


@dataclass(frozen=True)
class Settled:
    """A Stat Check or Save whose outcome can no longer change."""

    roller: Operator
    score: Score
    outcome: Outcome


class Ends(StrEnum):
    USE = "use"
    SCENE = "scene"
    FRENZY = "frenzy"
    MISSION = "mission"
    DOWNTIME = "downtime"


class Trait:
    key: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    house: ClassVar[tuple[str, ...]] = ()
    """The house rulings on it, for the reference."""

    def edges(self, holder: Operator, trial: Trial) -> list[Edge]:
        return []

    def after_check(self, table: Table, holder: Operator, check: Settled) -> None:
        """A Stat Check or Save was settled in the holder's Scene, by them or by an ally."""

    def after_allys_calamity(self, table: Table, holder: Operator) -> None:
        pass

    def after_attack(self, table: Table, holder: Operator, target: Figure, lost: int) -> None:
        """The holder's attack took `lost` HP from `target`, who is as it left them."""

    def on_fight(self, table: Table, holder: Operator) -> None:
        """The holder has joined a fight, or their turn in one has begun."""

    def on_arrival(self, table: Table, holder: Operator, name: str) -> None:
        """Someone has joined or rejoined the holder's group."""

    def on_meeting(self, table: Table, holder: Operator, meeting: Meeting) -> None:
        pass

    def on_new_day(self, table: Table, holder: Operator) -> None:
        pass


class PanicRow(Trait):
    faces: ClassVar[tuple[int, ...]]
    ends: ClassVar[Ends | None] = None
    """It is None for a row that is over as soon as it lands."""
    use: ClassVar[str] = ""
    private: ClassVar[bool] = False
    blocks_conviction: ClassVar[bool] = False
    distorts: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        PANIC_ROWS[cls.key] = cls()
        TRAIT_NAMES[cls.key] = cls.name

    @property
    def lasts(self) -> str:
        match self.ends:
            case Ends.USE:
                return self.use
            case Ends.FRENZY:
                return "until 6 damage is dealt"
            case Ends.DOWNTIME:
                return "until Downtime completes"
            case Ends.SCENE | Ends.MISSION:
                return f"this {self.ends.title()}"
        return ""

    def land(self, table: Table, holder: Operator) -> None:
        pass

    def on_nearest(self, table: Table, holder: Operator, nearest: str | None) -> None:
        """The nearest other Operator has been found, or there is none."""

    def score_bonus(self, trial: Trial) -> int:
        return 0

    def is_used_by(self, trial: Trial) -> bool:
        return False


class Distortion(Trait):
    face: ClassVar[int]
    changes: ClassVar[Mapping[Score, int]] = {}

    def __init_subclass__(cls) -> None:
        DISTORTIONS[cls.key] = cls()
        TRAIT_NAMES[cls.key] = cls.name

    def shifts(self, held: HeldDistortion) -> Mapping[Score, int]:
        return self.changes

    def land(self, table: Table, holder: Operator, held: HeldDistortion) -> None:
        pass

    def as_it_stands(self, holder: Operator) -> str:
        """What it comes to just now, if that can change."""
        return ""

    def describe_choice(self, choice: str) -> str:
        return choice


PANIC_ROWS: dict[str, PanicRow] = {}
DISTORTIONS: dict[str, Distortion] = {}


def effects_of(operator: Operator) -> list[PanicRow]:
    return [PANIC_ROWS[effect.key] for effect in operator.effects]


def traits_of(operator: Operator) -> Iterator[Trait]:
    yield from effects_of(operator)
    yield from (DISTORTIONS[held.key] for held in operator.distortions)
