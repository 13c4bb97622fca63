"""Social dice: a sealed roll, a claim, and Control's choice to accept it or call it.

Nothing here may put the sealed faces in an event or a prompt's text for anyone but the roller,
until the claim is called.
"""

from dataclasses import dataclass
from typing import ClassVar

from rulebook.checks.degrees import CheckKind, Degree
from rulebook.dice.edges import DieRole, Pool
from rulebook.dice.rolls import Roll
from rulebook.events import Event, Fact, Line, Tone
from rulebook.figures import Operator
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import only
from rulebook.state import State
from rulebook.table import Question, Step, Table
from rulebook.tagged import Json

WILDEST_CLAIM = 9_999


class Concluding(Step):
    """What the check does once its degree is known."""

    degree: Degree | None = None
    margin: int = 0


@dataclass(frozen=True, kw_only=True)
class Bluff:
    seal: str
    roll: Roll
    natural_one: bool
    lowest: int
    highest: int
    title: str
    target: int | None
    hidden: bool
    concluding: Json
    mark: str = ""

    @property
    def counts(self) -> bool:
        """A practice bluff does not count, so it cannot end in a Calamity."""
        return bool(self.concluding["counts"])


class Sealed(Event, tag="sealed"):
    subject: str
    seal: str
    roll: Roll
    mark: str = ""

    def line(self) -> Line:
        verdict = f"Sealed: {self.roll.total}"
        return Line(verdict=verdict, rolls=(self.roll,), tone=Tone.VOID, mark=self.mark)


class RolledSealed(Fact, tag="rolled_sealed"):
    who: Ref
    sources: tuple[str, ...]
    by_hand: bool
    mark: str

    def line(self) -> Line:
        die = "A sealed d20, entered by hand" if self.by_hand else "A sealed d20"
        sources = "; ".join(self.sources) or "nothing added"
        return Line(text=f"{die}, with {sources}.", mark=self.mark)


class Called(Event, tag="called"):
    subject: str
    unseals: str
    roll: Roll
    claim: int
    degree: Degree | None
    mark: str = ""

    def line(self) -> Line:
        truth = "honest" if self.claim == self.roll.total else "a lie"
        return Line(
            verdict=self.degree.label if self.degree is not None else "One degree better",
            text=f"claimed {self.claim}, rolled {self.roll.total}: {truth}",
            tone=self.degree.tone if self.degree is not None else Tone.GOOD,
            rolls=(self.roll,),
            mark=self.mark,
            repeat=True,
        )


def claimable(pool: Pool) -> tuple[int, int]:
    """The lowest and highest total that this check could have made."""
    fixed = sum(modifier.amount for modifier in pool.modifiers)
    ends = [sorted((extra.sign, extra.sign * extra.sides)) for extra in pool.extras]
    wild = any(extra.role is DieRole.WILD for extra in pool.extras)
    highest = pool.sides + fixed + sum(high for _, high in ends)
    return 1 + fixed + sum(low for low, _ in ends), WILDEST_CLAIM if wild else highest


def seal(table: Table, operator: Operator, bluff: Bluff) -> None:
    # It is sealed for the person, not the Operator, whom Control could give to someone else.
    assert table.seat.person is not None
    sealed = Sealed(subject=operator.id, seal=bluff.seal, roll=bluff.roll, mark=bluff.mark)
    table.tell(sealed, only(table.seat.person))
    sources = (*map(str, bluff.roll.modifiers), *bluff.roll.notes)
    table.tell(
        RolledSealed(who=operator.ref, sources=sources, by_hand=bluff.roll.by_hand, mark=bluff.mark)
    )
    table.ask(Claim(operator=operator.id, person=table.seat.person, bluff=bluff))


class Claimed(Fact, tag="claimed"):
    who: Ref
    claim: int
    mark: str

    def line(self) -> Line:
        return Line(verdict=f"{self.who} claims {self.claim}", mark=self.mark)


