"""What a person or a timer asks of the game, and who may ask it."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, ClassVar

from pydantic import Field

from rulebook.figures import Figure
from rulebook.limits import MOST_FACES, MOST_OPERATORS, Id, Prose
from rulebook.markup.drafts import read_narration
from rulebook.parts import OF_ROLLS, Needs, Parts
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import Seat
from rulebook.state import State
from rulebook.tagged import Tagged, added

if TYPE_CHECKING:
    from rulebook.table import Table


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
