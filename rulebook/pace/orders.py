"""Writing and handing in orders. They are plans and not yet play, so they are never undone."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.board.actions import FightAction
from rulebook.board.encounter import (
    ACTION_POINTS,
    Encounter,
    combatant_of,
    encounter_of,
    whole_turn_of,
)
from rulebook.combat.attack import living_target
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Figure, Operator
from rulebook.limits import Id
from rulebook.markup.drafts import read_narration
from rulebook.pace.rehearsal import cover_warning, read_action, rehearsed
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL, control_and
from rulebook.standing_orders import standing_orders_of
from rulebook.state import State, Timer
from rulebook.table import FigureCommand, Table
from rulebook.tagged import Json
from rulebook.talk import refuse_more_readers


class Fallback(StrEnum):
    """What to do about an attack whose target is gone or out of reach."""

    NEAREST = "nearest"
    HOLD = "hold"


@dataclass(frozen=True, kw_only=True)
class Orders:
    id: str = ""
    combatant: str
    encounter: str
    round: int
    actions: tuple[Json, ...] = ()
    fallback: Fallback = Fallback.NEAREST
    says: str = ""
    readers: tuple[str, ...] = ("everyone",)
    """Who could read the Scene when `says` was written. Nobody who comes later reads that."""
    handed_in: bool = False
    """The round waits until orders are handed in, though its deadline plays them as they are."""

    @property
    def commands(self) -> list[FightAction]:
        return [read_action(stored, self.combatant) for stored in self.actions]


def all_orders(state: State, encounter: Encounter) -> dict[str, Orders]:
    """This round's orders, by the id of their combatant."""
    return {
        orders.combatant: orders
        for orders in state.all(Orders)
        if (orders.encounter, orders.round) == (encounter.id, encounter.round)
        and encounter.pace == "orders"
        and encounter.combatant(orders.combatant)
    }


def awaited(state: State, encounter: Encounter) -> list[Operator]:
    """Those who can act, are not away, and have not handed in."""
    done = {key for key, orders in all_orders(state, encounter).items() if orders.handed_in}
    return [
        figure
        for figure in encounter.figures(state)
        if isinstance(figure, Operator)
        and figure.conscious
        and not (figure.id in done or standing_orders_of(state, figure.id).away)
    ]


def all_are_in(state: State, encounter: Encounter) -> bool:
    orders = all_orders(state, encounter).values()
    answered = any(given.handed_in and state.find(Operator, given.combatant) for given in orders)
    return answered and not awaited(state, encounter)


def as_planned(state: State, figure_id: str) -> State:
    """The board on which their next action is worked out. At the live pace, the board as it is."""
    encounter = encounter_of(state, figure_id)
    if encounter is None or encounter.pace != "orders":
        return state
    orders = all_orders(state, encounter).get(figure_id)
    return rehearsed(state, state.get(Figure, figure_id), orders.commands if orders else ())


def warning_for(state: State, figure_id: str, *more: FightAction) -> str:
    """What their orders so far would fall short of, with any more actions added."""
    encounter = encounter_of(state, figure_id)
    orders = all_orders(state, encounter).get(figure_id) if encounter else None
    if orders is None:
        return ""
    return cover_warning(state, state.get(Figure, figure_id), [*orders.commands, *more])


class OrdersUnplayed(Fact, tag="orders_unplayed"):
    who: Ref

    def line(self) -> Line:
        return Line(verdict="Dropped", text=f"{self.who}’s turn never came.")


def drop_stale_orders(table: Table) -> None:
    current = {
        orders.id
        for encounter in table.state.all(Encounter)
        for orders in all_orders(table.state, encounter).values()
    }
    for orders in table.state.all(Orders):
        if orders.id not in current:
            table.remove(orders)
            if figure := table.state.find(Operator, orders.combatant):
                to = control_and(figure.id)
                table.tell(OrdersUnplayed(who=figure.ref), to=to)
            hand_back_the_post(table, orders)


class PostReturned(Fact, tag="post_returned"):
    text: str

    def line(self) -> Line:
        return Line(verdict="Not posted", text=self.text)


def hand_back_the_post(table: Table, orders: Orders) -> None:
    """A post that will never be told goes to its writer's log, so that it is not lost."""
    if orders.says:
        to = control_and(orders.combatant)
        table.tell(PostReturned(text=orders.says), to=to)


