"""Using goods, handing them over and taking them. In a fight each costs 1 AP."""

from typing import ClassVar

from rulebook.board.action_points import spend_ap_if_fighting
from rulebook.board.actions import FightAction, name_in_orders
from rulebook.board.encounter import encounter_of
from rulebook.board.positions import NEARBY, distance, next_to, not_in_one_fight
from rulebook.checks.sources import admitted
from rulebook.combat.attack import living_target
from rulebook.dice.edges import Edge, Kind, Pool
from rulebook.dice.rolls import throw
from rulebook.economy import loot
from rulebook.economy.catalogue import ware_called
from rulebook.economy.holders import (
    SQUAD,
    GoodsMoved,
    add_goods,
    counted,
    credits_of,
    goods_of,
    holder_called,
    mid_sentence,
    move_credits,
    move_goods,
    some_of,
    take_goods,
)
from rulebook.economy.payments import may_use
from rulebook.events import Fact, Line, RolledFact, Tone
from rulebook.figures import Figure, Operator
from rulebook.harm import heal, stabilize
from rulebook.limits import Id, Name, OptionalName, Price, Quantity
from rulebook.nerve.conviction import gain_conviction, stress
from rulebook.refs import Ref
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import CONTROL, Seat
from rulebook.sheet.wares import Good, Ware, WareKind
from rulebook.sheet.weapons import damage_dice
from rulebook.state import State
from rulebook.table import Command, Table

HANDLING_AP = 1
NO_STASH = "The stash is out of reach during a fight."


class _Handling(FightAction):
    least_ap: ClassVar[int] = HANDLING_AP

    combatant: Id

    def _begin(self, table: Table, caption: str) -> Figure:
        figure = table.figure(self.combatant)
        table.head(caption, figure)
        spend_ap_if_fighting(table, figure, HANDLING_AP, self.turn)
        return figure


class Dosed(RolledFact, tag="dosed"):
    numbers_are_public: ClassVar[bool] = True

    item: str

    def line(self) -> Line:
        return Line(verdict=self.item, tone=Tone.GOOD, rolls=(self.roll,))


class ItemUsed(Fact, tag="item_used"):
    numbers_are_public: ClassVar[bool] = True

    who: Ref
    item: str
    summary: str
    left: int

    def line(self) -> Line:
        return Line(text=f"{self.who} uses {self.item} ({self.summary}). {self.left} left.")


def tell_used(table: Table, figure: Figure, ware: Ware) -> None:
    left = sum(good.quantity for good in goods_of(table.state, figure.id) if good.name == ware.name)
    used = ItemUsed(
        who=figure.ref, item=ware.name, summary=table.settings.summary_of(ware), left=left
    )
    table.tell(used, to=None if figure.open_book else CONTROL)


def _dose(table: Table, patient: Figure, drug: Ware) -> None:
    if drug.heals:
        count, sides, bonus = damage_dice(drug.heals)
        roll = throw(Pool.of(count, sides, [Edge(Kind.FLAT, drug.name, bonus)]), table.dice)
        table.tell(Dosed(who=patient.ref, roll=roll, item=drug.name))
        if patient.bleeding:
            stabilize(table, patient)
        heal(table, patient.id, max(0, roll.total), drug.name)
    if drug.boosts:
        others = (edge for edge in table.figure(patient.id).next_roll if edge.source != drug.name)
        boost = admitted(table.has, [Edge(Kind.BOOST, drug.name, drug.boosts)])
        table.change(patient, next_roll=(*others, *boost))
    if isinstance(patient, Operator) and drug.calms:
        gain_conviction(table, patient.id, drug.calms, drug.name)
    if isinstance(patient, Operator) and drug.stress:
        stress(table, patient.id, drug.stress, drug.name)


class UseItem(_Handling, tag="use_item"):
    """Spends one of a drug, by its name, on its holder or on a `target` beside them."""

    label: ClassVar[str] = "Use an item"
    button_order: ClassVar[int | None] = 62

    item: Name
    target: Id | None = None

    @classmethod
    def is_offered_to(cls, state: State, figure: Figure) -> bool:
        return any(good.ware.kind is WareKind.DRUG for good in figure.goods)

    def describe(self, state: State) -> str:
        is_for_another = self.target not in (None, self.combatant)
        on_whom = f" on {name_in_orders(state, self.target)}" if is_for_another else ""
        return f"Use {self.item}{on_whom}"

    def refuse_as_an_order(self, state: State) -> None:
        some_of(state, state.get(Figure, self.combatant).ref, self.item)

    def apply(self, table: Table) -> None:
        user = table.figure(self.combatant)
        patient = user
        if self.target not in (None, user.id):
            patient = living_target(table.state, user, self.target or "")
        [good] = some_of(table.state, user.ref, self.item)
        drug = good.ware
        if drug.kind is not WareKind.DRUG:
            raise Refusal(f"{drug.name} is not something that is used up.", field="item")
        self._begin(
            table, f"uses {drug.name}" + (f" on {patient.handle}" if patient is not user else "")
        )
        table.forbid(not_in_one_fight(table.state, user, patient), field="target")
        is_near = patient is user or next_to(table.state, user, patient)
        table.require(is_near, f"Move next to {patient.handle} first.", field="target")
        only_heals = drug.heals and not (drug.calms or drug.boosts)
        is_unhurt = patient.open_book and patient.hp >= patient.max_hp
        table.require(
            not (only_heals and is_unhurt), f"{patient.handle} is unhurt.", field="target"
        )
        take_goods(table, user.ref, self.item)
        tell_used(table, user, drug)
        with table.felt_from(user):
            _dose(table, table.figure(patient.id), drug)


