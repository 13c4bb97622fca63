"""Purses, goods and debts as a viewer may know them. All of the squad's are open to everyone."""

from dataclasses import dataclass

from rulebook.economy.holders import SQUAD, counted, credits_of, goods_of, pin_ref, pins_of
from rulebook.economy.loot import has_anything, lying_in
from rulebook.economy.shop import selling_price
from rulebook.figures import Npc
from rulebook.seat import Seat, reads
from rulebook.settings import Settings
from rulebook.sheet.gear import Slot
from rulebook.sheet.wares import Good, WareKind
from rulebook.state import Scene, State


@dataclass(frozen=True, kw_only=True)
class GoodView:
    name: str
    kind: WareKind
    quantity: int
    summary: str
    flavor: str
    sells_for: int
    can_be_equipped: bool
    slot: Slot | None


@dataclass(frozen=True, kw_only=True)
class LootView:
    holder: str
    name: str
    scene: str | None
    """Where it can be taken. It is null between Missions, or while only Control knows of it."""
    credits: int
    goods: tuple[GoodView, ...]

    @property
    def in_words(self) -> str:
        things = [counted(good.name, good.quantity) for good in self.goods]
        money = [f"{self.credits:,} credits"] if self.credits else []
        return f"{self.name}: {', '.join(things + money)}"


def _good(settings: Settings, good: Good) -> GoodView:
    ware = good.ware
    return GoodView(
        name=ware.name,
        kind=ware.kind,
        quantity=good.quantity,
        summary=settings.summary_of(ware)
        + (f", worn to {ware.dr - good.dr_lost}" if good.dr_lost else ""),
        flavor=ware.flavor,
        sells_for=selling_price(ware),
        can_be_equipped=ware.can_be_readied,
        slot=ware.slot,
    )


def project_goods(settings: Settings, goods: tuple[Good, ...]) -> tuple[GoodView, ...]:
    return tuple(_good(settings, good) for good in goods)


def project_stash(state: State) -> tuple[GoodView, ...]:
    return project_goods(state.settings, goods_of(state, SQUAD.id))


def project_loot(state: State, seat: Seat) -> tuple[LootView, ...]:
    keys = state.keys_of(seat)
    scenes = [scene.id for scene in state.all(Scene) if reads(keys, state.readers(scene.id))]
    places = {pile.holder: scene for scene in (None, *scenes) for pile in lying_in(state, scene)}
    if seat.is_control:
        others = [*(npc.ref for npc in state.all(Npc)), *map(pin_ref, pins_of(state))]
        known = {holder.id for holder in places}
        for holder in others:
            if holder.id not in known and has_anything(state, holder.id):
                places[holder] = None
                known.add(holder.id)
    return tuple(
        LootView(
            holder=holder.id,
            name=holder.name,
            scene=scene,
            credits=credits_of(state, holder.id),
            goods=project_goods(state.settings, goods_of(state, holder.id)),
        )
        for holder, scene in places.items()
    )
