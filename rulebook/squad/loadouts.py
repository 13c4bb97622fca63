"""What a new Operator starts with."""

from dataclasses import dataclass

from rulebook.economy.catalogue import is_in_the_game
from rulebook.economy.holders import add_goods, counted, move_credits
from rulebook.economy.readying import put_to_use
from rulebook.economy.stock import STOCK_BY_NAME
from rulebook.figures import Operator
from rulebook.parts import Parts
from rulebook.sheet.terms import Term
from rulebook.sheet.wares import Good, WareKind
from rulebook.table import Table

STARTING_CREDITS = 500


class LoadoutName(Term):
    HEAVY = "heavy"
    TECH = "tech"
    SLICK = "slick"
    DARK = "dark"


@dataclass(frozen=True)
class Loadout:
    line: str
    in_use: tuple[str, ...]
    """Two weapons, armor and CyberTech, by their names in the stock."""
    carried: tuple[tuple[str, int], ...]

    def in_a_game_with(self, has: Parts) -> "Loadout":
        def had(name: str) -> str:
            return name if is_in_the_game(STOCK_BY_NAME[name], has) else _IN_ITS_PLACE[name]

        carried = tuple((had(name), quantity) for name, quantity in self.carried)
        return Loadout(self.line, tuple(map(had, self.in_use)), carried)

    @property
    def contents(self) -> list[str]:
        return [*self.in_use, *(counted(name, quantity) for name, quantity in self.carried)]


_IN_ITS_PLACE = {"Piston arms": "Spring heels", "Spike": "Trace scanner", "Quiet": "Edge"}
LOADOUTS = {
    LoadoutName.HEAVY: Loadout(
        "Goes in first, and stays standing.",
        ("Shotgun", "Heavy pistol", "Riot plates", "Piston arms"),
        (("Frag grenade", 1), ("Trauma patch", 2)),
    ),
    LoadoutName.TECH: Loadout(
        "Opens locks, networks and people.",
        ("Light pistol", "Shock baton", "Lined coat", "Intrusion jack"),
        (("Spike", 1), ("Lock kit", 1), ("Trauma patch", 1)),
    ),
    LoadoutName.SLICK: Loadout(
        "Talks a way in, and shoots a way out.",
        ("SMG", "Light melee", "Kevlar vest", "Silver larynx"),
        (("Forged badge", 1), ("Quiet", 1), ("Trauma patch", 1)),
    ),
    LoadoutName.DARK: Loadout(
        "Is already inside.",
        ("Katana", "Needle rifle", "Lined coat", "Mimic skin"),
        (("Edge", 2), ("Trauma patch", 1)),
    ),
}


def issue(table: Table, operator: Operator, name: LoadoutName) -> None:
    """It comes from the stock, so that it is the same whatever Control does to the catalogue."""
    loadout = LOADOUTS[name].in_a_game_with(table.has)
    for item in loadout.in_use:
        put_to_use(table, operator.id, Good(STOCK_BY_NAME[item]))
    for item, quantity in loadout.carried:
        good = Good(STOCK_BY_NAME[item], quantity)
        if good.ware.kind is WareKind.PROGRAM:
            put_to_use(table, operator.id, good)
        else:
            add_goods(table, operator.ref, good)
    move_credits(table, operator.ref, STARTING_CREDITS, f"The {name.label} Loadout")
