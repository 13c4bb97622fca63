"""Control puts someone on a square: on the table, or on a prepared map."""

from dataclasses import replace
from typing import ClassVar

from rulebook.board.encounter import change_combatant, encounter_of
from rulebook.board.positions import occupants, put_on
from rulebook.board.scene_maps import map_in, situation_in
from rulebook.combat.prepared import Prepared, require_not_placed
from rulebook.combat.templates import Preparation
from rulebook.events import Fact, Line
from rulebook.exploring.patrols import Patrol
from rulebook.exploring.sight import look_around
from rulebook.limits import Id
from rulebook.maps.grid import Square, require_floor
from rulebook.pages import PageKind
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.table import Command, Table


class Placed(Fact, tag="placed"):
    numbers_are_public: ClassVar[bool] = True

    who: Ref
    square: Square

    def line(self) -> Line:
        return Line(text=f"{self.who} is placed on {self.square}.")


class Place(Command, tag="place"):
    """Puts someone on a square, at any time and at no cost."""

    in_stories: ClassVar[bool] = False

    combatant: Id
    to: Square

    def apply(self, table: Table) -> None:
        figure = table.figure(self.combatant)
        if not (encounter_of(table.state, figure.id) or situation_in(table.state, figure.scene)):
            raise Refusal(f"{figure.handle} is not in an encounter.")
        shown = map_in(table.state, figure.scene)
        require_floor(shown.ground if shown else None, self.to, "to")
        if other := occupants(table.state, figure.scene).get(self.to):
            raise Refusal(f"{other.handle} is on {self.to}.", field="to")
        table.set_in(figure.scene)
        put_on(table, figure, self.to)
        change_combatant(table, figure.id, cover=False)
        first = len(table.told)
        look_around(table, figure.scene)
        with table.telling_at(first):  # Who may know of it depends on where it is now.
            table.tell(Placed(who=table.figure(figure.id).ref, square=self.to))


class EditPlacement(Preparation, tag="edit_placement"):
    """Moves an NPC of a prepared encounter, hides it, or sets its awareness, patrol or `page`.

    What is left out stays as it is.
    """

    prepared: Id
    npc: Id
    to: Square | None = None
    hidden: bool | None = None
    unaware: bool | None = None
    patrol: Patrol | None = None
    page: Id | None = None
    """That of the person who it is, or `""` for nobody in particular."""

    def apply(self, table: Table) -> None:
        prepared = table.state.get(Prepared, self.prepared)
        old = next((npc for npc in prepared.npcs if npc.id == self.npc), None)
        if old is None:
            raise Refusal(f"That NPC is no longer in {prepared.name}.", field="npc")
        require_floor(prepared.ground, self.to, "to")
        for square in self.patrol or ():
            require_floor(prepared.layout.passable if prepared.layout else None, square, "patrol")
        if self.to and any(npc.square == self.to and npc != old for npc in prepared.npcs):
            raise Refusal(f"Another NPC is on {self.to}.", field="to")
        if self.page:
            table.page(self.page, PageKind.PERSON)
            require_not_placed(self.page, (npc for npc in prepared.npcs if npc != old))
        new = replace(
            old,
            square=self.to or old.square,
            hidden=old.hidden if self.hidden is None else self.hidden,
            unaware=old.unaware if self.unaware is None else self.unaware,
            patrol=old.patrol if self.patrol is None else self.patrol,
            page=old.page if self.page is None else self.page or None,
        )
        table.change(prepared, npcs=tuple(new if npc == old else npc for npc in prepared.npcs))
