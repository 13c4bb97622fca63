"""Hidden NPCs. To players there is no such NPC: its turn is Control's, and its attack nobody's."""

from rulebook.events import Tone
from rulebook.figures import Npc
from rulebook.limits import Id
from rulebook.meetings import meet, meeting_of, someone_joins
from rulebook.refusal import Refusal
from rulebook.table import Command, Table


def make_an_entrance(table: Table, npcs: list[Npc]) -> None:
    """The Scene's cast meets NPCs of one kind."""
    cast, meeting = table.state.cast(npcs[0].scene), meeting_of(*npcs)
    if npcs[0].friendly:
        someone_joins(table, cast, meeting.name)
    meet(table, cast, meeting)


def reveal(table: Table, npc: Npc) -> None:
    npc = table.change(npc, hidden=False)
    table.announce("npc_revealed", npc.handle, about=npc, verdict="Revealed", tone=Tone.WARN)
    if not npc.dead:
        make_an_entrance(table, [npc])


class HideNpc(Command, tag="hide_npc"):
    """Hides an NPC from the players, or reveals it."""

    npc: Id
    hidden: bool = True

    def apply(self, table: Table) -> None:
        npc = table.state.get(Npc, self.npc)
        if npc.hidden == self.hidden:
            raise Refusal(f"{npc.handle} is already {'hidden' if npc.hidden else 'in sight'}.")
        table.set_in(npc.scene)
        if self.hidden:
            table.announce("npc_hidden", f"{npc.handle} slips out of sight.", about=npc)
            table.change(npc, hidden=True, seen=True)
        else:
            reveal(table, npc)