class Claim(Question, tag="social_claim"):
    heading: ClassVar[str] = "Bluff"
    blocking: ClassVar[bool] = True
    lapses: ClassVar[bool] = True
    holds_sealed_dice: ClassVar[bool] = True
    takes_text: ClassVar[int] = 8

    person: int
    bluff: Bluff

    @property
    def sealed_for(self) -> int:
        return self.person

    def text(self, state: State) -> str:
        bluff = self.bluff
        against = f" against DC {bluff.target}" if bluff.target and not bluff.hidden else ""
        return (
            f"{bluff.title}{against}. You rolled {bluff.roll.total}, sealed. "
            f"Claim any total {_span(bluff)}."
        )

    def public_text(self, state: State) -> str:
        return "What total do they claim?"

    def about(self) -> dict[str, str]:
        return {"hint": "Another total"}

    def choices(self, state: State) -> dict[str, str]:
        return {str(self.bluff.roll.total): "Claim the truth"}

    def answer(self, table: Table, choice: str) -> None:
        try:
            claim = int(choice.replace("−", "-"))
        except ValueError:
            claim = None
        if claim is None or not self.bluff.lowest <= claim <= self.bluff.highest:
            raise Refusal(
                f"Claim a total that this roll could make: {_span(self.bluff)}.", field="choice"
            )
        operator = table.operator(self.operator)
        table.tell(Claimed(who=operator.ref, claim=claim, mark=self.bluff.mark))
        table.ask(AcceptOrCall(operator=operator.id, bluff=self.bluff, claim=claim))


def _span(bluff: Bluff) -> str:
    top = "up" if bluff.highest == WILDEST_CLAIM else f"to {bluff.highest}"
    return f"from {bluff.lowest} {top}"


class ClaimAccepted(Fact, tag="claim_accepted"):
    who: Ref
    claim: int
    degree: Degree | None
    mark: str

    def line(self) -> Line:
        return Line(
            verdict=self.degree.label if self.degree else "",
            text=f"Control accepts {self.claim}. The roll stays sealed.",
            tone=self.degree.tone if self.degree else Tone.PLAIN,
            mark=self.mark,
        )


class AcceptOrCall(Question, tag="social_call"):
    heading: ClassVar[str] = "Bluff"
    blocking: ClassVar[bool] = True
    for_control: ClassVar[bool] = True
    lapses: ClassVar[bool] = True
    holds_sealed_dice: ClassVar[bool] = True

    bluff: Bluff
    claim: int

    def text(self, state: State) -> str:
        bluff = self.bluff
        against = f" against DC {bluff.target}" if bluff.target else ""
        lie = "is a Calamity" if bluff.counts else "fails. It is practice, so nothing comes of it"
        return (
            f"{state.get(Operator, self.operator).handle} claims {self.claim} on a {bluff.title}"
            f"{against}; it runs {_span(bluff)}. If called, the truth is a degree better and a lie "
            f"{lie}."
        )

    def public_text(self, state: State) -> str:
        return "Accept the claim, or call it?"

    def choices(self, state: State) -> dict[str, str]:
        return {"accept": "Accept it", "call": "Call it"}

    def answer(self, table: Table, choice: str) -> None:
        bluff = self.bluff
        operator = table.operator(self.operator)
        margin = self.claim - (bluff.target or 0)
        degree = None if bluff.target is None else Degree.by(margin, CheckKind.SOCIAL)
        if choice == "accept":
            table.final = "An accepted claim is sealed for good, so accepting it cannot be undone."
            table.tell(
                ClaimAccepted(who=operator.ref, claim=self.claim, degree=degree, mark=bluff.mark)
            )
        else:
            degree = self._when_called(degree)
            table.tell(
                Called(
                    subject=operator.id,
                    unseals=bluff.seal,
                    roll=bluff.roll,
                    claim=self.claim,
                    degree=degree,
                    mark=bluff.mark,
                )
            )
        Step.load(bluff.concluding | {"degree": degree, "margin": margin}).run(table)

    def _when_called(self, claimed: Degree | None) -> Degree | None:
        if self.claim != self.bluff.roll.total:
            return Degree.CALAMITY if self.bluff.counts else Degree.FAILURE
        if self.bluff.natural_one:
            return Degree.FAILURE
        return None if claimed is None else Degree(min(claimed + 1, Degree.EXCEPTIONAL_SUCCESS))
