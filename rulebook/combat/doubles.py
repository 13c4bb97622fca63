"""The doubles table: a mishap for whoever lost an exchange in which either side rolled doubles."""

from typing import ClassVar

from rulebook import hooks
from rulebook.board.encounter import change_combatant
from rulebook.dice.edges import Edge, Kind
from rulebook.dice.rolls import plain
from rulebook.events import Line, RolledFact, Tone
from rulebook.figures import Figure, Operator
from rulebook.harm import wear_armor
from rulebook.mishaps import Mishap, Setback
from rulebook.refs import Ref, names
from rulebook.secrecy import in_sight
from rulebook.table import Table


def _befall(table: Table, loser: Figure, mishap: Mishap) -> None:
    match mishap.setback:
        case Setback.BOTHER:
            table.change(loser, next_roll=(*loser.next_roll, Edge(Kind.BOTHER, mishap.name)))
        case Setback.LOSE_AP:
            change_combatant(table, loser.id, knocked_down=True)
        case Setback.EXPOSED:
            change_combatant(table, loser.id, cover=False, full_defense=False)
        case Setback.JAMMED:
            change_combatant(table, loser.id, jammed=True)
        case Setback.LOSE_DR:
            wear_armor(table, loser.id, 1, mishap.name)
        case Setback.STRESS if isinstance(loser, Operator):
            hooks.stressed(table, loser, 1, f"being {mishap.name}")
        case Setback.STRESS:
            change_combatant(table, loser.id, rattled=True)


class Doubles(RolledFact, tag="doubles"):
    numbers_are_public: ClassVar[bool] = True

    mishap: Mishap
    victims: tuple[Ref, ...]

    def line(self) -> Line:
        text = "is nothing to the dead"
        if self.victims:
            text = f"{names(self.victims)}: {self.mishap.summary}"
        return Line(verdict=self.mishap.name, text=text, tone=Tone.WARN, rolls=(self.roll,))


def roll_doubles(table: Table, loser_ids: list[str]) -> None:
    """One die is rolled, however many lost."""
    roll = plain(1, len(table.settings.doubles), table.dice, "Doubles")
    mishap = table.settings.mishaps[roll.total - 1]
    losers = list(map(table.figure, loser_ids))
    named = [loser for loser in losers if in_sight(table.state, loser)] or losers
    living = tuple(loser.ref for loser in named if not loser.dead)
    table.tell(Doubles(who=named[0].ref, roll=roll, mishap=mishap, victims=living))
    for loser in losers:
        if not loser.dead:
            _befall(table, loser, mishap)
