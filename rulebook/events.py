"""What the log is made of. An event is stored as data and worded when it is read."""

from abc import abstractmethod
from dataclasses import dataclass
from enum import StrEnum

from rulebook.dice.rolls import Attempt, Die, Roll
from rulebook.figures import Figure
from rulebook.seat import NOBODY, Audience
from rulebook.tagged import Tagged


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    WARN = "warn"
    HARM = "harm"
    VOID = "void"


@dataclass(frozen=True, kw_only=True)
class Line:
    """An event as a person reads it, in any medium."""

    verdict: str = ""
    text: str = ""
    note: str = ""
    tone: Tone = Tone.PLAIN
    rolls: tuple[Roll, ...] = ()
    mark: str = ""
    """How the roll came about, where that matters: `unasked` or `practice`."""
    repeat: bool = False
    """Its dice are in the log already, so it takes no roll number."""
    heading: bool = False
    """It opens a part of a long card."""

    @property
    def marks(self) -> list[str]:
        by_hand = any(roll.by_hand for roll in self.rolls)
        return [mark for mark in (self.mark, "entered by hand" * by_hand) if mark]

    @property
    def lone_die(self) -> Die | None:
        """The die of a roll that is one die and nothing else."""
        match self.rolls:
            case [
                Roll(attempts=[Attempt(dice=[die], layout=[] | ["", ""])], modifiers=[], notes=[])
            ]:
                return die
        return None

    def __str__(self) -> str:
        return " · ".join(
            part for part in (self.verdict, self.text, self.note, *self.marks) if part
        )


class Event(Tagged):
    @abstractmethod
    def line(self) -> Line: ...


@dataclass(frozen=True)
class Told:
    """An event and its readers. `unless` keeps a cover story from those who know the truth."""

    event: Event
    to: Audience
    unless: Audience = NOBODY


class Announced(Event, tag="announced"):
    """Something with no dice and no numbers. `what` names it for programs."""

    what: str
    subject: str | None = None
    verdict: str = ""
    text: str = ""
    tone: Tone = Tone.PLAIN
    mark: str = ""

    def line(self) -> Line:
        heading = self.what in ("turn_played", "round_ended", "encounter_ended")
        return Line(
            verdict=self.verdict, text=self.text, tone=self.tone, mark=self.mark, heading=heading
        )


class Changed(Event, tag="changed"):
    subject: str
    name: str
    field: str
    label: str
    before: int | str
    after: int | str
    cause: str = ""

    @classmethod
    def of(
        cls,
        figure: Figure,
        field: str,
        label: str,
        before: int | str,
        after: int | str,
        cause: str = "",
    ) -> "Changed":
        return cls(
            subject=figure.id,
            name=figure.handle,
            field=field,
            label=label,
            before=before,
            after=after,
            cause=cause,
        )

    def line(self) -> Line:
        change = f"stays {self.after}"
        if self.before != self.after:
            change = f"{self.before} → {self.after}"
        return Line(text=f"{self.name}: {self.label} {change}", note=self.cause)


class TableRolled(Event, tag="table_rolled"):
    """A die read against a table."""

    what: str
    subject: str
    roll: Roll
    verdict: str
    text: str = ""
    tone: Tone = Tone.PLAIN

    def line(self) -> Line:
        return Line(verdict=self.verdict, text=self.text, tone=self.tone, rolls=(self.roll,))
