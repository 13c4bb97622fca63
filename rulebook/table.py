"""The table while one command plays out, and the three kinds of thing that act on it."""

from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, ClassVar, cast

from pydantic import Field

from rulebook.copies import changed
from rulebook.dice.source import Dice
from rulebook.events import Announced, Fact, Line, Tellable, Told, Tone
from rulebook.figures import Figure, Operator
from rulebook.headings import UNSEEN, Acts
from rulebook.limits import MOST_FACES, MOST_OPERATORS, Id, Prose
from rulebook.markup.drafts import read_narration
from rulebook.pages import PageFacts, PageFinder, PageKind, no_page
from rulebook.parts import OF_ROLLS, Needs, Parts
from rulebook.redaction import versions
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import CONTROL, EVERYONE, NOBODY, Audience, Seat, Visibility, only
from rulebook.secrecy import in_sight, witnesses
from rulebook.settings import Settings
from rulebook.state import E, Entity, Prompt, State, Timer
from rulebook.tagged import Tagged, added


@dataclass(frozen=True)
class Occasion:
    """What the rules need from the world, apart from dice."""

    seat: Seat
    now: datetime
    new_id: Callable[[], str]
    find_page: PageFinder = no_page
    is_logged: bool = True
    """Nobody reads a forecast's fights, so it is not worked out who may read what."""


class Command(Tagged):
    """Something that a person, or a timer, asks of the game. By default only Control may."""

    needs: ClassVar[Needs] = ()
    """In a game without these parts, there is no such command."""
    undoable: ClassVar[bool] = True
    speaks_for_itself: ClassVar[bool] = False
    """Its events say who did what, so on a card with other actions it needs no heading."""

    anonymous: ClassVar[bool] = False
    ends_a_wait: ClassVar[bool] = False
    """It is what a deadline's timer sends."""
    keeps_the_calendar: ClassVar[bool] = False
    """Its timer runs on through a pause."""
    tells_its_own_post: ClassVar[bool] = False
    takes_the_post: ClassVar[bool] = False
    """A page sends what is in the composer along with it, as `says`."""
    in_stories: ClassVar[bool] = True
    """An exported story tells of it. Housekeeping is left out."""
    is_routine: ClassVar[bool] = False
    """Though a story tells of it, a page folds a run of it to one line, as it does housekeeping."""
    timer_label: ClassVar[str] = ""
    """What the dashboard calls a timer that will send it. `{}` stands for the Operator."""

    says: Prose | None = None
    """A post that goes on the same card."""
    meant_for: Annotated[tuple[Id, ...], Field(max_length=MOST_OPERATORS + 1)] | None = added(None)
    """The Operators for whom its post was written. If more would read it, it is refused."""
    faces: Annotated[tuple[int, ...], Field(max_length=MOST_FACES)] = ()
    override: bool = False

    def authorize(self, state: State, seat: Seat) -> None:
        if not seat.is_control:
            raise NotYours("Only Control can do that.")

    def refuse_what_is_off(self, has: Parts) -> None:
        """Nobody overrides this. Control switches the part on instead."""
        if not has.include(self.needs):
            raise Refusal(f"This campaign’s game has no `{self.tag}`.", field="type")
        for name in OF_ROLLS.keys() & self.model_fields_set:
            if getattr(self, name) and not has.include(OF_ROLLS[name]):
                raise Refusal(f"This campaign’s game has no `{name}`.", field=name)

    def read_ahead(self) -> None:
        """Parse its post, which is then remembered, so that the game need not wait for that."""
        if self.says:
            read_narration(self.says)

    @property
    def goes_on_in_a_pause(self) -> bool:
        return False

    def can_be_undone(self, state: State) -> bool:
        return self.undoable

    @abstractmethod
    def apply(self, table: "Table") -> None: ...


class FigureCommand(Command):
    """A command that a player gives for their own Operator, and Control for anyone."""

    @property
    @abstractmethod
    def actor(self) -> str: ...

    def authorize(self, state: State, seat: Seat) -> None:
        figure = state.find(Figure, self.actor)
        if not seat.is_control and not (figure and figure.is_played_by(seat)):
            raise NotYours("You can only act for your own Operators.")


class GroupCommand(Command):
    """Something that Control does to one figure, or to several at once."""

    operator: Id | None = None
    operators: Annotated[tuple[Id, ...], Field(max_length=MOST_OPERATORS)] = ()

    def each(self, table: "Table", caption: str, plural: str) -> Iterator[Figure]:
        """Yields each figure with the card set in their Scene, so that each is told there."""
        ids = list(dict.fromkeys(filter(None, (self.operator, *self.operators))))
        if not ids:
            raise Refusal("Say who, in `operator` or `operators`.", field="operators")
        scenes = {table.figure(figure_id).scene for figure_id in ids}
        for figure_id in ids:
            table.head(caption, table.figure(figure_id))
            yield table.figure(figure_id)
        if len(ids) > 1:
            table.retitle(plural)
            table.set_in(scenes.pop() if len(scenes) == 1 else None)


class Step(Tagged):
    """A consequence that waits its turn in the chain. Plain data, so a prompt can keep it."""

    @abstractmethod
    def run(self, table: "Table") -> None: ...


class Question(Tagged):
    """What a prompt asks, and what its answer does."""

    heading: ClassVar[str] = ""
    """The log card of its answer has this caption."""
    blocking: ClassVar[bool] = False
    for_control: ClassVar[bool] = False
    """Control answers it. Otherwise the player of `operator` does."""
    lapses: ClassVar[bool] = False
    """As its Scene ends, a blocking prompt that lapses is dropped; others take their default."""
    keeps_audience: ClassVar[bool] = True
    """Its answer is told only to those who were told of its cause."""
    holds_sealed_dice: ClassVar[bool] = False
    """It is left out of an archive, which Control can read."""
    takes_text: ClassVar[int] = 0
    """How long an answer in the person's own words can be, beside the choices."""

    operator: str | None = None

    @abstractmethod
    def text(self, state: State) -> str: ...

    @abstractmethod
    def choices(self, state: State) -> dict[str, str]:
        """Values and their labels, with a blocking prompt's default first."""

    @abstractmethod
    def answer(self, table: "Table", choice: str) -> None: ...

    @property
    def sealed_for(self) -> int | None:
        """The one person who can see and answer it, shutting out even Control."""
        return None

    def public_text(self, state: State) -> str:
        """What the room is told that a blocking prompt waits for, if anything."""
        return self.text(state)

    def about(self) -> dict[str, str]:
        """Facts for whoever can answer, by which a page can offer more than the choices."""
        return {}

    @property
    def topic(self) -> str:
        """Prompts with the same topic and choices can be answered together."""
        return ""

    def default(self, state: State) -> str:
        return next(iter(self.choices(state)))

    def is_moot(self, state: State) -> bool:
        """Whether the prompt has lost its point, and is to be dropped."""
        return False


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
