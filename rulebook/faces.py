"""Changing how someone looks. No rule reads a face."""

from typing import ClassVar

from rulebook.events import Fact, Line
from rulebook.figures import Figure, Look, Operator
from rulebook.limits import Id, Seed, Upload
from rulebook.refs import Ref
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import Seat
from rulebook.state import State
from rulebook.table import Command, Table


class FaceChanged(Fact, tag="face_changed"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} has a new face.")


class LookCommand(Command):
    in_stories: ClassVar[bool] = False

    seed: Seed | None = None
    """The number of a drawn face. Left out, it is drawn from their name."""
    picture: Upload = ""
    """A portrait, which is shown in place of the drawn face: the name of an upload."""

    @property
    def look(self) -> Look:
        return Look(self.seed, self.picture)


class SetFace(LookCommand, tag="set_face"):
    """Gives an Operator or an NPC another drawn face, or an NPC a portrait."""

    figure: Id

    def authorize(self, state: State, seat: Seat) -> None:
        figure = state.find(Figure, self.figure)
        if not (seat.is_control or (figure and figure.is_played_by(seat))):
            raise NotYours("Only their player and Control can change a face.")

    def apply(self, table: Table) -> None:
        figure = table.figure(self.figure)
        if self.picture and isinstance(figure, Operator):
            raise Refusal("An Operator’s portrait is uploaded on their sheet.", field="picture")
        table.head("changes face", figure)
        table.change(figure, look=self.look)
        table.tell(FaceChanged(who=figure.ref))
