"""Hidden NPCs. To players there is no such NPC: its turn is Control's, and its attack nobody's."""

from rulebook.events import Fact, Line, Tone
from rulebook.figures import Npc
from rulebook.limits import Id
from rulebook.meetings import meet, meeting_of, someone_joins
from rulebook.refs import Ref, names
from rulebook.refusal import Refusal
from rulebook.secrecy import in_sight
from rulebook.table import Command, Table


class HorrorEntered(Fact, tag="horror_entered"):
    npcs: tuple[Ref, ...]

    def line(self) -> Line:
        return Line(verdict="A horror", text=names(self.npcs), tone=Tone.VOID)


def make_an_entrance(table: Table, npcs: list[Npc]) -> None:
    """The Scene's cast meets NPCs of one kind, if it can see them."""
    npcs = [npc for npc in npcs if in_sight(table.state, table.figure(npc.id))]
    if not npcs:
        return
    cast = table.state.cast(npcs[0].scene)
    meeting = meeting_of(*npcs)
    if meeting.horror:
        table.tell(HorrorEntered(npcs=tuple(npc.ref for npc in npcs)))
    if npcs[0].friendly:
        someone_joins(table, cast, meeting.name)
    meet(table, cast, meeting)


class Revealed(Fact, tag="npc_revealed"):
    who: Ref

    def line(self) -> Line:
        return Line(verdict="Revealed", text=self.who.name, tone=Tone.WARN)


def reveal(table: Table, npc: Npc) -> None:
    npc = table.change(npc, hidden=False, seen=npc.seen or not npc.out_of_sight)
    table.tell(Revealed(who=npc.ref))
    if not npc.dead:
        make_an_entrance(table, [npc])


class Hid(Fact, tag="npc_hidden"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} slips out of sight.")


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
            table.tell(Hid(who=npc.ref))
            table.change(npc, hidden=True, seen=True)
        else:
            reveal(table, npc)
