"""Votes: a Scene's players settle a question without waiting for each other to post."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.events import Fact, Line, Tone
from rulebook.figures import Operator
from rulebook.limits import Id, Name, Remark
from rulebook.prompts import run_chain
from rulebook.refs import Ref
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import Seat
from rulebook.standing_orders import standing_orders_of
from rulebook.state import Scene, State
from rulebook.table import Command, Question, Table

MOST_OPTIONS = 8
MOST_OPEN_IN_A_SCENE = 3


def voters_in(state: State, scene_id: str | None) -> list[Operator]:
    """Each player has one vote, which goes by their first Operator there who is at the table."""
    first: dict[int, Operator] = {}
    for operator in state.cast(scene_id):
        if operator.player and (operator.presence or not operator.dead):
            first.setdefault(operator.player, operator)
    return list(first.values())


def voter_at(state: State, scene_id: str | None, seat: Seat) -> Operator | None:
    return next((voter for voter in voters_in(state, scene_id) if voter.is_played_by(seat)), None)


@dataclass(frozen=True, kw_only=True)
class Vote:
    id: str
    number: int
    scene: str | None
    """Between Missions it is None, and the whole squad votes."""
    question: str
    options: tuple[str, ...]
    since: datetime
    ballots: Mapping[str, str] = field(default_factory=dict)
    """The option that each voter chose, by their Operator's id."""

    def counted(self, state: State) -> dict[str, list[Operator]]:
        """Who is for each option. Whoever has left the Scene no longer counts."""
        voters = voters_in(state, self.scene)
        return {
            option: [voter for voter in voters if self.ballots.get(voter.id) == option]
            for option in self.options
        }

    def _present(self, state: State) -> list[Operator]:
        voters = voters_in(state, self.scene)
        return [voter for voter in voters if not standing_orders_of(state, voter.id).away]

    def awaited(self, state: State) -> list[Operator]:
        return [voter for voter in self._present(state) if voter.id not in self.ballots]

    def has_a_majority(self, state: State) -> bool:
        return 2 * max(map(len, self.counted(state).values())) > len(self._present(state))

    def has_lapsed(self, state: State) -> bool:
        return not state.find(Scene, self.scene) if self.scene else state.mission is not None


class VoteCalled(Fact, tag="vote_called"):
    vote: str
    question: str
    options: tuple[str, ...]

    @property
    def subject(self) -> str:
        return self.vote

    def line(self) -> Line:
        return Line(verdict=self.question, text=" · ".join(self.options))


class Voted(Fact, tag="voted"):
    who: Ref
    option: str

    def line(self) -> Line:
        return Line(text=f"{self.who} votes for “{self.option}”.")


class VoteSettled(Fact, tag="vote_settled"):
    question: str
    winner: str | None
    """None is a tie."""
    counts: tuple[tuple[str, int], ...] = ()
    """It is empty if Control has broken a tie."""

    def line(self) -> Line:
        counts = ", ".join(f"{option} {count}" for option, count in self.counts)
        verdict = f"Decided: {self.winner}" if self.winner else "A tie, for Control to break"
        text = f"{self.question} ({counts or 'Control broke the tie'})"
        return Line(verdict=verdict, text=text, tone=Tone.GOOD)


class VoteLapsed(Fact, tag="vote_lapsed"):
    question: str

    def line(self) -> Line:
        return Line(text=f"The vote is dropped: {self.question}")


class BreakTie(Question, tag="break_tie"):
    for_control: ClassVar[bool] = True

    scene: str | None
    question: str
    options: tuple[str, ...]

    def text(self, state: State) -> str:
        return f"The vote is tied: {self.question}"

    def choices(self, state: State) -> dict[str, str]:
        return {str(place): option for place, option in enumerate(self.options, 1)}

    def answer(self, table: Table, choice: str) -> None:
        table.set_in(self.scene)
        table.tell(VoteSettled(question=self.question, winner=self.choices(table.state)[choice]))

    def is_moot(self, state: State) -> bool:
        return bool(self.scene and not state.find(Scene, self.scene))


def settle(table: Table, vote: Vote) -> None:
    counts = Counter({option: len(some) for option, some in vote.counted(table.state).items()})
    leaders = tuple(option for option, count in counts.items() if count == max(counts.values()))
    winner = leaders[0] if len(leaders) == 1 else None
    table.remove(vote)
    with table.within(table.state.readers(vote.scene)):
        table.tell(
            VoteSettled(question=vote.question, winner=winner, counts=tuple(counts.most_common()))
        )
        if winner is None:
            table.ask(BreakTie(scene=vote.scene, question=vote.question, options=leaders))


