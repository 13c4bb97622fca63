from dataclasses import replace

from rulebook.board.encounter import encounter_of
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Npc, Operator, Stance
from rulebook.meetings import meet, meeting_of
from rulebook.refs import Ref
from rulebook.table import Table
from rulebook.tolls import entrance_of


class BecameHorror(Fact, tag="became_horror"):
    who: Ref

    def line(self) -> Line:
        return Line(
            verdict=f"{self.who} becomes a horror",
            text="It attacks everyone near, and Control plays it now.",
            tone=Tone.VOID,
        )


def become_horror(table: Table, operator: Operator) -> None:
    """The Operator is lost, and a hostile NPC at full HP takes their place, in a fight too."""
    table.change(
        operator,
        dead=True,
        effects=(),
        next_roll=(),
        fate=f"Became a horror{table.state.whereabouts(operator)}",
    )
    table.tell(BecameHorror(who=operator.ref))
    if operator.scene is None:
        return
    horror = table.put(
        Npc(
            id=table.new_id(),
            number=table.state.next_number(Npc),
            handle=f"{operator.handle}’s horror",
            scene=operator.scene,
            mind=operator.mind,
            body=operator.body,
            soul=operator.soul,
            hp=operator.max_hp,
            max_hp=operator.max_hp,
            dr=operator.dr,
            max_dr=operator.max_dr,
            skills=operator.skills,
            weapons=operator.weapons,
            items=tuple(item for item in operator.items if item.kind == "weapon"),
            horror=True,
            stance=Stance.RAMPAGE,
        )
    )
    if encounter := encounter_of(table.state, operator.id):
        table.change(
            encounter,
            entrances=(*encounter.entrances, entrance_of(horror)),
            active=horror.id if encounter.active == operator.id else encounter.active,
            combatants=tuple(
                replace(combatant, id=horror.id) if combatant.id == operator.id else combatant
                for combatant in encounter.combatants
            ),
        )
    meet(table, table.state.allies(operator), meeting_of(horror))
