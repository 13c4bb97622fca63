"""Encounters that Control prepares ahead: a map or none, and the NPCs that will be on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from pydantic import Field

from rulebook.combat.templates import Preparation, Template, template_of
from rulebook.events import Fact, Line
from rulebook.limits import Id, Name
from rulebook.maps.grid import Drawing, Grid, Square, require_floor
from rulebook.maps.layout import BARE, Fittings, Layout
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.table import Table
from rulebook.tagged import added

MOST_PREPARED = 100
MOST_PLACED = 40


@dataclass(frozen=True, kw_only=True)
class Placement:
    id: str
    template: str
    square: Square | None = None
    hidden: bool = False
    unaware: bool = False
    patrol: tuple[Square, ...] = ()
    page: str | None = None
    """That of the person who it is."""


@dataclass(frozen=True, kw_only=True)
class Prepared:
    """Starting it leaves it as it is, to be used again."""

    id: str
    name: str
    grid: Grid | None = None
    npcs: tuple[Placement, ...] = ()
    fittings: Fittings = field(default_factory=Fittings)

    @cached_property
    def layout(self) -> Layout | None:
        return Layout(grid=self.grid, fittings=self.fittings) if self.grid else None

    @property
    def ground(self) -> Grid | None:
        return self.layout.ground if self.layout else None


class EncounterPrepared(Fact, tag="prepared"):
    prepared: Ref

    def line(self) -> Line:
        return Line(text=f"{self.prepared} is prepared.")


def add_prepared(table: Table, name: str, grid: Grid | None, fittings: Fittings = BARE) -> None:
    if len(table.state.all(Prepared)) >= MOST_PREPARED:
        raise Refusal(f"A campaign holds {MOST_PREPARED} prepared encounters. Delete one first.")
    prepared = table.put(Prepared(id=table.new_id(), name=name, grid=grid, fittings=fittings))
    table.tell(EncounterPrepared(prepared=Ref(prepared.id, prepared.name)), to=CONTROL)


def require_not_placed(page_id: str, others: Iterable[Placement]) -> None:
    if any(other.page == page_id for other in others):
        raise Refusal("That person is already in this encounter.", field="page")


class PrepareEncounter(Preparation, tag="prepare_encounter"):
    """Makes an encounter to start later, or changes the one that is named."""

    name: Name
    prepared: Id | None = None
    """One to rename."""
    map: Drawing | None = None

    def apply(self, table: Table) -> None:
        if self.prepared and self.map:
            raise Refusal("Change its map with resize_map and paint_map.", field="map")
        if self.prepared:
            table.change(table.state.get(Prepared, self.prepared), name=self.name)
            table.tell(EncounterPrepared(prepared=Ref(self.prepared, self.name)), to=CONTROL)
        else:
            add_prepared(table, self.name, Grid(self.map) if self.map else None)


class PrepareNpc(Preparation, tag="prepare_npc"):
    """Adds NPCs from a template to a prepared encounter."""

    prepared: Id
    template: Id
    count: Annotated[int, Field(ge=1, le=MOST_PLACED)] = 1
    square: Square | None = None
    """Several are put around it."""
    hidden: bool = False
    unaware: bool = added(False)

    def apply(self, table: Table) -> None:
        prepared = table.state.get(Prepared, self.prepared)
        template_of(table.state, self.template)
        if len(prepared.npcs) + self.count > MOST_PLACED:
            raise Refusal(f"A prepared encounter holds {MOST_PLACED} NPCs at most.", field="count")
        require_floor(prepared.ground, self.square, "square")
        npcs = list(prepared.npcs)
        for _ in range(self.count):
            square = None
            taken = [placement.square for placement in npcs if placement.square]
            if grid := prepared.ground:
                square = grid.free_square(taken, self.square or grid.far_side)
            npcs.append(
                Placement(
                    id=table.new_id(),
                    template=self.template,
                    square=square,
                    hidden=self.hidden,
                    unaware=self.unaware,
                )
            )
        table.change(prepared, npcs=tuple(npcs))


class UnprepareNpc(Preparation, tag="unprepare_npc"):
    """Takes an NPC out of a prepared encounter."""

    prepared: Id
    npc: Id

    def apply(self, table: Table) -> None:
        prepared = table.state.get(Prepared, self.prepared)
        if all(placement.id != self.npc for placement in prepared.npcs):
            raise Refusal(f"That NPC is no longer in {prepared.name}.", field="npc")
        table.change(
            prepared,
            npcs=tuple(placement for placement in prepared.npcs if placement.id != self.npc),
        )


class PreparedDeleted(Fact, tag="prepared_deleted"):
    prepared: Ref

    def line(self) -> Line:
        return Line(text=f"{self.prepared} is deleted.")


class DeletePrepared(Preparation, tag="delete_prepared"):
    """Deletes a prepared encounter."""

    prepared: Id

    def apply(self, table: Table) -> None:
        prepared = table.state.get(Prepared, self.prepared)
        table.remove(prepared)
        table.tell(PreparedDeleted(prepared=Ref(prepared.id, prepared.name)), to=CONTROL)


class TemplateDeleted(Fact, tag="template_deleted"):
    template: Ref

    def line(self) -> Line:
        return Line(text=f"The template {self.template} is deleted.")


class DeleteTemplate(Preparation, tag="delete_template"):
    """Deletes one of the campaign’s own NPC templates."""

    template: Id

    def apply(self, table: Table) -> None:
        template = table.state.get(Template, self.template)
        for prepared in table.state.all(Prepared):
            if any(placement.template == template.id for placement in prepared.npcs):
                raise Refusal(f"{prepared.name} uses it. Take it out of that encounter first.")
        table.remove(template)
        table.tell(TemplateDeleted(template=Ref(template.id, template.profile.name)), to=CONTROL)
