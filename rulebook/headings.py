"""The line that opens each action on a card that holds several."""

from typing import ClassVar

from rulebook.events import Fact, Line, Tellable
from rulebook.refs import Ref
from rulebook.secrecy import Readers

UNSEEN = "Someone unseen"


class Acts(Fact, tag="acts"):
    who: Ref
    command: str
    caption: str
    unseen: str
    """The caption for those who cannot see who acts. If it is empty, they are told nothing."""
    in_report: bool
    """A round's report has named them already, as their turn began."""

    def redacted(self, readers: Readers) -> Tellable | None:
        if readers.know_of(self.who.id):
            return self
        if not self.unseen:
            return None
        kind = UnseenTurn if self.in_report else UnseenActs
        return kind(caption=self.unseen)

    def line(self) -> Line:
        return Line(verdict="" if self.in_report else self.who.name, text=self.caption)


class UnseenActs(Fact, tag="unseen_acts"):
    what: ClassVar[str] = "acts"

    caption: str

    def line(self) -> Line:
        return Line(verdict=UNSEEN, text=self.caption)


class UnseenTurn(UnseenActs, tag="unseen_turn"):
    what: ClassVar[str] = "turn_played"
