"""The orders that name an aim, and get as near to it as they can. They work on a live turn too."""

from math import dist
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.board.action_points import cannot_afford, refuse_if_passed
from rulebook.board.actions import Action
from rulebook.board.compulsions import forbidden
from rulebook.board.encounter import ACTION_POINTS, combatant_of
from rulebook.board.positions import in_the_way, next_to, not_in_one_fight, square_of, ways_of
from rulebook.combat.attack import living_target
from rulebook.combat.defenses import TAKE_COVER_AP, TakeCover
from rulebook.combat.movement import MOVE_AP
from rulebook.combat.tactics import (
    ap_of,
    close_on,
    get_to_cover,
    short_of_cover,
    square_toward,
    square_toward_cover,
    walk_to,
)
from rulebook.events import Fact, Line, Tone
from rulebook.exploring.doors import DOOR_AP, SetDoor, as_if_swung, door_for, door_in_orders
from rulebook.figures import Figure, Npc
from rulebook.limits import Id
from rulebook.maps.grid import Square, require_floor
from rulebook.parts import Needs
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
        if objection := cannot_afford(table.state, figure, self.price(table.state)) or forbidden(
            table.state, figure
        ):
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
        goal = square_of(state, self.target)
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

    needs: ClassVar[Needs] = ("attacks",)
    label: ClassVar[str] = "Get to cover"
    least_ap: ClassVar[int] = TAKE_COVER_AP
    caption: ClassVar[str] = "gets to cover"

    @classmethod
    def price(cls, state: State) -> int:
        return TakeCover.price(state)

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


class GoTo(Intention, tag="go_to"):
    """Moves toward a square, however far, by the shortest known way. It can be unexplored.

    `ap` is the most to spend.
    """

    label: ClassVar[str] = "Go to"
    least_ap: ClassVar[int] = MOVE_AP
    caption: ClassVar[str] = "moves"

    to: Square

    def describe(self, state: State) -> str:
        return f"Go toward {self.to}"

    def refuse_as_an_order(self, state: State) -> None:
        where = ways_of(state, state.get(Figure, self.combatant))
        if where is None or self.to not in where[0]:
            require_floor(where[0] if where else None, self.to, "to")

    def destination(self, state: State, ap: int) -> Square | None:
        figure = state.get(Figure, self.combatant)
        where = ways_of(state, figure)
        if where is None:
            return None
        goal = self.to
        known_ways = where[0].steps_to([where[1]])
        if goal not in known_ways:
            goal = min(known_ways, key=lambda square: dist(square, self.to))
        return square_toward(state, figure, [goal], ap)

    def apply(self, table: Table) -> None:
        figure, ap = self.set_out(table)
        self.refuse_as_an_order(table.state)
        if not walk_to(table, figure, self.destination(table.state, ap)):
            raise Refusal(f"There is no way to get closer to {self.to}.")


class OpenDoor(Intention, tag="open_door"):
    """Moves to a door, and opens it if there is AP left.

    `ap` is the most to spend.
    """

    label: ClassVar[str] = "Open a door"
    least_ap: ClassVar[int] = DOOR_AP
    caption: ClassVar[str] = "goes to a door"

    door: Id

    def describe(self, state: State) -> str:
        return f"Go and open {door_in_orders(state, self.combatant, self.door)}"

    def refuse_as_an_order(self, state: State) -> None:
        door_for(state, state.get(Figure, self.combatant), self.door)

    def rehearse(self, state: State) -> State:
        return as_if_swung(state, self.combatant, self.door, to_open=True)

    def cost(self, state: State) -> int:
        return DOOR_AP + (MOVE_AP if self._handles(state) else 0)

    def _handles(self, state: State) -> list[Square]:
        """The free squares from which it can be opened, unless they stand on one."""
        figure = state.get(Figure, self.combatant)
        where = ways_of(state, figure)
        try:
            door = door_for(state, figure, self.door)
        except Refusal:
            return []
        if where is None or door.is_at_hand(where[1]):
            return []
        free = where[0].floor.difference(in_the_way(state, figure))
        return sorted(filter(door.is_at_hand, free))

    def destination(self, state: State, ap: int) -> Square | None:
        handles = self._handles(state)
        figure = state.get(Figure, self.combatant)
        return square_toward(state, figure, handles, ap) if handles else None

    def apply(self, table: Table) -> None:
        figure, ap = self.set_out(table)
        self.refuse_as_an_order(table.state)
        floor = ap_of(table.state, figure) - ap
        has_moved = walk_to(table, figure, self.destination(table.state, ap))
        if not has_moved or ap_of(table.state, figure) - DOOR_AP >= floor:
            why_not = table.attempt(SetDoor(combatant=figure.id, door=self.door))
            if why_not and not has_moved:
                raise Refusal(why_not)
