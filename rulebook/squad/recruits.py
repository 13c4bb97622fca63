"""A new Operator by the rules: their rolled Stats, and what their sheet must keep to."""

from dataclasses import dataclass
from typing import ClassVar

from rulebook.dice.rolls import Roll, plain
from rulebook.events import Event, Line
from rulebook.parts import Needs, Parts
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import Seat
from rulebook.sheet.numbers import BACKGROUND_SKILLS, Numbers, trained
from rulebook.sheet.terms import STATS, Attribute
from rulebook.squad.loadouts import LoadoutName
from rulebook.state import State
from rulebook.table import Command, Table

STAT_DICE = 6
ATTRIBUTE_POINTS = 18
STARTING_RANKS = [2, 2, 1, 1]
ORGANIZATION_SKILLS = 3


@dataclass(frozen=True, kw_only=True)
class Recruit:
    """Stats that a person has rolled and not yet assigned. They cannot roll again meanwhile."""

    id: str
    player: int | None
    totals: tuple[int, ...]


def recruit_of(state: State, seat: Seat) -> Recruit | None:
    return next((recruit for recruit in state.all(Recruit) if recruit.player == seat.person), None)


class StatsRolled(Event, tag="stats_rolled"):
    rolls: tuple[Roll, ...]

    def line(self) -> Line:
        return Line(verdict=", ".join(str(roll.total) for roll in self.rolls), rolls=self.rolls)


class Creation(Command):
    def authorize(self, state: State, seat: Seat) -> None:
        if not seat.plays:
            raise NotYours("Spectators have no Operators. Control can make you a player.")


class RollStats(Creation, tag="roll_stats"):
    """Rolls four Stats, to be assigned by `create_operator`."""

    needs: ClassVar[Needs] = ("nerve",)

    def apply(self, table: Table) -> None:
        if recruit_of(table.state, table.seat):
            raise Refusal("You have already rolled Stats. Assign them to an Operator first.")
        table.head("rolls Stats for a new Operator")
        table.open_to_all()
        roll_stats(table)


def roll_stats(table: Table) -> Recruit:
    rolls = tuple(plain(STAT_DICE, 10, table.dice) for _ in STATS)
    totals = tuple(roll.total for roll in rolls)
    table.tell(StatsRolled(rolls=rolls))
    return table.put(Recruit(id=table.new_id(), player=table.seat.person, totals=totals))


def broken_rules(sheet: Numbers, rolled: tuple[int, ...], has: Parts) -> dict[str, str]:
    """The rules for a new Operator that this sheet breaks, by the field to mend."""
    broken = {}
    if has.nerve and sorted(getattr(sheet, stat) for stat in STATS) != sorted(rolled):
        broken["strength"] = f"Give each of your rolls ({', '.join(map(str, rolled))}) to one Stat."
    points = sum(getattr(sheet, attribute) or 0 for attribute in Attribute)
    if has.attributes and points != ATTRIBUTE_POINTS:
        broken["mind"] = (
            f"Mind, Body and Soul must add up to {ATTRIBUTE_POINTS}; yours make {points}."
        )
    if sorted(trained(sheet.skills or {}).values(), reverse=True) != STARTING_RANKS:
        broken["skills"] = "Choose four different Skills: two at rank 2 and two at rank 1."
    if has.edge_dice and len(sheet.background_skills or ()) != BACKGROUND_SKILLS:
        broken["background_skills"] = "Choose two different Skills for your Background’s Boon."
    return broken


def beyond_a_loadout(sheet: Numbers, loadout: LoadoutName | None, has: Parts) -> dict[str, str]:
    """The same, for the rules of a campaign with Loadouts."""
    broken = {}
    if loadout is None or sheet.weapons or sheet.armor or sheet.dr:
        broken["loadout"] = "Take one of the four Loadouts, and no other weapons or armor."
    if has.edge_dice and len(sheet.organization_skills or ()) != ORGANIZATION_SKILLS:
        broken["organization_skills"] = "Choose three different Skills for your organization."
    return broken
