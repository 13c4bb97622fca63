"""The table while one command plays out.

The commands, steps and questions that act on it are imported from here too, by their fixed path.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import cast

from rulebook.commands import Command, FigureCommand, GroupCommand
from rulebook.consequences import Question, Step
from rulebook.copies import changed
from rulebook.dice.source import Dice
from rulebook.events import Announced, Fact, Line, Tellable, Told, Tone
from rulebook.figures import Figure, Operator
from rulebook.headings import UNSEEN, Acts
from rulebook.pages import PageFacts, PageFinder, PageKind, no_page
from rulebook.parts import Parts
from rulebook.redaction import versions
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL, EVERYONE, NOBODY, Audience, Seat, Visibility, only
from rulebook.secrecy import in_sight, witnesses
from rulebook.settings import Settings
from rulebook.state import E, Entity, Prompt, State, Timer

__all__ = [
    "Command",
    "FigureCommand",
    "GroupCommand",
    "NoAudience",
    "Occasion",
    "Overridden",
    "Question",
    "Step",
    "Table",
]


@dataclass(frozen=True)
class Occasion:
    """What the rules need from the world, apart from dice."""

    seat: Seat
    now: datetime
    new_id: Callable[[], str]
    find_page: PageFinder = no_page
    is_logged: bool = True
    """Nobody reads a forecast's fights, so it is not worked out who may read what."""


class NoAudience(Exception):
    """A command told something without saying to whom. This is a bug in it, and no refusal."""


class Overridden(Fact, tag="overridden"):
    rule: str

    def line(self) -> Line:
        return Line(verdict="Control overrides", text=self.rule, tone=Tone.WARN)


