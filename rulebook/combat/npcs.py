from itertools import count
from typing import Annotated

from pydantic import Field

from rulebook.combat.board import encounter_in
from rulebook.combat.encounters import join, leave
from rulebook.combat.weapons import WEAPONS, WeaponKey
from rulebook.figures import Npc
from rulebook.limits import MOST_NPCS, Id, Name
from rulebook.nerve.meetings import Tags, meet, meeting_of, someone_joins
from rulebook.refusal import Refusal
from rulebook.sheet.numbers import AttributeScore, DamageReduction, MaxHp, SkillRanks, trained
from rulebook.table import Command, Table

MOST_AT_ONCE = 12


class AddNpc(Command, Tags, tag="add_npc"):
    """Brings NPCs into a Scene, and into its fight if there is one."""

    name: Name
    count: Annotated[int, Field(ge=1, le=MOST_AT_ONCE)] = 1
    scene: Id | None = None
    hp: MaxHp = 10
    dr: DamageReduction = 0
    mind: AttributeScore = 5
    body: AttributeScore = 5
    soul: AttributeScore = 5
    skills: SkillRanks = {}  # noqa: RUF012
    weapons: Annotated[tuple[WeaponKey, ...], Field(max_length=len(WEAPONS))] = ()

    def apply(self, table: Table) -> None:
        scene = table.state.scene(self.scene)
        if len(table.state.all(Npc)) + self.count > MOST_NPCS:
            raise Refusal(f"At most {MOST_NPCS} NPCs can be in play. Remove some first.")
        table.set_in(scene.id)
        self.require_nemeses(table)
        added = [
            table.put(
                Npc(
                    id=table.new_id(),
                    number=table.state.next_number(Npc),
                    handle=self._free_name(table),
                    scene=scene.id,
                    hp=self.hp,
                    max_hp=self.hp,
                    dr=self.dr,
                    max_dr=self.dr,
                    mind=self.mind,
                    body=self.body,
                    soul=self.soul,
                    skills=trained(self.skills),
                    weapons=self.weapons,
                    stranger=self.stranger,
                    horror=self.horror,
                    nemesis_of=self.nemesis_of,
                )
            )
            for _ in range(self.count)
        ]
        table.announce("npcs_added", f"Enter {', '.join(npc.handle for npc in added)}.")
        if encounter := encounter_in(table.state, scene.id):
            join(table, encounter, [*added])
        meeting = meeting_of(*added)
        if self.joins:
            someone_joins(table, table.state.cast(scene.id), meeting.name)
        meet(table, table.state.cast(scene.id), meeting)

    def _free_name(self, table: Table) -> str:
        taken = {npc.handle for npc in table.state.all(Npc)}
        if self.count == 1 and not taken & {self.name, f"{self.name} 1"}:
            return self.name
        first = 2 if self.name in taken else 1
        return next(name for n in count(first) if (name := f"{self.name} {n}") not in taken)


class ShowNpc(Command, tag="show_npc"):
    npc: Id
    shown: bool = True

    def apply(self, table: Table) -> None:
        npc = table.change(table.state.get(Npc, self.npc), shown=self.shown)
        table.set_in(npc.scene)
        now = "open to all" if self.shown else "hidden again"
        table.announce("npc_shown", f"{npc.handle}’s numbers are {now}.", about=npc)


class RemoveNpc(Command, tag="remove_npc"):
    npc: Id

    def apply(self, table: Table) -> None:
        npc = table.state.get(Npc, self.npc)
        table.set_in(npc.scene)
        table.announce("npc_removed", f"{npc.handle} leaves the Scene.", about=npc)
        leave(table, npc)
        table.remove(npc)
