"""A person's wounds follow their NPC's, whichever command changed those."""

from collections import Counter
from collections.abc import Iterator

from rulebook import hooks
from rulebook.combat.people import Wounds
from rulebook.figures import Npc
from rulebook.state import State
from rulebook.table import Table
from rulebook.world.cast import record_wounds


@hooks.command_ended.listen
def _carry_wounds_over(table: Table, before: State) -> None:
    left = [entity for entity in table.removed.values() if isinstance(entity, Npc)]
    for npc in (*left, *table.state.all(Npc)):
        if npc.page:
            hp_lost = npc.max_hp - npc.hp
            record_wounds(table, npc.page, hp=hp_lost, dr=npc.max_dr - npc.dr, dead=npc.dead)


@hooks.faults.listen
def _faults_of_the_cast(state: State) -> Iterator[str]:
    for kind, pages in (
        ("NPCs", Counter(npc.page for npc in state.all(Npc) if npc.page)),
        ("records of wounds", Counter(wounds.page for wounds in state.all(Wounds))),
    ):
        if max(pages.values(), default=0) > 1:
            yield f"Two {kind} have the same `page`."