class Table:
    def __init__(self, state: State, dice: Dice, occasion: Occasion, *, override: bool) -> None:
        self.state = state
        self.dice = dice
        self.seat = occasion.seat
        self.now = occasion.now
        self.new_id = occasion.new_id
        self.find_page = occasion.find_page
        self._is_logged = occasion.is_logged
        self._override = override
        self.speaker = ""
        self.speaker_id: str | None = None
        self.caption = ""
        self.cover: tuple[str, str] | None = None
        """The speaker and caption that players read, if the real ones are a secret."""
        self._performing: Command | None = None
        self.aside = ""
        self.final = ""
        self.ooc = False
        self.takes_defaults = False
        """Blocking prompts take their default at once."""
        self.scene: str | None = None
        self._room: Audience | None = None
        self.told: list[Told] = []
        self.touched: set[str] = set()
        self.removed: dict[str, Entity] = {}
        # Each goes with the room in which it arose, so that a private cause has private effects.
        self.queue: deque[tuple[Step, Audience]] = deque()
        self.asked: list[tuple[Question, Audience]] = []
        self.triggered: set[str] = set()
        """The Operators who have had their one Panic trigger of this command."""

    @property
    def settings(self) -> Settings:
        return self.state.settings

    @property
    def has(self) -> Parts:
        return self.settings.has

    @property
    def room(self) -> Audience:
        """Who is told of what happens now. A command must say, before it tells anything."""
        if self._room is None:
            raise NoAudience(
                "Say who is told: head the card with a figure, or call set_in or open_to_all."
            )
        return self._room

    @room.setter
    def room(self, audience: Audience) -> None:
        self._room = audience

    @property
    def has_a_room(self) -> bool:
        return self._room is not None

    @property
    def hurried(self) -> bool:
        """The released name of `takes_defaults`."""
        return self.takes_defaults

    @hurried.setter
    def hurried(self, value: bool) -> None:
        self.takes_defaults = value

    def operator(self, operator_id: str | None) -> Operator:
        return self.state.get(Operator, operator_id)

    def figure(self, figure_id: str | None) -> Figure:
        return self.state.get(Figure, figure_id)

    def page(self, page_id: str, kind: PageKind | None = None) -> PageFacts:
        page = self.find_page(page_id)
        if page is None:
            raise Refusal("There is no such page. It may have been deleted.", field="page")
        if kind and page.kind is not kind:
            raise Refusal(f"{page.title} is not a {kind}.", field="page")
        return page

    def put(self, entity: E) -> E:
        self.state = self.state.including(entity)
        self.touched.add(entity.id)
        return entity

    def change(self, entity: E, **changes: object) -> E:
        """Change fields of the entity as it is now, however old the copy that names it.

        mypy checks the fields' names and types, through the plugin in `mypy_changes.py`.
        """
        return self.put(cast(E, changed(self.state.entities[entity.id], **changes)))

    def remove(self, entity: Entity) -> None:
        self.removed[entity.id] = self.state.entities.get(entity.id, entity)
        self.state = self.state.without(entity.id)
        self.touched.add(entity.id)

    def require(self, holds: object, message: str, *, field: str = "") -> None:
        """A rule that Control can override. Raise `Refusal` for one that nobody can."""
        if holds:
            return
        if not self._override:
            raise Refusal(message, field=field, overridable=True)
        self.tell(Overridden(rule=message))

    def forbid(self, objection: str, *, field: str = "") -> None:
        """`require`, for a rule that words its own objection or has none."""
        self.require(not objection, objection, field=field)

    def head(self, caption: str, figure: Figure | None = None, *, unseen: str = "") -> None:
        """Title the log card, and set it in the Scene of the figure that it is about.

        What a hidden NPC does is told to Control alone. Of anything that comes of it in the open,
        players read only that someone did the `unseen`.
        """
        if figure:
            self.touched.add(figure.id)
            self.scene = figure.scene
            self.room = witnesses(self.state, figure)
        if self._performing:
            if figure and not self._performing.speaks_for_itself:
                acts = Acts(
                    who=figure.ref,
                    command=self._performing.tag,
                    caption=caption,
                    unseen=unseen,
                    in_report=self.takes_defaults,
                )
                self.tell(acts, to=self.state.readers(figure.scene))
            return
        self.caption = caption
        if figure:
            self.speaker = figure.handle
            self.speaker_id = figure.id
            self.cover = None
            if not in_sight(self.state, figure):
                self.cover = (UNSEEN if unseen else "", unseen)

    def retitle(self, caption: str, speaker: str = "") -> None:
        """Title a card that is about no one figure. With no speaker it is its sender's."""
        self.caption = caption
        self.speaker = speaker
        self.speaker_id = None
        self.cover = None

    def attempt(self, command: Command) -> str:
        """Play a command as a part of this one. If it is refused, nothing changes: here is why."""
        outer = self._performing, self._override, self._room
        before = self.state, list(self.told), self.queue.copy(), list(self.asked)
        self._performing = command
        self._override = False
        try:
            command.refuse_what_is_off(self.has)
            command.apply(self)
        except Refusal as refusal:
            if refusal.field == "faces":
                raise
            self.state, self.told, self.queue, self.asked = before
            return refusal.message
        finally:
            self._performing, self._override, self._room = outer
        return ""

    def room_of(self, figure: Figure) -> Audience:
        return witnesses(self.state, figure)

    def felt_from(self, figure: Figure) -> AbstractContextManager[None]:
        """What a hidden NPC does to others happens in the open."""
        if in_sight(self.state, figure):
            return self.within(self.room)
        return self.within(self.state.readers(figure.scene))

    def set_in(self, scene_id: str | None) -> None:
        self.scene = scene_id
        self.room = self.state.readers(scene_id)

    def open_to_all(self) -> None:
        self.room = EVERYONE

    def narrow(self, visibility: Visibility, roller: Figure | None) -> None:
        if visibility is Visibility.SECRET:
            self.room = CONTROL
            self.aside = "secret"
        elif visibility is Visibility.CONTROL:
            self.room = CONTROL | only(self.seat.person) | ({roller.id} if roller else set())
            self.aside = "to Control"

    @contextmanager
    def within(self, room: Audience) -> Iterator[None]:
        outer = self._room
        self._room = room
        try:
            yield
        finally:
            self._room = outer

    def hears(self, operator: Operator) -> bool:
        return bool(self.room & (EVERYONE | {operator.id}))

    def tell(
        self, event: Tellable, to: Audience | None = None, cover: Tellable | None = None
    ) -> None:
        """Log an event for the room, or for `to` alone, each reader in the form that they may know.

        Those in the room who read no form of it read `cover`.
        """
        if not self._is_logged:
            return
        state = self.state
        if self.removed:  # A hidden NPC that has just left play is still a secret.
            gone = {key: old for key, old in self.removed.items() if isinstance(old, Figure)}
            state = State({**gone, **state.entities})
        told = versions(state, event, self.room if to is None else to)
        self.told += told
        if cover:
            readers = NOBODY.union(*(version.to for version in told))
            self.told += versions(state, cover, self.room, unless=readers)

    @contextmanager
    def telling_at(self, place: int) -> Iterator[None]:
        """What is told inside goes earlier on the card, at this index of `told`."""
        later = self.told[place:]
        del self.told[place:]
        yield
        self.told += later

    def announce(
        self,
        what: str,
        text: str,
        *,
        about: Entity | None = None,
        verdict: str = "",
        tone: Tone = Tone.PLAIN,
        to: Audience | None = None,
    ) -> None:
        """Tell finished words. The rules tell a `Fact` instead, which is worded as it is read."""
        subject = about.id if about else None
        self.tell(Announced(what=what, subject=subject, verdict=verdict, text=text, tone=tone), to)

    def then(self, step: Step) -> None:
        self.queue.append((step, self._room or CONTROL))

    def ask(self, question: Question) -> None:
        self.asked.append((question, self._room or CONTROL))

    def ask_once(self, question: Question) -> None:
        if all(prompt.question != question.dump() for prompt in self.state.all(Prompt)):
            self.ask(question)

    def set_timer(self, after: timedelta, command: Command) -> Timer:
        timer = Timer(
            id=self.new_id(), due=self.now + after, command=command.dump(), at_once=not after
        )
        return self.put(timer)

    def cancel_timer(self, timer_id: str | None) -> None:
        if timer := self.state.find(Timer, timer_id):
            self.remove(timer)
