"""A campaign's catalogue: the stock, with what Control has changed, hidden and added."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rulebook.combat.templates import Preparation
from rulebook.economy.stock import STOCK
from rulebook.events import Fact, Line
from rulebook.folding import fold
from rulebook.limits import Name
from rulebook.parts import Parts
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.sheet.wares import Ware, WareKind
from rulebook.state import State
from rulebook.table import Table

MOST_WARES = 500
_STOCK = {fold(ware.name): ware for ware in STOCK}


@dataclass(frozen=True, kw_only=True)
class Catalogue:
    id: str
    wares: tuple[Ware, ...]
    """Only those that are not as the stock has them."""


def _own(state: State) -> dict[str, Ware]:
    return {fold(ware.name): ware for catalogue in state.all(Catalogue) for ware in catalogue.wares}


def _all(state: State, key: None) -> dict[str, Ware]:
    return _STOCK | _own(state)


def is_in_the_game(ware: Ware, has: Parts) -> bool:
    needs = (
        (has.nerve, ware.score or ware.calms or ware.stress),
        (has.edge_dice, ware.wild_die or ware.condition),
        (has.programs, ware.kind is WareKind.PROGRAM),
    )
    return all(is_on or not is_needed for is_on, is_needed in needs)


def wares_of(state: State, *, hidden_too: bool) -> list[Ware]:
    return [
        ware
        for ware in state.once(_all, None).values()
        if (hidden_too or not ware.hidden) and is_in_the_game(ware, state.settings.has)
    ]


def find_ware(state: State, name: str, *, hidden_too: bool) -> Ware | None:
    """As it is held, which is never as a hidden one."""
    ware = state.once(_all, None).get(fold(name))
    if ware is None or (ware.hidden and not hidden_too):
        return None
    return ware.model_copy(update={"hidden": False})


def ware_called(state: State, name: str, *, hidden_too: bool) -> Ware:
    ware = find_ware(state, name, hidden_too=hidden_too)
    if ware and is_in_the_game(ware, state.settings.has):
        return ware
    raise Refusal(f"The catalogue has nothing called {name}.", field="item")


def is_stock(name: str) -> bool:
    return fold(name) in _STOCK


class CatalogueChanged(Fact, tag="catalogue_changed"):
    names: tuple[str, ...]

    def line(self) -> Line:
        what = ", ".join(self.names) if len(self.names) <= 3 else f"{len(self.names)} items"
        return Line(text=f"The catalogue changes: {what or 'nothing'}.")


class EditCatalogue(Preparation, tag="edit_catalogue"):
    """Adds `items` to the catalogue, each in place of any of its name.

    Those named in `remove` are deleted first, or if they are stock, put back as they were.
    """

    items: Annotated[tuple[Ware, ...], Field(max_length=MOST_WARES)] = ()
    remove: Annotated[tuple[Name, ...], Field(max_length=MOST_WARES)] = ()

    def apply(self, table: Table) -> None:
        before = _all(table.state, None)
        own = _own(table.state)
        for name in self.remove:
            own.pop(fold(name), None)
        own |= {fold(ware.name): ware for ware in self.items}
        after = _STOCK | own
        if len(after) > MOST_WARES:
            raise Refusal(f"A catalogue holds {MOST_WARES} items at most.", field="items")
        old = next(iter(table.state.all(Catalogue)), None)
        wares = tuple(ware for key, ware in own.items() if ware != _STOCK.get(key))
        table.put(Catalogue(id=old.id if old else table.new_id(), wares=wares))
        changed = (
            ware.name for key, ware in (before | after).items() if before.get(key) != after.get(key)
        )
        table.tell(CatalogueChanged(names=tuple(changed)), to=CONTROL)
