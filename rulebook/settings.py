from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Literal
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field

from rulebook.combat_system import SYSTEMS, CombatSystem
from rulebook.folding import fold
from rulebook.games import Combat, EdgeDice, GameName, SkillRoll
from rulebook.mishaps import MISHAPS, Mishap, Setback
from rulebook.parts import Needs, Parts, Words
from rulebook.sheet.fields import MOST_FIELDS, Formula, SheetField
from rulebook.sheet.gear import Item
from rulebook.sheet.terms import MOST_EXTRA_SKILLS, SKILLS, Attribute, SkillKey
from rulebook.sheet.wares import Ware

_zones = cache(available_timezones)


def _a_zone(name: str) -> str:
    if name != "UTC" and name not in _zones():
        raise ValueError("Name a time zone, such as Europe/Berlin")
    return name


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A campaign's house rules. Each field's title and description appear on the settings page."""

    id: str = "settings"
    game: Annotated[
        GameName,
        Field(title="Game", description="Choosing one sets the next four, and brings its fields."),
    ] = "joined"
    nerve: Annotated[
        bool,
        Field(title="Nerve", description="Stats and Saves, Conviction, Panic and Distortion."),
    ] = True
    edge_dice: Annotated[
        EdgeDice,
        Field(
            title="Edge dice",
            description="Boons, Boosts, Core dice and the rest; or Advantage alone; or none.",
        ),
    ] = True
    skill_roll: Annotated[
        SkillRoll,
        Field(
            title="Skills roll",
            description="2d10 against a TN, a d100 under a Stat that the roller picks, or a d20.",
        ),
    ] = "core"
    combat: Annotated[
        Combat,
        Field(
            title="Combat",
            description="Chrome & Covenant’s, CHROME’s, or a tracker that leaves the rolls to you.",
        ),
    ] = "covenant"
    initiative: Annotated[
        Formula,
        Field(
            title="Initiative",
            description="The tracker’s roll. It can name sheet fields, which are 0 for an NPC.",
        ),
    ] = "1d20"
    attribute_bonus: Annotated[
        Literal["modifier", "score"],
        Field(
            title="Attribute bonus",
            description="What an attribute adds to a roll: (score − 5) / 2, or the whole score.",
        ),
    ] = "modifier"
    players_edit_numbers: Annotated[
        bool,
        Field(
            title="Players edit their own numbers",
            description="Otherwise each change to a sheet's numbers waits for Control's approval.",
        ),
    ] = True
    unasked_rolls: Annotated[
        Literal["count", "practice"],
        Field(
            title="Rolls that nobody asked for",
            description="Whether they count, or are practice with no consequences.",
        ),
    ] = "count"
    physical_dice: Annotated[
        bool,
        Field(
            title="Players may type in physical dice",
            description="Control always may. The log marks such dice as entered by hand.",
        ),
    ] = False
    burn_bonus: Annotated[
        int,
        Field(
            ge=1,
            le=20,
            title="Burn bonus",
            description="Added to the score for each point of Conviction Burned.",
        ),
    ] = 5
    calamity_on: Annotated[
        Literal["highest", "kept"],
        Field(
            title="Calamity",
            description="Whether the highest d20 rolled must be a natural 1, or just the kept one.",
        ),
    ] = "highest"
    panic_triggers: Annotated[
        Literal["ask", "auto", "off"],
        Field(
            title="Panic triggers",
            description="Whether a usual trigger asks Control, rolls by itself, or is ignored.",
        ),
    ] = "ask"
    private_panic: Annotated[
        bool,
        Field(
            title="Private Panic",
            description="Other players learn that an Operator Panicked on rows 3, 4, 6, 7, 9 "
            "and 10, but not how.",
        ),
    ] = True
    move_squares: Annotated[
        int,
        Field(ge=1, le=20, title="Squares in a Move", description="How far 1 AP goes on a map."),
    ] = 4
    cover_bonus: Annotated[
        int,
        Field(
            ge=0,
            le=10,
            title="Cover bonus",
            description="Added to defense against ranged and area attacks.",
        ),
    ] = 2
    bleed: Annotated[
        int,
        Field(
            ge=0, le=20, title="Bleeding", description="HP that the Down lose as each round ends."
        ),
    ] = 2
    deadline_hours: Annotated[
        int,
        Field(
            ge=0,
            le=720,
            title="Deadline in hours",
            description="How long a turn, a round of orders or a prompt waits before standing "
            "orders apply. 0 means no deadline. A wait that is running keeps its time.",
        ),
    ] = 24
    skip_weekends: Annotated[
        bool,
        Field(
            title="Skip weekends", description="Saturday and Sunday do not count toward a deadline."
        ),
    ] = False
    time_zone: Annotated[
        str,
        AfterValidator(_a_zone),
        Field(title="Time zone", description="Whose Saturday and Sunday those are."),
    ] = "UTC"
    shopping: Annotated[
        Literal["downtime", "always", "ask"],
        Field(
            title="Shopping",
            description="Whether players buy and sell in Downtime, at any time outside a fight, "
            "or by asking Control.",
        ),
    ] = "downtime"
    priced_projects: Annotated[
        bool,
        Field(
            title="Priced projects",
            description="Projects cost credits and a share of the Downtime, and Heat carries over "
            "to the next Mission. Otherwise they are free, and take as long as is chosen.",
        ),
    ] = False
    loadouts: Annotated[
        bool,
        Field(
            title="Loadouts",
            description="A new Operator takes one of the four Loadouts. Gear or "
            "Operators beyond that are Control’s to approve.",
        ),
    ] = False
    combat_counts: Annotated[
        bool,
        Field(
            title="Combat counts",
            description="An Operator’s attack adds 1 for each full 10 of Combat above 30.",
        ),
    ] = False
    doubles: Annotated[
        tuple[Mishap, ...],
        Field(
            min_length=len(MISHAPS),
            max_length=len(MISHAPS),
            title="Doubles table",
            description="Doubles in an attack roll a d6 on it, for whoever lost the exchange.",
        ),
    ] = MISHAPS
    extra_skills: Annotated[
        dict[SkillKey, Attribute],
        Field(
            max_length=MOST_EXTRA_SKILLS,
            title="Extra Skills",
            description="Skills of this campaign’s own, each under the heading that it belongs to.",
        ),
    ] = field(default_factory=dict)
    sheet_fields: Annotated[
        tuple[SheetField, ...],
        Field(
            max_length=MOST_FIELDS,
            title="Sheet fields",
            description="Text, numbers, counters and rolls of this campaign’s own.",
        ),
    ] = ()

    @property
    def system(self) -> CombatSystem:
        return SYSTEMS[self.combat]

    @property
    def has(self) -> Parts:
        return _parts(self.nerve, self.edge_dice, self.skill_roll, self.combat)

    @property
    def words(self) -> Words:
        return _words(self.edge_dice, self.combat)

    @property
    def mishaps(self) -> tuple[Mishap, ...]:
        """The doubles table as it is played. Without nerve, Stress is a Bother."""
        return tuple(
            row
            if self.nerve or row.setback is not Setback.STRESS
            else replace(row, setback=Setback.BOTHER)
            for row in self.doubles
        )

    def summary_of(self, thing: Item | Ware) -> str:
        """What it does in this game."""
        if weapon := getattr(thing, "weapon", None) if thing.kind == "weapon" else None:
            armed = self.system.armed(weapon)
            if armed != weapon:
                return f"{armed.damage}, {armed.range}"
        effects = (self.words.say(effect) for effect in thing.summary.split(", "))
        return ", ".join(filter(self.has.allow, effects))

    def field_called(self, name: str) -> SheetField | None:
        return next((field for field in self.sheet_fields if field.key == fold(name)), None)

    @property
    def skills(self) -> dict[str, Attribute]:
        return SKILLS | self.extra_skills


@cache
def _parts(nerve: bool, edge_dice: EdgeDice, skill_roll: SkillRoll, combat: Combat) -> Parts:
    brought: dict[str, bool] = dict.fromkeys(SYSTEMS[combat].parts, True)
    return Parts(
        nerve=nerve,
        edge_dice=edge_dice is True,
        advantage=bool(edge_dice),
        attributes=skill_roll != "d100" or "exchanges" in brought,
        skill_checks=skill_roll != "d100",
        stat_skills=skill_roll == "d100",
        d20_checks=skill_roll == "d20" or (skill_roll == "core" and edge_dice is True),
        **brought,
    )


@cache
def _words(edge_dice: EdgeDice, combat: Combat) -> Words:
    words = SYSTEMS[combat].words
    return words if edge_dice is True else replace(words, help=edge_dice or "bonus")


NEEDS_OF_SETTINGS: dict[str, Needs] = {
    **dict.fromkeys(("burn_bonus", "panic_triggers", "private_panic"), ("nerve",)),
    **dict.fromkeys(("move_squares", "cover_bonus", "doubles"), ("exchanges",)),
    "combat_counts": ("exchanges", "nerve"),
    "attribute_bonus": ("attributes",),
    "calamity_on": ("d20_checks",),
    "initiative": ("worded_initiative",),
}

OF_A_NEW_CAMPAIGN = {"priced_projects": True, "loadouts": True, "combat_counts": True}
"""Rules that are off where a campaign does not say, since stored campaigns were played without."""