class _Ordering(FigureCommand):
    in_stories: ClassVar[bool] = False
    undoable: ClassVar[bool] = False
    tells_its_own_post: ClassVar[bool] = True

    combatant: Id
    round: int | None = None
    """The round as the sender saw it."""

    @property
    def actor(self) -> str:
        return self.combatant

    def so_far(self, table: Table) -> Orders:
        figure = table.figure(self.combatant)
        encounter = encounter_of(table.state, self.combatant)
        if encounter is None:
            raise Refusal(f"{figure.handle} is not in an encounter.")
        if encounter.pace != "orders":
            raise Refusal("This fight runs turn by turn, and takes no orders.")
        if self.round not in (None, encounter.round):
            raise Refusal("That round has been played. Look at the board, and give new orders.")
        if not figure.conscious:
            raise Refusal(f"{figure.handle} is {figure.plight}, and cannot act.")
        table.head("gives orders", figure)
        blank = Orders(combatant=figure.id, encounter=encounter.id, round=encounter.round)
        orders = all_orders(table.state, encounter).get(figure.id, blank)
        if self.says:
            read_narration(self.says)
            if orders.says not in self.says:
                hand_back_the_post(table, orders)
            readers = table.state.readers(figure.scene)
            refuse_more_readers(table, self, readers)
            orders = replace(orders, says=self.says, readers=tuple(sorted(readers)))
        return replace(orders, id=orders.id or table.new_id())

    def checked(self, table: Table, given: tuple[Json, ...]) -> tuple[Json, ...]:
        """Only what can never work is refused. The rest depends on the board at their turn."""
        state = table.state
        figure = table.figure(self.combatant)
        actions = [read_action(stored, figure.id) for stored in given]
        for action in actions:
            action.authorize(state, table.seat)
            action.refuse_what_is_off(table.has)
            if target := action.target_id:
                living_target(state, figure, target, "actions")
            action.refuse_as_an_order(state)
        start, end = (
            combatant_of(rehearsed(state, figure, plan), figure.id).ap for plan in ([], actions)
        )
        most = whole_turn_of(state, combatant_of(state, figure.id))
        if start - end > most:
            raise Refusal(
                f"Those orders take {table.settings.words.ap(start - end)}, "
                f"and a round has {most}.",
                field="actions",
            )
        kept = (action for action in actions if action.tag != "end_turn")
        return tuple(
            {"type": action.tag, **action.model_dump(mode="json", exclude_defaults=True)}
            for action in kept
        )


class AddOrder(_Ordering, tag="add_order"):
    """Adds one action to a combatant’s orders for this round."""

    action: Json

    def apply(self, table: Table) -> None:
        orders = self.so_far(table)
        table.put(replace(orders, actions=self.checked(table, (*orders.actions, self.action))))


class OrdersIn(Fact, tag="orders_in"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who}’s orders are in.")


class OrdersGiven(Fact, tag="orders"):
    who: Ref
    orders: tuple[str, ...]

    def line(self) -> Line:
        return Line(text=f"{'; '.join(self.orders) or 'Do nothing'}.")


class OrdersWarning(Fact, tag="orders_warning"):
    who: Ref
    warning: str

    def line(self) -> Line:
        return Line(text=self.warning, tone=Tone.WARN)


class SubmitOrders(_Ordering, tag="submit_orders"):
    """Hands in a combatant’s orders. They can be revised until the round runs.

    `actions` is a list of the fight's commands, which can leave out who acts.
    """

    takes_the_post: ClassVar[bool] = True

    actions: Annotated[tuple[Json, ...], Field(max_length=ACTION_POINTS + 1)] | None = None
    """Left out, those that have been added so far."""
    fallback: Fallback | None = None

    def apply(self, table: Table) -> None:
        before = self.so_far(table)
        figure = table.figure(self.combatant)
        actions = before.actions if self.actions is None else self.checked(table, self.actions)
        orders = table.put(
            replace(
                before, actions=actions, fallback=self.fallback or before.fallback, handed_in=True
            )
        )
        is_operator = isinstance(figure, Operator)
        if is_operator and not before.handed_in:
            table.tell(OrdersIn(who=figure.ref))
        to = control_and(figure.id) if is_operator else CONTROL
        given = tuple(action.describe(table.state) for action in orders.commands)
        table.tell(OrdersGiven(who=figure.ref, orders=given), to=to)
        if warning := cover_warning(table.state, figure, orders.commands):
            table.tell(OrdersWarning(who=figure.ref, warning=warning), to=to)
        for timer in table.state.all(Timer):
            if timer.renewed and timer.command.get("encounter") == orders.encounter:
                table.change(timer, renewed=False)


class ClearOrders(_Ordering, tag="clear_orders"):
    """Takes back orders, so that the round waits for them again. Their post is kept."""

    post_too: bool = False

    def apply(self, table: Table) -> None:
        orders = table.put(replace(self.so_far(table), actions=(), handed_in=False))
        if self.post_too:
            hand_back_the_post(table, orders)
        if self.post_too or not orders.says:
            table.remove(orders)
