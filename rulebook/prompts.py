"""Running a chain of consequences, stopping it at a blocking prompt, and taking it up again."""

from collections import deque
from typing import ClassVar

from rulebook.events import Fact, Line, Tone
from rulebook.figures import Figure
from rulebook.limits import Id, Reply
from rulebook.refs import Ref
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import CLOCK, CONTROL, EVERYONE, Audience, Seat, overlap
from rulebook.secrecy import witnesses
from rulebook.state import Prompt, State
from rulebook.table import Command, Question, Step, Table

LONGEST_CHAIN = 50


def run_chain(table: Table, *, by_default: bool = False) -> None:
    """Run the queue in order. With `by_default`, a blocking prompt takes its default at once."""
    steps = 0
    while True:
        while table.asked:
            question, room = table.asked.pop(0)
            with table.within(room):
                if question.blocking and (by_default or table.takes_defaults):
                    question.answer(table, question.default(table.state))
                else:
                    _open(table, question)
        if not table.queue:
            return
        if steps == LONGEST_CHAIN:
            table.ask(LongChain())
        else:
            steps += 1
            step, room = table.queue.popleft()
            with table.within(room):
                step.run(table)


def take_defaults(table: Table, scene_id: str | None) -> None:
    """Finish every chain that is held up in a Scene, so that none outlives it."""
    for prompt in table.state.all(Prompt):
        question = Question.load(prompt.question)
        figure = table.state.find(Figure, question.operator)
        if not question.blocking or (figure and figure.scene != scene_id):
            continue
        if question.lapses:
            close(table, prompt)
        else:
            with table.within(frozenset(prompt.room)):
                _resume(table, prompt, question.default(table.state))
            run_chain(table, by_default=True)


def close(table: Table, prompt: Prompt) -> None:
    table.remove(prompt)


def drop_moot_prompts(table: Table) -> None:
    for prompt in table.state.all(Prompt):
        if Question.load(prompt.question).is_moot(table.state):
            close(table, prompt)


def may_answer(question: Question, state: State, seat: Seat) -> bool:
    if question.sealed_for is not None:
        return seat in (CLOCK, Seat(seat.role, question.sealed_for))
    figure = state.find(Figure, question.operator)
    return seat.is_control or bool(
        not question.for_control and figure and figure.is_played_by(seat)
    )


def audience_of(prompt: Prompt, state: State) -> Audience:
    """Who is told of the answer, and of what follows from it."""
    question = Question.load(prompt.question)
    cause = frozenset(prompt.room)
    if question.blocking:
        return cause
    usual = _usual_audience(question, state)
    if not (cause and question.keeps_audience):
        return usual
    if question.operator and not question.for_control:
        cause |= {question.operator}  # A player reads their own answer, though not its cause.
    return overlap(cause, usual)


def secrecy_of(prompt: Prompt, state: State) -> str:
    """`secret` or `private`, if the answer is kept from some who can read its Scene."""
    audience = audience_of(prompt, state)
    if audience == _usual_audience(Question.load(prompt.question), state):
        return ""
    return "secret" if audience == CONTROL else "private"


def _usual_audience(question: Question, state: State) -> Audience:
    figure = state.find(Figure, question.operator)
    return witnesses(state, figure) if figure else EVERYONE


class Waiting(Fact, tag="waiting"):
    on: Ref | None
    """None is Control."""
    question: str
    text: str

    def line(self) -> Line:
        return Line(verdict=f"Waiting on {self.on or 'Control'}", text=self.text)


def _open(table: Table, question: Question) -> None:
    number = table.state.next_number(Prompt)
    prompt = table.put(
        Prompt(
            id=table.new_id(),
            number=number,
            question=question.dump(),
            room=tuple(sorted(table.room)),
            since=table.now,
        )
    )
    if not question.blocking:
        return
    table.change(
        prompt,
        queue=tuple({"step": step.dump(), "room": sorted(room)} for step, room in table.queue),
    )
    table.queue.clear()
    owner = None if question.for_control else table.figure(question.operator).ref
    if text := question.public_text(table.state):
        table.tell(Waiting(on=owner, question=question.tag, text=text))


def _resume(table: Table, prompt: Prompt, choice: str) -> None:
    close(table, prompt)
    table.queue = deque(
        (Step.load(waiting["step"]), frozenset(waiting["room"])) for waiting in prompt.queue
    )
    Question.load(prompt.question).answer(table, choice)


class Defaulted(Fact, tag="default"):
    choice: str
    label: str
    for_control: bool

    def line(self) -> Line:
        verdict = "By default" if self.for_control else "Standing order"
        return Line(verdict=verdict, text=f"{self.label}.")


class Answer(Command, tag="answer"):
    """Answers a prompt with one of its choices.

    A blocking prompt can take its default instead, with `by_default`. A deadline sends that.
    """

    takes_the_post: ClassVar[bool] = True
    timer_label: ClassVar[str] = "A prompt takes its default"
    ends_a_wait: ClassVar[bool] = True

    prompt: Id
    choice: Reply | int | None = None
    by_default: bool = False

    def _open_prompt(self, state: State) -> Prompt:
        prompt = state.find(Prompt, self.prompt)
        if prompt is None:
            raise Refusal("That prompt is no longer open: it was answered, or its moment passed.")
        return prompt

    def authorize(self, state: State, seat: Seat) -> None:
        if not seat.plays:
            raise NotYours("Spectators cannot answer prompts.")
        if not may_answer(Question.load(self._open_prompt(state).question), state, seat):
            raise NotYours("That prompt is for someone else.")

    def apply(self, table: Table) -> None:
        prompt = self._open_prompt(table.state)
        question = Question.load(prompt.question)
        figure = table.state.find(Figure, question.operator)
        table.head(question.heading, figure)
        table.room = audience_of(prompt, table.state)
        table.aside = secrecy_of(prompt, table.state)
        choices = question.choices(table.state)
        if self.by_default and question.blocking:
            choice = question.default(table.state)
            if question.sealed_for is None:
                table.tell(
                    Defaulted(
                        choice=choice, label=choices[choice], for_control=question.for_control
                    )
                )
        elif self.choice is None:
            raise Refusal("Give a choice.", field="choice")
        else:
            choice = str(self.choice)
        if choice not in choices and not question.takes_text:
            raise Refusal(f"Choose one of: {', '.join(choices)}.", field="choice")
        if choice not in choices and len(choice) > question.takes_text:
            raise Refusal(
                f"That can have {question.takes_text} characters at most.", field="choice"
            )
        _resume(table, prompt, choice)


class ChainStopped(Fact, tag="chain_stopped"):
    def line(self) -> Line:
        return Line(text="The chain stops here.", tone=Tone.WARN)


class LongChain(Question, tag="long_chain"):
    blocking: ClassVar[bool] = True
    for_control: ClassVar[bool] = True

    def text(self, state: State) -> str:
        return f"A chain of consequences has reached {LONGEST_CHAIN} steps."

    def choices(self, state: State) -> dict[str, str]:
        return {"stop": "Stop it here", "continue": "Let it run on"}

    def answer(self, table: Table, choice: str) -> None:
        if choice == "stop":
            table.queue.clear()
            table.tell(ChainStopped())
