"""What a fight cost: each figure as it came in, against how it is now."""

from rulebook.board.encounter import Encounter
from rulebook.combat.heat import heat_of
from rulebook.events import Tone
from rulebook.figures import Figure, Npc, Operator
from rulebook.seat import CONTROL
from rulebook.table import Table
from rulebook.tolls import retired_in_this_mission, tell_toll


def tell_aftermath(table: Table, encounter: Encounter) -> None:
    fates: dict[str, list[str]] = {
        "Dead": [],
        "Down": [],
        "Left the fight": [],
        "Still standing": [],
    }
    retired = retired_in_this_mission(table.state)
    for entrance in encounter.entrances:
        figure = table.state.find(Figure, entrance.id) or retired.get(entrance.id)
        left = not encounter.combatant(entrance.id)
        if isinstance(figure, Operator):
            tell_toll(table, figure, entrance, left=left and not figure.dead)
            fates["Dead"] += [figure.handle] * figure.dead
        elif isinstance(figure, Npc) and not figure.hidden:
            standing = "Left the fight" if left else "Still standing"
            fates[standing if figure.conscious else figure.wound.label].append(figure.handle)
    for fate, names in fates.items():
        if names:
            table.announce("aftermath", ", ".join(names), verdict=fate)
    text = f"The Mission’s Heat is {heat_of(table.state)}."
    verdict = f"Heat +{len(encounter.heated)}"
    table.announce("aftermath_heat", text, verdict=verdict, tone=Tone.WARN, to=CONTROL)
