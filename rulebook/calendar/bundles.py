"""Templates and prepared encounters that travel together, as in a Mission's file.

Within a bundle they go by keys of the writer's choosing. They get ids as they are added.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from rulebook.combat.prepared import (
    MOST_PLACED,
    MOST_PREPARED,
    Placement,
    Prepared,
    require_not_placed,
)
from rulebook.combat.templates import (
    MOST_TEMPLATES,
    Preparation,
    Profile,
    Template,
    every_starter,
)
from rulebook.economy.catalogue import find_ware
from rulebook.economy.holders import Holdings
from rulebook.events import Fact, Line
from rulebook.exploring.patrols import Patrol
from rulebook.figures import Look
from rulebook.limits import (
    MOST_GOODS,
    Difficulty,
    Id,
    Name,
    OptionalRemark,
    Price,
    Quantity,
    Reply,
    Seed,
    Upload,
)
from rulebook.mapping.importing import Doorway
from rulebook.mapping.squares import Pixels, Scale
from rulebook.mapping.walls import Stretch, require_room_for
from rulebook.maps.grid import Drawing, Grid, Square, require_floor
from rulebook.maps.layout import (
    MOST_DOORS,
    MOST_PINS,
    SIGHT,
    Door,
    Fit,
    Fittings,
    Layout,
    Lock,
    Pin,
)
from rulebook.maps.lines import MOST_SEGMENTS, Lines
from rulebook.markup.links import without_targets
from rulebook.refs import Ref, names
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.sheet.terms import Skill
from rulebook.sheet.wares import Good, Ware, WareKind, with_more
from rulebook.table import Table

MOST_IN_A_BUNDLE = 20
"""Of its encounters."""
Title = Annotated[str, Field(max_length=200)]
Stretches = Annotated[tuple[Stretch, ...], Field(max_length=MOST_SEGMENTS)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class BundledTemplate(Profile):
    key: Id
    name: Name
    note: OptionalRemark = ""
    face: Seed | None = None
    picture: Upload = ""


class BundledLock(_Part):
    skill: Skill
    tn: Difficulty


class BundledDoor(Doorway):
    secret: bool = False
    lock: BundledLock | None = None


class BundledGood(_Part):
    item: Name | Ware
    """The name of one in the catalogue, or the whole of it."""
    quantity: Quantity = 1


class BundledPin(_Part):
    square: Square
    text: Reply
    revealed: bool = False
    stops: bool = False
    credits: Price = 0
    goods: Annotated[tuple[BundledGood, ...], Field(max_length=MOST_GOODS)] = ()


class BundledMap(_Part):
    rows: Drawing
    picture: Upload = ""
    fit: tuple[Scale, Pixels, Pixels] | None = None
    """In the picture's pixels: a square's side, and the left and top of the first."""
    fog: bool = False
    sight: Annotated[int, Field(ge=0, le=SIGHT)] = SIGHT
    walls: Stretches = ()
    windows: Stretches = ()
    doors: Annotated[tuple[BundledDoor, ...], Field(max_length=MOST_DOORS)] = ()
    pins: Annotated[tuple[BundledPin, ...], Field(max_length=MOST_PINS)] = ()

    def layout(self, new_id: Callable[[], str]) -> Layout:
        grid = Grid(self.rows, self.picture)
        doors = (
            Door(
                id=new_id(),
                segment=door.segment,
                open=door.open and not (door.lock or door.secret),
                secret=door.secret,
                lock=Lock(door.lock.skill, door.lock.tn) if door.lock else None,
            )
            for door in self.doors
        )
        pins = (
            Pin(
                id=new_id(),
                square=pin.square,
                text=without_targets(pin.text),
                revealed=pin.revealed,
                stops=pin.stops,
            )
            for pin in self.pins
        )
        fittings = Fittings(
            walls=Lines(wall.segment for wall in self.walls),
            windows=Lines(window.segment for window in self.windows),
            doors=tuple(doors),
            pins=tuple(pins),
            fog=self.fog,
            sight=self.sight,
            fit=Fit(*self.fit) if self.fit and self.picture else None,
        )
        for pin in self.pins:
            if pin.square not in grid:
                raise Refusal(f"The pin on {pin.square} is off its map.", field="encounters")
        return Layout(grid=grid, fittings=require_room_for(fittings.cropped(grid)))


class BundledNpc(_Part):
    template: Id
    """The key of one in the bundle, or of a starter."""
    square: Square | None = None
    hidden: bool = False
    unaware: bool = False
    patrol: Patrol = ()
    person: Title | None = None
    """The title of the page of the person who it is."""


class BundledEncounter(_Part):
    key: Id
    name: Name
    map: BundledMap | None = None
    npcs: Annotated[tuple[BundledNpc, ...], Field(max_length=MOST_PLACED)] = ()


class Bundle(BaseModel):
    templates: Annotated[tuple[BundledTemplate, ...], Field(max_length=MOST_TEMPLATES)] = ()
    encounters: Annotated[tuple[BundledEncounter, ...], Field(max_length=MOST_IN_A_BUNDLE)] = ()


class BundleAdded(Fact, tag="bundle_added"):
    prepared: tuple[Ref, ...]
    """In the bundle's order."""

    def line(self) -> Line:
        return Line(text=f"Prepared: {names(self.prepared) or 'templates alone'}.")


