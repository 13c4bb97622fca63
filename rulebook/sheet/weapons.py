import re
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from rulebook.limits import Id

_DAMAGE = re.compile(r"([1-9][0-9]?)?d(4|6|8|10|12|20)([+-][0-9]{1,2})?")
MOST_DAMAGE_DICE = 20
STANDARD, MASSIVE, DEADLY = 2, 4, 6
TIERS = {STANDARD: "Standard 2", MASSIVE: "Massive 4", DEADLY: "Deadly 6"}


@dataclass(frozen=True)
class Weapon:
    key: str
    name: str
    count: int
    sides: int
    bonus: int = 0
    melee: bool = False
    reach: int = 1
    close: int = 0
    """Beyond this many squares it rolls one die fewer."""
    radius: int = 0
    cybertech: bool = False
    save: str = ""
    """Where enemies do not roll, the Save that resists it, if that is not Body."""
    fixed: int = 0
    """Where damage is not rolled, what it deals within `close` squares."""
    beyond: int = 0
    """What it then deals further off, or to the others in its blast."""

    @property
    def damage(self) -> str:
        if self.fixed:
            return TIERS[self.fixed]
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def mean(self) -> float:
        return self.fixed or self.count * (self.sides + 1) / 2 + self.bonus

    @property
    def range(self) -> str:
        if self.radius:
            others = f", {TIERS[self.beyond]} to the rest" if self.beyond else ""
            return f"thrown {self.reach}, radius {self.radius}{others}"
        far = f", {self.at(self.reach).damage} past {self.close}" if self.close else ""
        return f"reach {self.reach}{far}"

    @property
    def skill(self) -> str:
        return "melee" if self.melee else "ranged"

    @property
    def defended_by(self) -> str:
        return "melee" if self.melee else "athletics"

    def at(self, distance: int) -> "Weapon":
        if not 0 < self.close < distance:
            return self
        return replace(self, count=self.count - 1, fixed=self.beyond, close=0)


UNARMED = Weapon("unarmed", "Unarmed", 1, 6, melee=True)
WEAPONS = {
    weapon.key: weapon
    for weapon in (
        UNARMED,
        Weapon("light_melee", "Light melee", 1, 6, bonus=1, melee=True),
        Weapon("katana", "Katana", 1, 12, bonus=2, melee=True),
        Weapon("light_pistol", "Light pistol", 2, 6, reach=10),
        Weapon("heavy_pistol", "Heavy pistol", 1, 12, reach=12),
        Weapon("smg", "SMG", 3, 6, reach=12),
        Weapon("shotgun", "Shotgun", 2, 12, reach=8, close=3),
        Weapon("frag", "Frag grenade", 4, 6, reach=8, radius=2),
    )
}


def damage_dice(text: str) -> tuple[int, int, int]:
    """The count, the size and the bonus."""
    found = _DAMAGE.fullmatch("".join(text.lower().replace("−", "-").split()))
    if not found or int(found[1] or 1) > MOST_DAMAGE_DICE:
        raise ValueError(
            f"Write damage like 2d6+1, with up to {MOST_DAMAGE_DICE} d4, d6, d8, d10, d12 or d20"
        )
    return int(found[1] or 1), int(found[2]), int(found[3] or 0)


def _tidied(text: str) -> str:
    return Weapon("", "", *damage_dice(text)).damage


def _known(key: str) -> str:
    if key not in WEAPONS:
        raise ValueError(f"There is no weapon {key!r}. The weapons are {', '.join(WEAPONS)}")
    return key


WeaponKey = Annotated[Id, AfterValidator(_known)]
DamageDice = Annotated[str, StringConstraints(max_length=20), AfterValidator(_tidied)]
