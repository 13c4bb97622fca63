"""What a fight cost: each figure as it came in, against how it is now."""

from enum import StrEnum

from rulebook.board.encounter import Encounter
from rulebook.combat.heat import heat_of
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Figure, Npc, Operator
from rulebook.refs import Ref, names
from rulebook.seat import CONTROL
from rulebook.secrecy import in_sight
from rulebook.table import Table
from rulebook.tagged import added
from rulebook.tolls import retired_in_this_mission, tell_toll


class Fate(StrEnum):
    DEAD = "dead"
    DOWN = "down"
    LEFT = "left_the_fight"
    STANDING = "still_standing"


class Aftermath(Fact, tag="aftermath"):
    fate: Fate
    figures: tuple[Ref, ...]
    bleeding: tuple[Ref, ...] | None = added(None)
    """Those of the Down who are still bleeding. The others are stable."""

    def line(self) -> Line:
        text = names(self.figures)
        if self.fate is Fate.DOWN and self.bleeding is not None:
            text = ", ".join(
                f"{figure} ({'bleeding' if figure in self.bleeding else 'stable'})"
                for figure in self.figures
            )
        return Line(verdict=self.fate.replace("_", " ").capitalize(), text=text)


class HeatBanked(Fact, tag="aftermath_heat"):
    gained: int
    heat: int

    def line(self) -> Line:
        text = f"The Mission’s Heat is {self.heat}."
        return Line(verdict=f"Heat +{self.gained}", text=text, tone=Tone.WARN)


def _fate_of(npc: Npc, *, left: bool) -> Fate:
    if npc.dead:
        return Fate.DEAD
    if not npc.conscious:
        return Fate.DOWN
    return Fate.LEFT if left else Fate.STANDING


def tell_aftermath(table: Table, encounter: Encounter) -> None:
    fates: dict[Fate, list[Ref]] = {fate: [] for fate in Fate}
    retired = retired_in_this_mission(table.state)
    for entrance in encounter.entrances:
        figure = table.state.find(Figure, entrance.id) or retired.get(entrance.id)
        left = not encounter.combatant(entrance.id)
        if isinstance(figure, Operator):
            tell_toll(table, figure, entrance, left=left and not figure.dead)
            if figure.dead:
                fates[Fate.DEAD].append(figure.ref)
        elif isinstance(figure, Npc) and in_sight(table.state, figure):
            fates[_fate_of(figure, left=left)].append(figure.ref)
    for fate, figures in fates.items():
        bleeding = None
        if fate is Fate.DOWN:
            bleeding = tuple(figure for figure in figures if table.figure(figure.id).bleeding)
        if figures:
            table.tell(Aftermath(fate=fate, figures=tuple(figures), bleeding=bleeding))
    table.tell(HeatBanked(gained=len(encounter.heated), heat=heat_of(table.state)), to=CONTROL)
