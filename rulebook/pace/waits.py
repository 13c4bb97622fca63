"""All that the game is waiting for a person to do. It is read off the state, never stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from rulebook.board.encounter import Encounter
from rulebook.checks.check_command import Request
from rulebook.figures import Figure, Operator
from rulebook.pace.defaults import DefaultTheTurn
from rulebook.pace.orders import all_are_in, all_orders, awaited
from rulebook.pace.pauses import Pause
from rulebook.pace.rounds import RunRound
from rulebook.pace.votes import CloseVote, Vote
from rulebook.prompts import Answer
from rulebook.seat import CONTROL, Audience, Seat, control_and
from rulebook.standing_orders import standing_orders_of
from rulebook.state import Prompt, State, Timer
from rulebook.table import Command, Question
from rulebook.tagged import Json


@dataclass(frozen=True, kw_only=True)
class Wait:
    key: str
    """It stays the same for as long as this is the same wait."""
    kind: str
    text: str
    scene: str | None
    operator: str | None = None
    """It is None when the wait is on Control."""
    sealed_for: int | None = None
    since: datetime | None
    room: Audience
    """Who may know that it is being waited for."""
    otherwise: str = ""
    """What happens at the deadline."""

    def is_on(self, state: State, seat: Seat) -> bool:
        if self.sealed_for is not None:
            return seat.person == self.sealed_for
        operator = state.find(Operator, self.operator)
        return operator.is_played_by(seat) if operator and operator.player else seat.is_control


@dataclass(frozen=True)
class Deadline:
    """What ends one or more waits, if the people do not."""

    command: Command
    waits: tuple[Wait, ...]
    scene: str | None
    now: bool = False
    """Nobody is to be waited for."""


def subject_of(command: Json) -> tuple[object, ...]:
    """A value that is equal for a deadline's command and for its timer's."""
    return tuple(
        command.get(name) for name in ("type", "prompt", "encounter", "turn", "round", "vote")
    )


def timer_of(state: State, deadline: Deadline) -> Timer | None:
    subject = subject_of(deadline.command.dump())
    return next((timer for timer in state.all(Timer) if subject_of(timer.command) == subject), None)


def _of_prompt(state: State, prompt: Prompt) -> Wait | Deadline:
    question = Question.load(prompt.question)
    figure = state.find(Figure, question.operator)
    owner = None if question.for_control else question.operator
    sealed = question.sealed_for is not None
    # A prompt that holds nobody up is known only to those who can answer it.
    can_answer = control_and(owner) if owner else CONTROL
    wait = Wait(
        key=f"prompt:{prompt.id}",
        kind=question.tag,
        text=question.public_text(state) if sealed else question.text(state),
        scene=figure.scene if figure else None,
        operator=owner,
        sealed_for=question.sealed_for,
        since=prompt.since,
        room=frozenset(prompt.room) if question.blocking else can_answer,
        otherwise=question.choices(state)[question.default(state)] if question.blocking else "",
    )
    if not question.blocking:
        return wait
    standing = standing_orders_of(state, owner)
    now = standing.away or (standing.auto_roll and isinstance(question, Request))
    return Deadline(Answer(prompt=prompt.id, by_default=True), (wait,), wait.scene, now)


def _otherwise(state: State, encounter: Encounter, figure: Figure) -> str:
    if not isinstance(figure, Operator):
        return "It follows its stance" if state.settings.has.attacks else "It does nothing"
    orders = all_orders(state, encounter).get(figure.id) if encounter.pace == "orders" else None
    if orders and orders.actions:
        return "The orders run as they stand"
    return standing_orders_of(state, figure.id).turn.as_played(state.settings.has).label


def _of_fight(state: State, encounter: Encounter) -> Iterator[Wait | Deadline]:
    scene = encounter.scene
    key = f"{encounter.id}:{encounter.round}:{encounter.turn}"

    def wait(kind: str, text: str, figure: Figure | None = None) -> Wait:
        operator = figure.id if isinstance(figure, Operator) else None
        return Wait(
            key=f"{kind}:{key}:{operator}",
            kind=kind,
            text=text,
            scene=scene,
            operator=operator,
            since=encounter.since,
            room=state.readers(scene),
            otherwise=_otherwise(state, encounter, figure) if figure else "",
        )

    stalled = wait("stalled", "Nobody in the squad is acting, so the fight has paused.")
    if encounter.pace == "orders":
        waits = tuple(
            wait("orders", f"Round {encounter.round} needs {operator.handle}’s orders.", operator)
            for operator in awaited(state, encounter)
        )
        if encounter.held:
            yield from (*waits, wait("held", f"You are holding round {encounter.round}."))
        elif encounter.stalled and not all_orders(state, encounter):
            yield from (*waits, stalled)
        else:
            run = RunRound(encounter=encounter.id, round=encounter.round)
            nobody_to_ask = not (waits or all_orders(state, encounter))
            deadline = Deadline(run, waits, scene, all_are_in(state, encounter) or nobody_to_ask)
            if deadline.now and (timer := timer_of(state, deadline)) and timer.renewed:
                text = f"Round {encounter.round} was undone. Run it again, or wait for new orders."
                deadline = Deadline(run, (wait("undone", text),), scene)
            elif not (waits or deadline.now):
                text = f"No player is left to wait for. Run round {encounter.round} when ready."
                deadline = Deadline(run, (wait("ready", text),), scene)
            yield deadline
    elif active := state.find(Figure, encounter.active):
        turn = wait("turn", f"It is {active.handle}’s turn.", active)
        if encounter.missed >= sum(figure.conscious for figure in encounter.figures(state)):
            yield from (turn, stalled)
        else:
            default = DefaultTheTurn(encounter=encounter.id, turn=encounter.turn)
            yield Deadline(default, (turn,), scene, standing_orders_of(state, active.id).away)
    else:
        yield wait("stalled", "Nobody can act in this round.")


def _of_vote(state: State, vote: Vote) -> Deadline:
    def wait(text: str, voter: Operator | None = None) -> Wait:
        operator = voter.id if voter else None
        return Wait(
            key=f"vote:{vote.id}:{operator}",
            kind="vote",
            text=text,
            scene=vote.scene,
            operator=operator,
            since=vote.since,
            room=state.readers(vote.scene),
            otherwise="The votes that are in decide",
        )

    waits = tuple(wait(f"There is a vote: {vote.question}", one) for one in vote.awaited(state))
    undecided = wait(f"No option has a majority, and nobody is left to vote: {vote.question}")
    return Deadline(CloseVote(vote=vote.id), waits or (undecided,), vote.scene)


def _everything(state: State) -> Iterator[Wait | Deadline]:
    for encounter in state.all(Encounter):
        yield from _of_fight(state, encounter)
    for prompt in state.all(Prompt):
        yield _of_prompt(state, prompt)
    for vote in state.all(Vote):
        yield _of_vote(state, vote)
    for pause in state.all(Pause):
        if pause.safety or pause.scene in state.entities:
            yield Wait(
                key=f"pause:{pause.id}",
                kind="paused",
                text=f"Someone has paused the {'story' if pause.safety else 'Scene'}.",
                scene=pause.scene,
                since=pause.since,
                room=state.readers(pause.scene),
            )


def deadlines(state: State) -> list[Deadline]:
    return [pending for pending in _everything(state) if isinstance(pending, Deadline)]


def waits(state: State) -> list[tuple[Wait, Timer | None]]:
    """Each wait comes with the timer of its deadline, if its clock is running."""
    found: list[tuple[Wait, Timer | None]] = []
    for pending in _everything(state):
        if isinstance(pending, Wait):
            found.append((pending, None))
        elif not pending.now:
            timer = timer_of(state, pending)
            found += [(wait, timer if timer and timer.runs else None) for wait in pending.waits]
    return found
