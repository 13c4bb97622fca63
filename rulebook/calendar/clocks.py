"""Clocks: something that is coming, a segment at a time."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, Field, StringConstraints

from rulebook.calendar.spans import Seconds
from rulebook.events import Fact, Line, Tone
from rulebook.limits import Id, Name, Prose
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL, Audience, overlap
from rulebook.state import State, Timer
from rulebook.table import Command, Question, Table

MOST_CLOCKS = 50
MOST_SEGMENTS = 12
NOTE_LENGTH = 2_000

Note = Annotated[Prose, StringConstraints(max_length=NOTE_LENGTH)]
Lasts = Literal["scene", "mission", "campaign"]
Ticks = Literal["hand", "day", "round", "time", "heat", "hack"]


@dataclass(frozen=True, kw_only=True)
class Clock:
    id: str
    number: int
    name: str
    segments: int
    filled: int = 0
    secret: bool = False
    scene: str | None = None
    mission: str | None = None
    """It ends with the Scene or the Mission that it names."""
    ticks: Ticks = "hand"
    every_seconds: int | None = None
    alarm_of: str | None = None
    note: str = ""

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    @property
    def is_full(self) -> bool:
        return self.filled >= self.segments

    @property
    def lasts(self) -> Lasts:
        return "scene" if self.scene else "mission" if self.mission else "campaign"

    def readers(self, state: State) -> Audience:
        return CONTROL if self.secret else state.readers(self.scene)

    def has_outlived(self, state: State) -> bool:
        return any(span and span not in state.entities for span in (self.scene, self.mission))

    def timer(self, state: State) -> Timer | None:
        own = (timer for timer in state.all(Timer) if timer.command["type"] == StrikeClock.tag)
        return next((timer for timer in own if timer.command["clock"] == self.id), None)


def _enter(table: Table, clock: Clock) -> None:
    table.scene = clock.scene
    table.room = clock.readers(table.state)
    table.aside = "secret" if clock.secret else ""


class ClockTicked(Fact, tag="clock_ticked"):
    clock: Ref
    before: int
    filled: int
    segments: int

    def line(self) -> Line:
        is_full = self.filled == self.segments
        text = "is full." if is_full else f"{self.before} → {self.filled} of {self.segments}."
        return Line(verdict=self.clock.name, text=text, tone=Tone.WARN if is_full else Tone.PLAIN)


def tick(table: Table, clock: Clock, by: int = 1) -> None:
    """Only those who are told of its cause read of a tick, though all can see the clock."""
    filled = min(clock.segments, max(0, clock.filled + by))
    if filled == clock.filled:
        return
    table.change(clock, filled=filled)
    ticked = ClockTicked(
        clock=clock.ref, before=clock.filled, filled=filled, segments=clock.segments
    )
    table.tell(ticked, to=overlap(table.room, clock.readers(table.state)))
    if filled == clock.segments:
        with table.within(clock.readers(table.state)):
            table.ask_once(ClockFilled(clock=clock.id))


class ClockShown(Fact, tag="clock_shown"):
    clock: Ref
    filled: int
    segments: int

    def line(self) -> Line:
        return Line(
            verdict=self.clock.name, text=f"is a clock, at {self.filled} of {self.segments}."
        )


class ClockRemoved(Fact, tag="clock_removed"):
    clock: Ref

    def line(self) -> Line:
        return Line(verdict=self.clock.name, text="is put away.")


class ClockFilled(Question, tag="clock_filled"):
    for_control: ClassVar[bool] = True

    clock: str

    def text(self, state: State) -> str:
        clock = state.get(Clock, self.clock)
        return f"{clock.name} is full. {clock.note}".strip()

    def choices(self, state: State) -> dict[str, str]:
        choices = {"keep": "Leave it full", "remove": "Put it away"}
        is_heat = state.get(Clock, self.clock).ticks == "heat"
        return choices if is_heat else choices | {"empty": "Start it again"}

    def answer(self, table: Table, choice: str) -> None:
        clock = table.state.get(Clock, self.clock)
        _enter(table, clock)
        if choice == "remove":
            table.remove(clock)
            table.tell(ClockRemoved(clock=clock.ref))
        elif choice == "empty":
            tick(table, clock, -clock.filled)

    def is_moot(self, state: State) -> bool:
        clock = state.find(Clock, self.clock)
        return clock is None or not clock.is_full or clock.has_outlived(state)


class Design(BaseModel):
    name: Name
    segments: Annotated[int, Field(ge=2, le=MOST_SEGMENTS)]
    secret: bool = False
    lasts: Lasts = "campaign"
    scene: Id | None = None
    """For one that lasts for a Scene or is its alarm. It can go without saying if one is open."""
    alarm: bool = False
    ticks: Ticks = "hand"
    every_seconds: Seconds | None = None
    """With this, it ticks on real time."""
    note: Note | None = None
    """What Control is prompted with when it fills."""

    def put(self, table: Table, clock_id: str, number: int, filled: int) -> Clock:
        state = table.state
        if self.ticks == "time" and not self.every_seconds:
            raise Refusal("Say how often it ticks.", field="every_seconds")
        if self.every_seconds and self.ticks not in ("hand", "time"):
            raise Refusal("A clock that ticks on real time ticks in no other way.", field="ticks")
        if self.ticks == "hack" and not table.has.hacking_runs:
            raise Refusal("This campaign’s game has no hacking runs.", field="ticks")
        needs_a_mission = self.lasts != "campaign" or self.ticks == "heat"
        if needs_a_mission and state.mission is None:
            raise Refusal("No Mission is running.", field="lasts")
        scene = state.scene(self.scene).id if self.lasts == "scene" or self.alarm else None
        for other in state.all(Clock) if self.alarm else ():
            if other.alarm_of == scene:
                table.change(other, alarm_of=None)
        return table.put(
            Clock(
                id=clock_id,
                number=number,
                name=self.name,
                segments=self.segments,
                filled=min(filled, self.segments),
                secret=self.secret,
                scene=scene if self.lasts == "scene" else None,
                mission=state.mission.id if state.mission and needs_a_mission else None,
                ticks="time" if self.every_seconds else self.ticks,
                every_seconds=self.every_seconds,
                alarm_of=scene if self.alarm else None,
                note=self.note or "",
            )
        )


def _show(table: Table, clock: Clock) -> None:
    _enter(table, clock)
    table.tell(ClockShown(clock=clock.ref, filled=clock.filled, segments=clock.segments))


class AddClock(Command, Design, tag="add_clock"):
    """Starts a clock of 2 to 12 segments.

    It `lasts` for the `scene`, `mission` or `campaign`. Beside by hand, it `ticks` at each new
    `day` or `round`, or follows the Mission's `heat`; or it ticks `every_seconds`; or it is a run
    to `hack`. With `alarm`, it ticks whenever someone in its Scene is spotted.
    """

    def apply(self, table: Table) -> None:
        clocks = table.state.all(Clock)
        if len(clocks) >= MOST_CLOCKS:
            raise Refusal(f"There can be {MOST_CLOCKS} clocks. Put one away first.")
        number = max((clock.number for clock in clocks), default=0) + 1
        _show(table, self.put(table, table.new_id(), number, 0))


class EditClock(Command, Design, tag="edit_clock"):
    """Sets everything of a clock that `add_clock` does. It keeps its ticks."""

    clock: Id

    def apply(self, table: Table) -> None:
        old = table.state.get(Clock, self.clock)
        new = self.put(table, old.id, old.number, old.filled)
        if new.every_seconds != old.every_seconds and (timer := old.timer(table.state)):
            table.remove(timer)
        if new.is_full and not old.is_full:
            table.ask_once(ClockFilled(clock=new.id))
        faces = {(one.name, one.segments, one.readers(table.state)) for one in (old, new)}
        if len(faces) > 1:
            _show(table, new)
        else:
            table.room = CONTROL


class TickClock(Command, tag="tick_clock"):
    """Fills a clock’s next segment, or `by` so many. A negative number empties them."""

    clock: Id
    by: Annotated[int, Field(ge=-MOST_SEGMENTS, le=MOST_SEGMENTS)] = 1

    def apply(self, table: Table) -> None:
        clock = table.state.get(Clock, self.clock)
        if clock.ticks == "heat":
            raise Refusal(f"{clock.name} shows the Mission’s Heat. Change that instead.")
        if not self.by:
            raise Refusal("Give a number of ticks other than 0.", field="by")
        if clock.is_full if self.by > 0 else not clock.filled:
            raise Refusal(f"{clock.name} is already {'full' if clock.filled else 'empty'}.")
        _enter(table, clock)
        tick(table, clock, self.by)


class StrikeClock(Command, tag="strike_clock"):
    """Fired by the timer of a clock that ticks on real time."""

    timer_label: ClassVar[str] = "A clock ticks"

    clock: Id

    def apply(self, table: Table) -> None:
        """The next is counted from when this was due, so a server that was down catches up."""
        clock = table.state.get(Clock, self.clock)
        timer = clock.timer(table.state)
        if timer is None or clock.every_seconds is None:
            raise Refusal(f"{clock.name} is not running on real time.")
        table.remove(timer)
        _enter(table, clock)
        tick(table, clock)
        due = min(timer.due, table.now) + timedelta(seconds=clock.every_seconds)
        table.put(Timer(id=table.new_id(), due=due, command=timer.command))


class RemoveClock(Command, tag="remove_clock"):
    """Puts a clock away."""

    clock: Id

    def apply(self, table: Table) -> None:
        clock = table.state.get(Clock, self.clock)
        _enter(table, clock)
        table.remove(clock)
        table.tell(ClockRemoved(clock=clock.ref))
