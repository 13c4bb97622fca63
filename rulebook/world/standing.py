"""How a faction stands with the squad: the sum of its changes, each of which has a reason."""

from typing import Annotated

from pydantic import Field

from rulebook.events import Fact, Line, Tone
from rulebook.limits import Id, Remark
from rulebook.pages import PageKind
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.table import Command, Table

MOST_AT_ONCE = 5
WORDS = ((5, "Allied"), (2, "Friendly"), (-1, "Neutral"), (-4, "Unfriendly"))
"""Each word, with the least standing that earns it."""
WORST = "Hostile"


def word_for(standing: int) -> str:
    return next((word for least, word in WORDS if standing >= least), WORST)


class StandingChanged(Fact, tag="standing_changed"):
    page: Ref
    by: int
    reason: str
    in_secret: bool

    def line(self) -> Line:
        change = f"{self.by:+}".replace("-", "−")
        return Line(
            verdict=f"Standing {change}",
            text=f"with {self.page}: {self.reason}",
            tone=Tone.GOOD if self.by > 0 else Tone.WARN,
        )


class ChangeStanding(Command, tag="change_standing"):
    """Raises or lowers the squad’s standing with a faction’s `page`, for a `reason`."""

    page: Id
    by: Annotated[int, Field(ge=-MOST_AT_ONCE, le=MOST_AT_ONCE)]
    reason: Remark
    in_secret: bool = False
    """Players are not told, and the standing that they see leaves it out."""

    def apply(self, table: Table) -> None:
        page = table.page(self.page, PageKind.FACTION)
        if not self.by:
            raise Refusal("Say by how much it rises or falls.", field="by")
        changed = StandingChanged(
            page=page.ref, by=self.by, reason=self.reason, in_secret=self.in_secret
        )
        table.room = CONTROL if self.in_secret else page.readers
        table.tell(changed)
