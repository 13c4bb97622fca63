from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from rulebook.limits import Id


@dataclass(frozen=True)
class Weapon:
    key: str
    name: str
    count: int
    sides: int
    bonus: int = 0
    melee: bool = False

    @property
    def damage(self) -> str:
        return f"{self.count}d{self.sides}" + (f"+{self.bonus}" if self.bonus else "")

    @property
    def skill(self) -> str:
        return "melee" if self.melee else "ranged"

    @property
    def defended_by(self) -> str:
        return "melee" if self.melee else "athletics"


UNARMED = Weapon("unarmed", "Unarmed", 1, 6, melee=True)

WEAPONS = {
    weapon.key: weapon
    for weapon in (
        UNARMED,
        Weapon("light_melee", "Light melee", 1, 6, bonus=1, melee=True),
        Weapon("katana", "Katana", 1, 12, bonus=2, melee=True),
        Weapon("light_pistol", "Light pistol", 2, 6),
        Weapon("heavy_pistol", "Heavy pistol", 1, 12),
        Weapon("smg", "SMG", 3, 6),
        Weapon("shotgun", "Shotgun", 2, 12),
        Weapon("frag", "Frag grenade", 4, 6),
    )
}


def at_hand(carried: tuple[str, ...]) -> list[Weapon]:
    """What someone can attack with: what they carry, and always their bare hands."""
    return [WEAPONS[key] for key in dict.fromkeys((*carried, UNARMED.key))]


def _known(key: str) -> str:
    if key not in WEAPONS:
        raise ValueError(f"There is no weapon {key!r}. The weapons are {', '.join(WEAPONS)}")
    return key


WeaponKey = Annotated[Id, AfterValidator(_known)]
