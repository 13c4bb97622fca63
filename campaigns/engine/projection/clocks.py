"""Clocks and votes, as one viewer may know them."""

from dataclasses import dataclass
from datetime import datetime

from rulebook.calendar.clocks import Clock, Lasts, Ticks
from rulebook.pace.votes import CloseVote, Vote, voter_at
from rulebook.seat import Seat, reads
from rulebook.state import State, Timer


@dataclass(frozen=True, kw_only=True)
class Workings:
    """What drives a clock, and what it is for."""

    lasts: Lasts
    ticks: Ticks
    every_seconds: int | None
    alarm_of: str | None
    note: str


@dataclass(frozen=True, kw_only=True)
class ClockView:
    id: str
    name: str
    segments: int
    filled: int
    secret: bool
    scene: str | None
    is_a_run: bool
    """It is filled by `hack`."""
    workings: Workings | None
    """Only for Control."""


@dataclass(frozen=True, kw_only=True)
class OptionView:
    text: str
    voters: tuple[str, ...]
    """Their Operators' handles."""
    yours: bool


@dataclass(frozen=True, kw_only=True)
class VoteView:
    id: str
    scene: str | None
    question: str
    options: tuple[OptionView, ...]
    awaited: tuple[str, ...]
    can_vote: bool
    due: datetime | None

    @property
    def waits_on_you(self) -> bool:
        return self.can_vote and not any(option.yours for option in self.options)


def project_clocks(state: State, seat: Seat) -> tuple[ClockView, ...]:
    keys = state.keys_of(seat)
    return tuple(
        ClockView(
            id=clock.id,
            is_a_run=clock.ticks == "hack" and state.settings.has.hacking_runs,
            name=clock.name,
            segments=clock.segments,
            filled=clock.filled,
            secret=clock.secret,
            scene=clock.scene,
            workings=_workings(state, clock) if seat.is_control else None,
        )
        for clock in state.all(Clock)
        if reads(keys, clock.readers(state))
    )


def _workings(state: State, clock: Clock) -> Workings:
    return Workings(
        lasts=clock.lasts,
        ticks=clock.ticks,
        every_seconds=clock.every_seconds,
        alarm_of=clock.alarm_of if clock.alarm_of in state.entities else None,
        note=clock.note,
    )


def project_votes(state: State, seat: Seat) -> tuple[VoteView, ...]:
    keys = state.keys_of(seat)
    known = (vote for vote in state.all(Vote) if reads(keys, state.readers(vote.scene)))
    return tuple(_vote(state, vote, seat) for vote in known)


def _vote(state: State, vote: Vote, seat: Seat) -> VoteView:
    own = voter_at(state, vote.scene, seat)
    closing = CloseVote(vote=vote.id).dump()
    timers = (timer for timer in state.all(Timer) if timer.command == closing and timer.runs)
    return VoteView(
        id=vote.id,
        scene=vote.scene,
        question=vote.question,
        options=tuple(
            OptionView(text=option, voters=tuple(one.handle for one in some), yours=own in some)
            for option, some in vote.counted(state).items()
        ),
        awaited=tuple(voter.handle for voter in vote.awaited(state)),
        can_vote=own is not None,
        due=next((timer.due for timer in timers), None),
    )
