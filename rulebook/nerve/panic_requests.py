"""Control hands a Panic Check to the player, who then rolls it."""

from typing import ClassVar

from rulebook.events import Fact, Line
from rulebook.figures import Operator
from rulebook.limits import Id
from rulebook.nerve.panic import OfferPanicCheck, check_from
from rulebook.parts import Needs
from rulebook.prompts import audience_of, close
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import Audience, control_and, includes, overlap
from rulebook.state import Prompt, State
from rulebook.table import Command, Question, Table


class PanicRequested(Fact, tag="panic_requested"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} is asked for a Panic Check.")


class RequestedPanicCheck(Question, tag="requested_panic"):
    """Its text leaves the cause out, since the player may not know it."""

    heading: ClassVar[str] = "Panic Check"
    blocking: ClassVar[bool] = True

    cause: str
    cause_known_to: Audience | None
    scene: str | None

    def text(self, state: State) -> str:
        return f"{state.get(Operator, self.operator).handle}: Panic Check"

    def public_text(self, state: State) -> str:
        return ""

    @property
    def topic(self) -> str:
        return "Panic Checks"

    def choices(self, state: State) -> dict[str, str]:
        return {"roll": "Roll it"}

    def answer(self, table: Table, choice: str) -> None:
        operator = table.operator(self.operator)
        check_from(operator.id, self.cause, self.cause_known_to).run(table)

    def is_moot(self, state: State) -> bool:
        operator = state.get(Operator, self.operator)
        return not operator.conscious or operator.scene != self.scene


class RequestPanicCheck(Command, tag="request_panic_check"):
    """Answers a `panic_trigger` prompt by asking the player to roll the Panic Check."""

    needs: ClassVar[Needs] = ("nerve",)
    in_stories: ClassVar[bool] = False

    prompt: Id

    def apply(self, table: Table) -> None:
        prompt = table.state.get(Prompt, self.prompt)
        offer = Question.load(prompt.question)
        if not isinstance(offer, OfferPanicCheck):
            raise Refusal("That prompt is not for a Panic Check.", field="prompt")
        operator = table.operator(offer.operator)
        told_of_the_cause = audience_of(prompt, table.state)
        known_to = offer.cause_known_to
        table.head("is asked for a Panic Check", operator)
        table.room = told_of_the_cause
        if not includes(told_of_the_cause, control_and(operator.id)):
            table.room |= control_and(operator.id)
            known_to = overlap(known_to or told_of_the_cause, told_of_the_cause)
        close(table, prompt)
        table.tell(PanicRequested(who=operator.ref))
        table.ask(
            RequestedPanicCheck(
                operator=operator.id, cause=offer.cause, cause_known_to=known_to, scene=offer.scene
            )
        )