def keep_votes(table: Table, before: State) -> None:
    """A majority can also come of someone's leaving, or going away."""
    for vote in table.state.all(Vote):
        if vote.has_lapsed(table.state):
            table.remove(vote)
            table.tell(VoteLapsed(question=vote.question), to=before.readers(vote.scene))
        elif vote.has_a_majority(table.state):
            settle(table, vote)
            run_chain(table)


class CallVote(Command, tag="call_vote"):
    """Puts a question with 2 to 8 `options` to a Scene’s players. Any of them can, or Control."""

    question: Remark
    options: Annotated[tuple[Name, ...], Field(min_length=2, max_length=MOST_OPTIONS)]
    scene: Id | None = None
    """Left out, the one that the caller's Operator is in."""

    def _scene(self, state: State, seat: Seat) -> str | None:
        own = (one.scene for one in state.all(Operator) if one.scene and one.is_played_by(seat))
        return state.scene(self.scene or next(own, None)).id if state.mission else None

    def authorize(self, state: State, seat: Seat) -> None:
        has_a_voice = any(one.is_played_by(seat) for one in state.all(Operator))
        if not seat.is_control and not (
            has_a_voice and voter_at(state, self._scene(state, seat), seat)
        ):
            raise NotYours("Only Control, or a player with an Operator there, can call a vote.")

    def apply(self, table: Table) -> None:
        scene = self._scene(table.state, table.seat)
        votes = table.state.all(Vote)
        if len({option.casefold() for option in self.options}) < len(self.options):
            raise Refusal("Two of the options are the same.", field="options")
        if sum(vote.scene == scene for vote in votes) >= MOST_OPEN_IN_A_SCENE:
            raise Refusal(f"{MOST_OPEN_IN_A_SCENE} votes are open here. Settle one first.")
        if not voters_in(table.state, scene):
            raise Refusal("No player has an Operator there, so nobody could vote.")
        vote = Vote(
            id=table.new_id(),
            number=max((vote.number for vote in votes), default=0) + 1,
            scene=scene,
            question=self.question,
            options=self.options,
            since=table.now,
        )
        table.put(vote)
        table.head("calls a vote", voter_at(table.state, scene, table.seat))
        table.set_in(scene)
        table.tell(VoteCalled(vote=vote.id, question=vote.question, options=vote.options))


def _open_vote(state: State, vote_id: str) -> Vote:
    vote = state.find(Vote, vote_id)
    if vote is None:
        raise Refusal("That vote has closed.")
    return vote


class CastVote(Command, tag="cast_vote"):
    """Votes for an `option`, by its words. It can be changed until the vote closes."""

    is_routine: ClassVar[bool] = True

    vote: Id
    option: Name

    def authorize(self, state: State, seat: Seat) -> None:
        if not (seat.plays and voter_at(state, _open_vote(state, self.vote).scene, seat)):
            raise NotYours("Only players with an Operator there can vote.")

    def apply(self, table: Table) -> None:
        vote = _open_vote(table.state, self.vote)
        voter = voter_at(table.state, vote.scene, table.seat)
        assert voter is not None
        if self.option not in vote.options:
            raise Refusal(f"Choose one of: {', '.join(vote.options)}.", field="option")
        if vote.ballots.get(voter.id) == self.option:
            raise Refusal("That is already your vote.")
        table.change(vote, ballots={**vote.ballots, voter.id: self.option})
        table.retitle("votes", speaker=voter.handle)
        table.set_in(vote.scene)
        table.tell(Voted(who=voter.ref, option=self.option))


class CloseVote(Command, tag="close_vote"):
    """Fired at a vote’s deadline. Control can send it sooner, or with `drop` call the vote off."""

    timer_label: ClassVar[str] = "A vote closes"
    ends_a_wait: ClassVar[bool] = True

    vote: Id
    drop: bool = False

    def apply(self, table: Table) -> None:
        vote = _open_vote(table.state, self.vote)
        table.set_in(vote.scene)
        if self.drop:
            table.remove(vote)
            table.tell(VoteLapsed(question=vote.question))
        else:
            settle(table, vote)
