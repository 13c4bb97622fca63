"""What the log is made of. An event is stored as data and worded when it is read."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import StrEnum
from typing import Annotated, ClassVar, Self

from pydantic import BaseModel, PlainSerializer, model_validator

from rulebook.dice.rolls import Attempt, Die, Roll
from rulebook.figures import Figure
from rulebook.refs import Ref
from rulebook.seat import NOBODY, Audience
from rulebook.secrecy import Readers
from rulebook.state import State
from rulebook.tagged import Json, Tagged, added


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
        marks = [self.mark] if self.mark else []
        if any(roll.by_hand for roll in self.rolls):
            marks.append("entered by hand")
        return marks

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


def _values_in(value: object) -> Iterator[object]:
    """Every plain value under this one. A roll and a `Ref` each count as one."""
    if isinstance(value, list | tuple):
        for item in value:
            yield from _values_in(item)
    elif isinstance(value, Roll | Ref):
        yield value
    elif isinstance(value, Mapping):
        yield from _values_in([*value.keys(), *value.values()])
    elif isinstance(value, BaseModel):
        yield from _values_in([getattr(value, name) for name in type(value).model_fields])
    elif is_dataclass(value):
        yield from _values_in([getattr(value, part.name) for part in fields(value)])
    else:
        yield value


class Tellable(BaseModel):
    """What `Table.tell` takes: an event, or a fact."""

    numbers_are_public: ClassVar[bool] = False
    """Its numbers and dice say nothing of an NPC's own, so whoever sees the NPC can read them."""

    @abstractmethod
    def line(self) -> Line: ...

    @abstractmethod
    def as_event(self) -> "Event": ...

    def figures_named(self, state: State) -> list[Figure]:
        """Everyone whose id is among its fields, however deep. Its subject comes first."""
        values = (value.id if isinstance(value, Ref) else value for value in _values_in(self))
        ids = dict.fromkeys(value for value in values if isinstance(value, str))
        return [figure for key in ids if (figure := state.find(Figure, key))]

    def redacted(self, readers: Readers) -> "Tellable | None":
        """The form of it that readers other than Control get, if they get any.

        Unless a class says otherwise, they get nothing that has a number in it and names an NPC
        whose numbers they do not know.
        """
        named = self.figures_named(readers.state)
        if self.numbers_are_public or all(readers.know_numbers_of(figure.id) for figure in named):
            return self
        has_numbers = any(type(value) in (int, Roll) for value in _values_in(self))
        return None if has_numbers else self


class Event(Tagged, Tellable):
    def as_event(self) -> "Event":
        return self

    def stored(self) -> Json:
        """What the log keeps of it. `load` reads this as well as `dump`."""
        return self.dump()


class Fact(Tagged, Tellable):
    """Who did what, and how much. Programs get it as the `facts` of an `announced` event."""

    what: ClassVar[str] = ""
    """That event's `what`, where it is not this tag."""

    @property
    def subject(self) -> str | None:
        """The id of whoever or whatever it names first."""
        return next((value.id for value in _values_in(self) if isinstance(value, Ref)), None)

    def as_event(self) -> Event:
        return Announced.of(self)


class RolledFact(Fact):
    """A fact with a die of its own. Programs get it in a `table_rolled` event."""

    who: Ref
    roll: Roll

    def as_event(self) -> Event:
        return TableRolled.of(self)


class Envelope(Event):
    """An event whose other fields are worded from its `facts`, each time that it is loaded.

    One that was stored without facts has only its words, and reads as it always did.
    """

    facts: Annotated[Fact | None, PlainSerializer(lambda fact: fact and fact.dump())] = added(None)

    @classmethod
    @abstractmethod
    def words_for(cls, fact: Fact) -> Json: ...

    @classmethod
    def of(cls, fact: Fact) -> Self:
        return cls.model_validate({"facts": fact})

    @model_validator(mode="before")
    @classmethod
    def _worded(cls, fields: Json) -> Json:
        fact = fields.get("facts")
        if fact is None:
            return fields
        if not isinstance(fact, Fact):
            fact = Fact.load(fact)
        return cls.words_for(fact) | {"facts": fact}

    def stored(self) -> Json:
        if self.facts is None:
            return self.dump()
        return {
            "type": self.tag,
            **self.model_dump(mode="json", include={"what", "subject", "facts"}),
        }


@dataclass(frozen=True)
class Told:
    """An event and its readers. `unless` keeps a cover story from those who know the truth."""

    event: Event
    to: Audience
    unless: Audience = NOBODY


class Announced(Envelope, tag="announced"):
    """Something with no dice. `what` names it for programs."""

    what: str
    subject: str | None = None
    verdict: str = ""
    text: str = ""
    tone: Tone = Tone.PLAIN
    mark: str = ""

    @classmethod
    def words_for(cls, fact: Fact) -> Json:
        line = fact.line()
        return {
            "what": fact.what or fact.tag,
            "subject": fact.subject,
            "verdict": line.verdict,
            "text": line.text,
            "tone": line.tone,
            "mark": line.mark,
        }

    def figures_named(self, state: State) -> list[Figure]:
        """Free text has no ids in it, so whoever's name it holds counts as named."""
        words = f"{self.verdict} {self.text}"
        in_words = [figure for figure in state.all(Figure) if figure.handle in words]
        return [*super().figures_named(state), *in_words]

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

    def redacted(self, readers: Readers) -> Tellable | None:
        is_on_the_board = self.field in ("stacks", "initiative", "ap")
        return self if is_on_the_board or readers.know_numbers_of(self.subject) else None

    def line(self) -> Line:
        change = f"stays {self.after}"
        if self.before != self.after:
            change = f"{self.before} → {self.after}"
        return Line(text=f"{self.name}: {self.label} {change}", note=self.cause)


class TableRolled(Envelope, tag="table_rolled"):
    """A die read against a table."""

    what: str
    subject: str
    roll: Roll
    verdict: str
    text: str = ""
    tone: Tone = Tone.PLAIN

    @classmethod
    def words_for(cls, fact: Fact) -> Json:
        line = fact.line()
        return {
            "what": fact.what or fact.tag,
            "subject": fact.subject,
            "roll": line.rolls[0],
            "verdict": line.verdict,
            "text": line.text,
            "tone": line.tone,
        }

    def line(self) -> Line:
        return Line(verdict=self.verdict, text=self.text, tone=self.tone, rolls=(self.roll,))


def picture_in(stored: Json) -> str:
    """The name of the upload that a stored event shows, if it shows one."""
    return str((stored.get("facts") or stored).get("picture", ""))
