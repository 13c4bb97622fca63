"""What a player arranges for when they are not there: standing orders, and days away."""

from datetime import timedelta
from typing import Annotated, ClassVar

from pydantic import AwareDatetime, Field

from rulebook.events import Fact, Line
from rulebook.figures import Operator
from rulebook.limits import Id
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import control_and
from rulebook.standing_orders import DefaultTurn, Foresight, StandingOrders, standing_orders_of
from rulebook.state import Timer
from rulebook.table import Command, FigureCommand, Table

LONGEST_ABSENCE = timedelta(days=366)


def _stored_orders(table: Table, operator_id: str) -> StandingOrders:
    """An Operator's standing orders become an entity when they are first changed."""
    orders = standing_orders_of(table.state, operator_id)
    if orders.id:
        return orders
    return table.put(StandingOrders(id=table.new_id(), operator=operator_id))


class _Arrangement(FigureCommand):
    in_stories: ClassVar[bool] = False
    undoable: ClassVar[bool] = False

    operator: Id

    @property
    def actor(self) -> str:
        return self.operator

    @property
    def goes_on_in_a_pause(self) -> bool:
        return True


class StandingOrdersSet(Fact, tag="standing_orders_set"):
    who: Ref
    turn: DefaultTurn

    def line(self) -> Line:
        return Line(text=f"With no word from them: {self.turn.label}.")


class SetStandingOrders(_Arrangement, tag="set_standing_orders"):
    """Sets an Operator's standing orders. Whatever is left out stays as it is."""

    turn: DefaultTurn | None = None
    reroll_below: Annotated[int, Field(ge=0, le=20)] | None = None
    prophecy: Foresight | None = None
    late_core: bool | None = None
    auto_roll: bool | None = None

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        orders = _stored_orders(table, operator.id)
        if self.turn is not None:
            orders = table.change(orders, turn=self.turn)
        if self.reroll_below is not None:
            orders = table.change(orders, reroll_below=self.reroll_below)
        if self.prophecy is not None:
            orders = table.change(orders, prophecy=self.prophecy)
        if self.late_core is not None:
            orders = table.change(orders, late_core=self.late_core)
        if self.auto_roll is not None:
            orders = table.change(orders, auto_roll=self.auto_roll)
        table.head("sets standing orders", operator)
        table.tell(
            StandingOrdersSet(who=operator.ref, turn=orders.turn), to=control_and(operator.id)
        )


class AwayPlanned(Fact, tag="away_planned"):
    who: Ref
    is_going: bool

    def line(self) -> Line:
        if self.is_going:
            return Line(text=f"{self.who} will be away. The squad’s list has the dates.")
        return Line(text=f"{self.who} is not going away.")


class SetAway(_Arrangement, tag="set_away"):
    """Marks every Operator of that player as away. With no `until`, they are back.

    `starts` and `until` are ISO times with an offset.
    """

    starts: AwareDatetime | None = None
    until: AwareDatetime | None = None

    def apply(self, table: Table) -> None:
        named = table.operator(self.operator)
        starts = self.starts or table.now
        if self.until and self.until <= max(starts, table.now):
            raise Refusal("The absence must end after it starts, and after now.", field="until")
        if self.until and self.until - table.now > LONGEST_ABSENCE:
            raise Refusal("An absence can end a year from now at most.", field="until")
        table.head("", named)
        table.set_in(None)
        for operator in table.state.all(Operator):
            if operator.id == named.id or (named.player and operator.player == named.player):
                orders = _stored_orders(table, operator.id)
                table.change(
                    orders, away_from=starts if self.until else None, away_until=self.until
                )
                UpdateAway(operator=operator.id).apply(table)
        if not table.told:
            table.tell(AwayPlanned(who=named.ref, is_going=self.until is not None))


class WentAway(Fact, tag="away"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} is away, and their standing orders apply at once.")


class CameBack(Fact, tag="back"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} is back.")


class UpdateAway(Command, tag="update_away"):
    """Fired by a timer as an absence starts, and as it ends."""

    timer_label: ClassVar[str] = "{}’s days away start or end"
    in_stories: ClassVar[bool] = False
    undoable: ClassVar[bool] = False
    keeps_the_calendar: ClassVar[bool] = True

    operator: Id

    def apply(self, table: Table) -> None:
        for timer in table.state.all(Timer):
            if (timer.command["type"], timer.command.get("operator")) == (self.tag, self.operator):
                table.remove(timer)
        orders = standing_orders_of(table.state, self.operator)
        edges = [
            moment
            for moment in (orders.away_from, orders.away_until)
            if moment and moment > table.now
        ]
        if edges:
            table.set_timer(edges[0] - table.now, UpdateAway(operator=self.operator))
        away = len(edges) == 1
        stored = table.change(_stored_orders(table, self.operator), away=away)
        if not edges:
            table.change(stored, away_from=None, away_until=None)
        if away != orders.away and (operator := table.state.find(Operator, self.operator)):
            table.open_to_all()
            table.tell(WentAway(who=operator.ref) if away else CameBack(who=operator.ref))
