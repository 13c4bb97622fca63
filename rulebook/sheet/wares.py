"""What can be bought and carried. A ware says what a thing is, and goods are some of one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from rulebook.dice.edges import DieSize
from rulebook.invalid import in_words
from rulebook.limits import Condition, Difficulty, Name, OptionalRemark, Price
from rulebook.sheet.gear import LONGEST_REACH, CustomWeapon, CyberTech, Program, Slot
from rulebook.sheet.numbers import DamageReduction
from rulebook.sheet.terms import Score, Skill, Term, skill_label
from rulebook.sheet.weapons import WEAPONS, DamageDice, Weapon

_STANDARD = {weapon.name: weapon for weapon in WEAPONS.values()}


class WareKind(Term):
    WEAPON = "weapon"
    ARMOR = "armor"
    CYBERTECH = "cybertech"
    PROGRAM = "program"
    DRUG = "drug"
    TOOL = "tool"

    @property
    def label(self) -> str:
        return "CyberTech" if self is WareKind.CYBERTECH else self.title()

    @property
    def plural(self) -> str:
        return self.label if self in (WareKind.ARMOR, WareKind.CYBERTECH) else f"{self.label}s"


EFFECTS = {
    WareKind.WEAPON: ("damage", "melee", "reach", "radius"),
    WareKind.ARMOR: ("dr", "bulky"),
    WareKind.CYBERTECH: ("slot", "score", "bonus", "skill", "boosts", "wild_die"),
    WareKind.PROGRAM: ("damage", "condition", "tn"),
    WareKind.DRUG: ("heals", "calms", "boosts", "stress"),
    WareKind.TOOL: ("skill", "boosts"),
}
"""The fields that say what a ware of each kind does."""
_OF_EVERY_KIND = ("name", "kind", "price", "flavor", "hidden")


class Ware(BaseModel):
    """An item of the catalogue. Each kind has its own few of the fields after `hidden`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name
    kind: WareKind
    price: Price = 0
    flavor: OptionalRemark = ""
    hidden: bool = False
    damage: DamageDice | None = None
    melee: bool = False
    reach: Annotated[int, Field(ge=1, le=LONGEST_REACH)] = 1
    radius: Annotated[int, Field(ge=0, le=5)] = 0
    dr: DamageReduction = 0
    bulky: bool = False
    slot: Slot | None = None
    score: Score | None = None
    bonus: Annotated[int, Field(ge=0, le=40)] = 0
    skill: Skill | None = None
    boosts: Annotated[int, Field(ge=0, le=5)] = 0
    wild_die: DieSize | None = None
    condition: Condition | None = None
    tn: Difficulty | None = None
    heals: DamageDice | None = None
    calms: Annotated[int, Field(ge=0, le=20)] = 0
    stress: Annotated[int, Field(ge=0, le=20)] = 0

    @model_validator(mode="after")
    def _does_what_its_kind_can(self) -> Self:
        for name in self.model_dump(exclude_defaults=True):
            if name not in (*_OF_EVERY_KIND, *EFFECTS[self.kind]):
                raise ValueError(f"An item of the kind {self.kind} has no {name}")
        if self.kind is WareKind.WEAPON and not self.damage:
            raise ValueError("Give the weapon its damage")
        if self.kind is WareKind.CYBERTECH and not self.slot:
            raise ValueError("Say which slot it takes")
        if self.kind is WareKind.TOOL and bool(self.boosts) != bool(self.skill):
            raise ValueError("A tool needs both a Skill and its Boosts, or neither")
        try:
            self.as_item()
        except ValidationError as invalid:
            raise ValueError(in_words(invalid.errors()[0])) from None
        return self

    @classmethod
    def of_weapon(cls, weapon: Weapon, **fields: object) -> "Ware":
        traits = {name: getattr(weapon, name) for name in EFFECTS[WareKind.WEAPON]}
        return cls.model_validate(
            {"name": weapon.name, "kind": WareKind.WEAPON, **traits, **fields}
        )

    def as_item(self) -> CustomWeapon | CyberTech | Program | None:
        """What goes on a sheet's lists when it is in use."""
        fields = self.model_dump(include={"name", *EFFECTS[self.kind]}) | {"note": self.flavor}
        match self.kind:
            case WareKind.WEAPON:
                return CustomWeapon(**fields)
            case WareKind.CYBERTECH:
                return CyberTech(**fields)
            case WareKind.PROGRAM:
                return Program(**fields)
        return None

    @property
    def weapon(self) -> Weapon | None:
        """A standard weapon keeps its key and its own rules, unless its numbers were changed."""
        item = self.as_item()
        if not isinstance(item, CustomWeapon):
            return None
        standard = _STANDARD.get(self.name)
        if standard and item.weapon == replace(standard, key=self.name, close=0):
            return standard
        return item.weapon

    @property
    def is_thrown(self) -> bool:
        return self.kind is WareKind.WEAPON and self.radius > 0

    @property
    def can_be_readied(self) -> bool:
        return (
            self.kind in (WareKind.WEAPON, WareKind.ARMOR, WareKind.PROGRAM) and not self.is_thrown
        )

    @property
    def summary(self) -> str:
        if weapon := self.weapon:
            return f"{weapon.damage}, {'melee, ' if weapon.melee else ''}{weapon.range}"
        if item := self.as_item():
            return item.summary
        boosted = skill_label(self.skill or "") or "the next roll"
        parts = {
            f"DR {self.dr}": self.kind is WareKind.ARMOR,
            "Disadvantage on Speed Checks": self.bulky,
            f"heals {self.heals}": self.heals,
            f"removes {self.calms} Stress": self.calms,
            f"Boost({self.boosts}) on {boosted}": self.boosts,
            f"costs {self.stress} Stress": self.stress,
        }
        text = ", ".join(words for words, applies in parts.items() if applies)
        return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Good:
    """It keeps the ware as it was when it was got, whatever becomes of the catalogue."""

    ware: Ware
    quantity: int = 1
    dr_lost: int = 0
    """For armor that has been worn."""

    @property
    def name(self) -> str:
        return self.ware.name


def with_more(goods: Iterable[Good], more: Good) -> tuple[Good, ...]:
    """With a negative quantity there are fewer."""
    counts: dict[Good, int] = {}
    for good in (*goods, more):
        kind = replace(good, quantity=0)
        counts[kind] = counts.get(kind, 0) + good.quantity
    return tuple(replace(kind, quantity=count) for kind, count in counts.items() if count > 0)