class AddBundle(Preparation, Bundle, tag="add_bundle"):
    """Adds NPC templates, and prepared encounters with their maps and loot, in one step.

    Importing a Mission's file sends this. A template that the campaign has is not added again.
    """

    people: Annotated[dict[Title, Id], Field(max_length=MOST_IN_A_BUNDLE * MOST_PLACED)] = {}
    """The id of the page for each `person`. An NPC whose person has none is a plain one."""

    def read_ahead(self) -> None:
        """What is worked out from the walls is remembered, so the game does not wait for it."""
        for encounter in self.encounters:
            if encounter.map:
                layout = encounter.map.layout(str)
                _ = layout.ground.floor, layout.passable.floor

    def apply(self, table: Table) -> None:
        templates = {key: key for key in every_starter()}
        templates |= {one.key: _add_template(table, one) for one in self.templates}
        added = [_add_encounter(table, one, templates, self.people) for one in self.encounters]
        for kind, most, noun in (
            (Template, MOST_TEMPLATES, "templates"),
            (Prepared, MOST_PREPARED, "prepared encounters"),
        ):
            if len(table.state.all(kind)) > most:
                raise Refusal(f"A campaign holds {most} {noun} at most. Delete some first.")
        table.tell(BundleAdded(prepared=tuple(Ref(one.id, one.name) for one in added)), to=CONTROL)


def _add_template(table: Table, bundled: BundledTemplate) -> str:
    profile = Profile(**{name: getattr(bundled, name) for name in Profile.model_fields})
    look = Look(bundled.face, bundled.picture)
    wanted = Template(id="", profile=profile, note=bundled.note, look=look)
    for held in table.state.all(Template):
        if replace(held, id="") == wanted:
            return held.id
    return table.put(replace(wanted, id=table.new_id())).id


def _add_encounter(
    table: Table, bundled: BundledEncounter, templates: dict[str, str], people: dict[str, str]
) -> Prepared:
    prepared = Prepared(id=table.new_id(), name=bundled.name)
    if bundled.map:
        layout = bundled.map.layout(table.new_id)
        prepared = replace(prepared, grid=layout.grid, fittings=layout.fittings)
        for pin, loot in zip(layout.fittings.pins, bundled.map.pins, strict=True):
            _leave_loot(table, pin, loot)
    npcs: list[Placement] = []
    for npc in bundled.npcs:
        try:
            placement = _placement(table, npc, templates, prepared, npcs)
            if npc.person in people:
                require_not_placed(people[npc.person], npcs)
                placement = replace(placement, page=people[npc.person])
            npcs.append(placement)
        except Refusal as refusal:
            raise Refusal(f"In {bundled.name}: {refusal.message}", field="encounters") from None
    return table.put(replace(prepared, npcs=tuple(npcs)))


def _placement(
    table: Table,
    npc: BundledNpc,
    templates: dict[str, str],
    prepared: Prepared,
    others: list[Placement],
) -> Placement:
    if npc.template not in templates:
        raise Refusal(f"There is no template with the key {npc.template!r}.")
    require_floor(prepared.ground, npc.square, "square")
    for waypoint in npc.patrol:
        require_floor(prepared.layout.passable if prepared.layout else None, waypoint, "patrol")
    square = None
    if ground := prepared.ground:
        taken = [other.square for other in others if other.square]
        square = ground.free_square(taken, npc.square or ground.far_side)
    return Placement(
        id=table.new_id(),
        template=templates[npc.template],
        square=square,
        hidden=npc.hidden,
        unaware=npc.unaware,
        patrol=npc.patrol,
    )


def _leave_loot(table: Table, pin: Pin, loot: BundledPin) -> None:
    """An item that the catalogue does not have is a plain one, with no effect."""
    goods: tuple[Good, ...] = ()
    for good in loot.goods:
        ware = good.item
        if isinstance(ware, str):
            plain = Ware(name=ware, kind=WareKind.TOOL)
            ware = find_ware(table.state, ware, hidden_too=True) or plain
        goods = with_more(goods, Good(ware, good.quantity))
    if goods or loot.credits:
        table.put(Holdings(id=table.new_id(), holder=pin.id, credits=loot.credits, goods=goods))
