"""The doubles table: a mishap for whoever lost an exchange in which either side rolled doubles."""

from rulebook import hooks
from rulebook.board.encounter import change_combatant
from rulebook.dice.edges import Edge, Kind
from rulebook.dice.rolls import plain
from rulebook.events import TableRolled, Tone
from rulebook.figures import Figure, Operator
from rulebook.harm import wear_armor
from rulebook.mishaps import Mishap, Setback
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


def roll_doubles(table: Table, loser_ids: list[str]) -> None:
    """One die, however many lost."""
    roll = plain(1, len(table.settings.doubles), table.dice, "Doubles")
    mishap, losers = table.settings.doubles[roll.total - 1], list(map(table.figure, loser_ids))
    named = [each for each in losers if not each.hidden] or losers
    living = ", ".join(each.handle for each in named if not each.dead)
    table.tell(
        TableRolled(
            what="doubles",
            subject=named[0].id,
            roll=roll,
            verdict=mishap.name,
            text=f"{living}: {mishap.summary}" if living else "is nothing to the dead",
            tone=Tone.WARN,
        )
    )
    for loser in losers:
        if not loser.dead:
            _befall(table, loser, mishap)