class HandOver(_Handling, tag="hand_over"):
    """Hands an `item`, by its name, `to` someone nearby or to `squad`, which is the stash."""

    label: ClassVar[str] = "Hand over"
    button_order: ClassVar[int | None] = 75

    item: Name
    quantity: Quantity = 1
    to: Id

    @classmethod
    def is_offered_to(cls, state: State, figure: Figure) -> bool:
        return bool(figure.goods)

    def describe(self, state: State) -> str:
        to = "the stash" if self.to == SQUAD.id else name_in_orders(state, self.to)
        return f"Hand {counted(self.item, self.quantity)} to {to}"

    def refuse_as_an_order(self, state: State) -> None:
        some_of(state, state.get(Figure, self.combatant).ref, self.item, self.quantity)

    def apply(self, table: Table) -> None:
        giver = self._begin(table, "hands something over")
        to = SQUAD
        if self.to == SQUAD.id:
            table.require(not encounter_of(table.state, giver.id), NO_STASH, field="to")
        else:
            taker = living_target(table.state, giver, self.to, "to")
            if taker.id == giver.id:
                raise Refusal("Choose someone else.", field="to")
            table.forbid(not_in_one_fight(table.state, giver, taker), field="to")
            is_near = distance(table.state, giver, taker) <= NEARBY
            table.require(is_near, f"{taker.handle} is over {NEARBY} squares away.", field="to")
            to = taker.ref
        move_goods(table, giver.ref, to, self.item, self.quantity)


class TakeLoot(_Handling, tag="take_loot"):
    """Takes an `item`, or else everything, from a `source`: someone fallen, a pin, or `squad`."""

    label: ClassVar[str] = "Take loot"
    button_order: ClassVar[int | None] = 76

    source: Id
    item: OptionalName = ""
    quantity: Quantity = 1

    @classmethod
    def is_offered_to(cls, state: State, figure: Figure) -> bool:
        return isinstance(figure, Operator) and bool(loot.lying_in(state, figure.scene))

    def describe(self, state: State) -> str:
        return f"Take {counted(self.item, self.quantity) if self.item else 'the loot'}"

    def _source(self, table: Table, taker: Figure) -> Ref:
        if self.source == SQUAD.id:
            table.require(not encounter_of(table.state, taker.id), NO_STASH, field="source")
            if not self.item:
                raise Refusal("Say what to take from the stash.", field="item")
            return SQUAD
        for pile in loot.lying_in(table.state, taker.scene):
            if pile.holder.id == self.source:
                table.forbid(pile.out_of_reach(table.state, taker), field="source")
                return pile.holder
        raise Refusal("There is nothing there to take.", field="source")

    def apply(self, table: Table) -> None:
        taker = self._begin(table, "takes loot" if self.source != SQUAD.id else "visits the stash")
        source = self._source(table, taker)
        if self.item:
            move_goods(table, source, taker.ref, self.item, self.quantity)
            return
        for good in goods_of(table.state, source.id):
            move_goods(table, source, taker.ref, good.name, good.quantity)
        credits = credits_of(table.state, source.id)
        move_credits(table, source, -credits, f"Taken by {taker.handle}")
        move_credits(table, taker.ref, credits, f"From {mid_sentence(source)}")


class LootLeft(Fact, tag="loot_left"):
    holder: Ref
    credits: int

    def line(self) -> Line:
        return Line(text=f"{self.holder} has {self.credits:,} credits to be found.")


def _set_with(table: Table, holder: Ref) -> None:
    """Loot is Control's secret until it can be taken."""
    if holder == SQUAD:
        table.open_to_all()
    elif operator := table.state.find(Operator, holder.id):
        table.set_in(operator.scene)
    else:
        table.room = CONTROL


class GrantItem(Command, tag="grant_item"):
    """Gives an `item` of the catalogue `to` an Operator, an NPC, a pin or `squad`, for nothing.

    With `plain` it can have any name, and has no effect. An NPC or a pin can be given `credits`.
    """

    to: Id
    item: OptionalName = ""
    quantity: Quantity = 1
    plain: bool = False
    credits: Price = 0

    def apply(self, table: Table) -> None:
        holder = holder_called(table.state, self.to, "to")
        _set_with(table, holder)
        if not (self.item or self.credits):
            raise Refusal("Choose an item.", field="item")
        if self.item:
            ware = Ware(name=self.item, kind=WareKind.TOOL)
            if not self.plain:
                ware = ware_called(table.state, self.item, hidden_too=True)
            add_goods(table, holder, Good(ware, self.quantity))
            table.tell(GoodsMoved(source=None, to=holder, item=ware.name, quantity=self.quantity))
        if self.credits:
            move_credits(table, holder, self.credits, "From Control")
            if table.room == CONTROL:
                table.tell(LootLeft(holder=holder, credits=credits_of(table.state, holder.id)))


class DiscardItem(Command, tag="discard_item"):
    """Takes an `item` out of the game. Its `holder` is an Operator, an NPC, a pin or `squad`."""

    is_routine: ClassVar[bool] = True

    holder: Id
    item: Name
    quantity: Quantity = 1

    def authorize(self, state: State, seat: Seat) -> None:
        if not may_use(state, seat, self.holder):
            raise NotYours("You can only use what is your own Operators’, or the squad’s.")

    def apply(self, table: Table) -> None:
        holder = holder_called(table.state, self.holder, "holder")
        _set_with(table, holder)
        move_goods(table, holder, None, self.item, self.quantity)
