"""Bringing NPCs into a Scene, and taking them out."""

from itertools import count
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.board.encounter import encounter_in
from rulebook.board.positions import find_room
from rulebook.board.scene_maps import map_in, under_fog
from rulebook.combat.encounters import join, leave
from rulebook.combat.templates import Profile, template_of
from rulebook.events import Fact, Line
from rulebook.exploring.hiding import make_an_entrance
from rulebook.figures import Look, Npc
from rulebook.limits import MOST_NPCS, Id
from rulebook.maps.grid import Square, require_floor
from rulebook.meetings import Tags
from rulebook.refs import Ref, names
from rulebook.refusal import Refusal
from rulebook.secrecy import in_sight
from rulebook.sheet.numbers import trained
from rulebook.state import Scene
from rulebook.table import Command, Table
from rulebook.tagged import added

MOST_AT_ONCE = 12


def spawn(
    table: Table, scene: Scene, profile: Profile, look: Look, *, numbered: bool, hidden: bool
) -> Npc:
    if len(table.state.all(Npc)) >= MOST_NPCS:
        raise Refusal(f"At most {MOST_NPCS} NPCs can be in play. Remove some first.")
    # A hidden NPC that players never saw gives up its name, so that they find no gap in numbers.
    fog = under_fog(table.state, scene.id)
    holders = {npc.handle: npc for npc in table.state.all(Npc)}
    taken = {
        name
        for name, npc in holders.items()
        if hidden or fog or npc.seen or in_sight(table.state, npc)
    }
    handle = _free_name(taken, profile.name, numbered=numbered and not fog)
    if holder := holders.get(handle):
        table.change(holder, handle=_free_name(set(holders), profile.name, numbered=True))
    npc = Npc(
        id=table.new_id(),
        number=table.state.next_number(Npc),
        handle=handle,
        hidden=hidden,
        out_of_sight=fog,
        kind=profile.name if fog else "",
        scene=scene.id,
        hp=profile.hp,
        max_hp=profile.hp,
        dr=profile.dr,
        max_dr=profile.dr,
        mind=profile.mind,
        body=profile.body,
        soul=profile.soul,
        skills=trained(profile.skills),
        weapons=profile.weapons,
        items=tuple(item.model_copy(update={"id": table.new_id()}) for item in profile.items),
        stance=profile.stance,
        horror=profile.horror,
        look=look,
    )
    return table.put(npc)


def _free_name(taken: set[str], name: str, *, numbered: bool) -> str:
    if not (numbered or taken & {name, f"{name} 1"}):
        return name
    candidates = (f"{name} {number}" for number in count(2 if name in taken else 1))
    return next(candidate for candidate in candidates if candidate not in taken)


class NpcsAdded(Fact, tag="npcs_added"):
    npcs: tuple[Ref, ...]
    unseen: bool

    def line(self) -> Line:
        how = ", hidden" if self.unseen else ""
        return Line(text=f"Enter {names(self.npcs)}{how}.")


def announce_arrival(table: Table, npcs: list[Npc]) -> None:
    table.tell(NpcsAdded(npcs=tuple(npc.ref for npc in npcs), unseen=npcs[0].hidden))


def come_on(table: Table, scene: Scene, npcs: list[Npc], square: Square | None) -> None:
    """New NPCs take their places on the Scene's map, and in its fight if there is one."""
    shown = map_in(table.state, scene.id)
    require_floor(shown.ground if shown else None, square, "square")
    announce_arrival(table, npcs)
    if encounter := encounter_in(table.state, scene.id):
        join(table, encounter, [*npcs], square)
    else:
        for npc in npcs:
            find_room(table, npc, square)
    if not npcs[0].unseen:  # In fog they are met as they come into sight.
        make_an_entrance(table, npcs)


class AddNpc(Command, Profile, Tags, tag="add_npc"):
    """Brings NPCs into a Scene, and into its fight if there is one.

    It takes a `template` or a `name`.
    """

    template: Id | None = None
    """Gives whatever of the profile the command leaves out."""
    count: Annotated[int, Field(ge=1, le=MOST_AT_ONCE)] = 1
    scene: Id | None = None
    hidden: bool = False
    square: Square | None = None
    """Several are put around it."""
    unaware: bool = added(False)

    def _profile(self, table: Table) -> Profile:
        base = template_of(table.state, self.template).profile if self.template else Profile()
        given = self.model_fields_set & Profile.model_fields.keys()
        profile = base.model_copy(update={name: getattr(self, name) for name in given})
        if not profile.name:
            raise Refusal("Give the NPC a name, or choose a template.", field="name")
        return profile

    def apply(self, table: Table) -> None:
        scene = table.state.scene(self.scene)
        profile = self._profile(table)
        table.set_in(scene.id)
        self.require_nemeses(table)
        look = template_of(table.state, self.template).look if self.template else Look()
        npcs = []
        for _ in range(self.count):
            npc = spawn(table, scene, profile, look, numbered=self.count > 1, hidden=self.hidden)
            npc = table.change(
                npc,
                friendly=self.joins,
                stranger=self.stranger,
                nemesis_of=self.nemesis_of,
                unaware=self.unaware,
            )
            npcs.append(npc)
        come_on(table, scene, npcs, self.square)


class NpcShown(Fact, tag="npc_shown"):
    who: Ref
    shown: bool

    def line(self) -> Line:
        now = "open to all" if self.shown else "hidden again"
        return Line(text=f"{self.who}’s numbers are {now}.")


class ShowNpc(Command, tag="show_npc"):
    """Shows an NPC’s numbers to the players, or hides them."""

    in_stories: ClassVar[bool] = False

    npc: Id
    shown: bool = True

    def apply(self, table: Table) -> None:
        npc = table.change(table.state.get(Npc, self.npc), shown=self.shown)
        table.set_in(npc.scene)
        table.tell(NpcShown(who=npc.ref, shown=self.shown))


class NpcRemoved(Fact, tag="npc_removed"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} leaves the Scene.")


class RemoveNpc(Command, tag="remove_npc"):
    """Takes an NPC out of the game."""

    npc: Id

    def apply(self, table: Table) -> None:
        npc = table.state.get(Npc, self.npc)
        table.set_in(npc.scene)
        table.tell(NpcRemoved(who=npc.ref))
        leave(table, npc)
        table.remove(npc)
