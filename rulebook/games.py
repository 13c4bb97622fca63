"""The games that a campaign can pick. Each is only a set of settings."""

from dataclasses import asdict, dataclass
from typing import Literal

from rulebook.sheet.fields import FieldKind, SheetField
from rulebook.tagged import Json

GameName = Literal["joined", "chrome", "covenant", "cybercore"]
EdgeDice = bool | Literal["advantage"]
SkillRoll = Literal["core", "d100", "d20"]
Combat = Literal["covenant", "chrome", "tracker"]


@dataclass(frozen=True, kw_only=True)
class Game:
    title: str
    about: str
    nerve: bool
    edge_dice: EdgeDice
    skill_roll: SkillRoll
    combat: Combat
    fields: tuple[SheetField, ...] = ()
    """They have no rules attached, since we do not have those."""

    @property
    def row(self) -> Json:
        return {name: getattr(self, name) for name in ROW}


ROW = ("nerve", "edge_dice", "skill_roll", "combat")


def _fields(kind: FieldKind, names: str) -> tuple[SheetField, ...]:
    return tuple(SheetField(name=name, kind=kind) for name in names.split(", "))


GAMES: dict[GameName, Game] = {
    "joined": Game(
        title="All three, joined",
        about="CHROME’s Panic and Distortions, Cybercore’s dice and Chrome & Covenant’s fights. "
        "It has the most rules, and the table runs them all.",
        nerve=True,
        edge_dice=True,
        skill_roll="core",
        combat="covenant",
    ),
    "chrome": Game(
        title="CHROME",
        about="Roll a d100 under your Stats, and hold your nerve. Fights are quick, and enemies "
        "never roll.",
        nerve=True,
        edge_dice="advantage",
        skill_roll="d100",
        combat="chrome",
        fields=_fields(FieldKind.NUMBER, "Fourth Save"),
    ),
    "covenant": Game(
        title="Chrome & Covenant",
        about="Roll 2d10 with Mind, Body or Soul. Fights are tactical, with Action Points, armor "
        "and wounds.",
        nerve=False,
        edge_dice=False,
        skill_roll="core",
        combat="covenant",
        fields=(
            *_fields(FieldKind.NUMBER, "Humanity, Ghost Debt"),
            *_fields(FieldKind.TEXT, "Origin, Weaknesses"),
        ),
    ),
    "cybercore": Game(
        title="Cybercore, or your own rules",
        about="Roll a d20 with Boons, Core dice and bluffs. In a fight the table keeps the order, "
        "the map and HP, and you do the rest.",
        nerve=False,
        edge_dice=True,
        skill_roll="d20",
        combat="tracker",
        fields=(
            *_fields(FieldKind.COUNTER, "Energy, Grit, Stress"),
            *_fields(FieldKind.NUMBER, "Agility, Fortitude, Might, Reflex, Intellect, Willpower"),
            *_fields(FieldKind.NUMBER, "Tech, Persuasion, Perception, Allure, Foresight, Harmony"),
        ),
    ),
}


def settings_of(name: GameName) -> Json:
    """For a new campaign."""
    game = GAMES[name]
    return {"game": name, **game.row, "sheet_fields": list(map(asdict, game.fields))}
