"""The doubles table: a mishap for whoever lost an exchange in which either side rolled doubles."""

from collections.abc import Callable
from dataclasses import dataclass

from rulebook.combat.board import change_combatant
from rulebook.combat.harm import wear_armor
from rulebook.dice.edges import Edge, Kind
from rulebook.dice.rolls import plain
from rulebook.events import TableRolled, Tone
from rulebook.figures import Figure, Operator
from rulebook.nerve.conviction import stress
from rulebook.table import Table


@dataclass(frozen=True)
class Mishap:
    name: str
    summary: str
    befall: Callable[[Table, Figure], object]


def _off_balance(table: Table, loser: Figure) -> None:
    table.change(loser, next_roll=(*loser.next_roll, Edge(Kind.BOTHER, "Off balance")))


def _rattled(table: Table, loser: Figure) -> None:
    if isinstance(loser, Operator):
        stress(table, loser.id, 1, "being Rattled")
    else:
        change_combatant(table, loser.id, rattled=True)


MISHAPS = (
    Mishap("Off balance", "a Bother on the next attack or check", _off_balance),
    Mishap(
        "Knocked down",
        "1 AP fewer next turn",
        lambda table, loser: change_combatant(table, loser.id, knocked_down=True),
    ),
    Mishap(
        "Exposed",
        "cover and Full Defense end",
        lambda table, loser: change_combatant(table, loser.id, cover=False, full_defense=False),
    ),
    Mishap(
        "Jammed",
        "the next attack costs 1 AP more",
        lambda table, loser: change_combatant(table, loser.id, jammed=True),
    ),
    Mishap(
        "Cracked plate",
        "armor loses 1 DR",
        lambda table, loser: wear_armor(table, loser.id, 1, "Cracked plate"),
    ),
    Mishap("Rattled", "1 Stress, or for an NPC Disadvantage on its next attack", _rattled),
)


def roll_doubles(table: Table, loser_ids: list[str]) -> None:
    """One die, however many lost."""
    roll = plain(1, len(MISHAPS), table.dice, "Doubles")
    mishap, losers = MISHAPS[roll.total - 1], list(map(table.figure, loser_ids))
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
            mishap.befall(table, loser)
