"""The lasting cast: people with pages, who become NPCs in a Scene and keep their wounds after."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.combat.npcs import come_on, spawn
from rulebook.combat.people import Wounds, as_the_person, is_dead, profile_for, wounds_of
from rulebook.combat.templates import Profile
from rulebook.events import Fact, Line
from rulebook.figures import Npc
from rulebook.limits import Id
from rulebook.maps.grid import Square
from rulebook.pages import PageFacts, PageKind, npc_of
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.sheet.gear import CustomWeapon, Program
from rulebook.state import State
from rulebook.table import Command, Table
from rulebook.tagged import added


def record_wounds(table: Table, page_id: str, *, hp: int, dr: int, dead: bool) -> None:
    """Someone who has lost nothing has no record."""
    old = wounds_of(table.state, page_id)
    if (hp, dr, dead) == ((old.hp, old.dr, old.dead) if old else (0, 0, False)):
        return
    table.touched.add(page_id)
    if hp or dr or dead:
        table.put(
            Wounds(id=old.id if old else table.new_id(), page=page_id, hp=hp, dr=dr, dead=dead)
        )
    elif old:
        table.remove(old)


def profile_of(npc: Npc) -> Profile:
    """The stat block that would make this NPC again, unhurt."""
    return Profile.model_construct(
        hp=npc.max_hp,
        dr=npc.max_dr,
        mind=npc.mind,
        body=npc.body,
        soul=npc.soul,
        skills=dict(npc.skills),
        weapons=npc.weapons,
        items=tuple(item for item in npc.items if isinstance(item, CustomWeapon | Program)),
        stance=npc.stance,
        horror=npc.horror,
    )


def _require_offstage(state: State, page: PageFacts) -> None:
    if npc := npc_of(state, page.id):
        raise Refusal(f"{page.title} is already in {state.scene(npc.scene).title}.", field="page")


class BringIn(Command, tag="bring_in"):
    """Brings a person’s `page` into a Scene as an NPC, and into its fight, with their wounds."""

    page: Id
    scene: Id | None = None
    joins: bool = False
    """They are on the squad's side."""
    stranger: bool = False
    hidden: bool = False
    square: Square | None = None

    def apply(self, table: Table) -> None:
        page = table.page(self.page, PageKind.PERSON)
        scene = table.state.scene(self.scene)
        _require_offstage(table.state, page)
        if is_dead(table.state, page):
            raise Refusal(f"{page.title} is dead. Their page’s Wounds can change that.")
        table.set_in(scene.id)
        table.touched.add(page.id)
        profile = profile_for(page, table.settings)
        npc = spawn(table, scene, profile, page.look, numbered=False, hidden=self.hidden)
        npc = as_the_person(table.state, npc, page)
        npc = table.put(replace(npc, friendly=self.joins, stranger=self.stranger))
        come_on(table, scene, [npc], self.square)


class NpcKept(Fact, tag="npc_kept"):
    who: Ref
    page: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} is kept, with the page {self.page}.")


class KeepNpc(Command, tag="keep_npc"):
    """Ties an NPC to a person’s `page`, which takes its stat block if it has none."""

    in_stories: ClassVar[bool] = False

    npc: Id
    page: Id

    def apply(self, table: Table) -> None:
        npc = table.state.get(Npc, self.npc)
        page = table.page(self.page, PageKind.PERSON)
        if npc.page and table.find_page(npc.page):
            raise Refusal(f"{npc.handle} already has a page.", field="npc")
        _require_offstage(table.state, page)
        table.touched.add(page.id)
        table.change(npc, page=page.id)
        table.tell(NpcKept(who=npc.ref, page=page.ref), to=CONTROL)


class WoundsSet(Fact, tag="wounds_set"):
    page: Ref
    hp_lost: int
    dead: bool
    hp: str = added("HP")

    def line(self) -> Line:
        if self.dead:
            return Line(text=f"{self.page} is dead.")
        how = f"has lost {self.hp_lost} {self.hp}" if self.hp_lost else "is unhurt"
        return Line(text=f"{self.page} {how}.")


class SetWounds(Command, tag="set_wounds"):
    """Heals, hurts, kills or revives a person who is in no Scene. Only Control is told."""

    in_stories: ClassVar[bool] = False

    page: Id
    hp_lost: Annotated[int, Field(ge=0, le=9_999)] = 0
    dr_lost: Annotated[int, Field(ge=0, le=99)] = 0
    dead: bool = False

    def apply(self, table: Table) -> None:
        page = table.page(self.page, PageKind.PERSON)
        _require_offstage(table.state, page)
        record_wounds(table, page.id, hp=self.hp_lost, dr=self.dr_lost, dead=self.dead)
        hp = table.settings.words.hp
        table.tell(
            WoundsSet(page=page.ref, hp_lost=self.hp_lost, dead=self.dead, hp=hp), to=CONTROL
        )
