"""The two orders that name an aim instead of a square. They work on a live turn too."""

from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.board.action_points import cannot_afford, refuse_if_passed
from rulebook.board.actions import Action
from rulebook.board.compulsions import forbidden
from rulebook.board.encounter import ACTION_POINTS, combatant_of
from rulebook.board.positions import next_to, not_in_one_fight
from rulebook.combat.attack import living_target
from rulebook.combat.defenses import TAKE_COVER_AP
from rulebook.combat.movement import MOVE_AP
from rulebook.combat.tactics import (
    ap_of,
    close_on,
    get_to_cover,
    short_of_cover,
    square_toward,
    square_toward_cover,
)
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Figure, Npc
from rulebook.limits import Id
from rulebook.maps.grid import Square
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.secrecy import in_sight
from rulebook.state import State
from rulebook.table import Table


class Intention(Action):
    button_order: ClassVar[int | None] = None
    caption: ClassVar[str]

    ap: Annotated[int, Field(ge=1, le=ACTION_POINTS)] | None = None
    """The most to spend. In orders, whatever the later actions leave."""

    def set_out(self, table: Table) -> tuple[Figure, int]:
        figure, encounter = self.begin(table, self.caption)
        refuse_if_passed(encounter, self.turn)
        if objection := cannot_afford(table.state, figure, 1) or forbidden(table.state, figure):
            raise Refusal(objection)
        return figure, min(self.ap or ACTION_POINTS, ap_of(table.state, figure))


class InReach(Fact, tag="in_reach"):
    who: Ref
    target: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} is next to {self.target}.")


class CloseOn(Intention, tag="close_on"):
    """Moves toward a target by the shortest way.

    `ap` is the most to spend.
    """

    label: ClassVar[str] = "Close on"
    least_ap: ClassVar[int] = MOVE_AP
    target_field: ClassVar[str] = "target"
    caption: ClassVar[str] = "closes in"

    target: Id

    def destination(self, state: State, ap: int) -> Square | None:
        figure = state.get(Figure, self.combatant)
        target = state.find(Figure, self.target)
        goal = combatant_of(state, self.target).square
        if target is None or goal is None or not in_sight(state, target):
            return None
        if next_to(state, figure, target):
            return None
        return square_toward(state, figure, [goal], ap)

    def apply(self, table: Table) -> None:
        figure, ap = self.set_out(table)
        target = living_target(table.state, figure, self.target)
        if apart := not_in_one_fight(table.state, figure, target):
            raise Refusal(apart, field="target")
        if next_to(table.state, figure, target):
            table.tell(InReach(who=figure.ref, target=target.ref))
        elif not close_on(table, figure, target, ap):
            raise Refusal(f"There is no way to get closer to {target.handle}.")


class ShortOfCover(Fact, tag="short_of_cover"):
    who: Ref
    reason: str

    def line(self) -> Line:
        return Line(verdict=f"{self.who} is not in cover", text=self.reason, tone=Tone.WARN)


class GetToCover(Intention, tag="get_to_cover"):
    """Moves to the nearest cover, and takes it.

    `ap` is the most to spend.
    """

    label: ClassVar[str] = "Get to cover"
    least_ap: ClassVar[int] = TAKE_COVER_AP
    caption: ClassVar[str] = "gets to cover"

    def destination(self, state: State, ap: int) -> Square | None:
        return square_toward_cover(state, state.get(Figure, self.combatant), ap)

    def apply(self, table: Table) -> None:
        figure, ap = self.set_out(table)
        before = combatant_of(table.state, figure.id)
        if before.cover:
            raise Refusal(f"{figure.handle} is already in cover.")
        why_not = short_of_cover(table.state, figure, ap)
        if get_to_cover(table, figure, ap):
            return
        if combatant_of(table.state, figure.id) == before:
            raise Refusal("There is no cover to get to.")
        to = CONTROL if isinstance(figure, Npc) else None  # An NPC's orders are Control's.
        table.tell(ShortOfCover(who=figure.ref, reason=why_not), to=to)
