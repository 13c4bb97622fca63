"""The things on a sheet's lists that have rules: CyberTech, Talents, programs, own weapons."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from rulebook.dice.edges import DieSize
from rulebook.limits import Condition, Difficulty, Id, Name, OptionalRemark
from rulebook.sheet.terms import Save, Score, Skill, Term, skill_label
from rulebook.sheet.weapons import WEAPONS, DamageDice, Weapon, damage_dice

LONGEST_REACH = 40


class Slot(Term):
    HEADWARE = "headware"
    BODYWARE = "bodyware"
    LIMBS = "limbs"


class Tier(Term):
    TRICK = "trick"
    TALENT = "talent"
    FEAT = "feat"


class _Item(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Id = ""
    name: Name
    note: OptionalRemark = ""


class CyberTech(_Item):
    kind: Literal["cybertech"] = "cybertech"
    slot: Slot
    score: Score | None = None
    bonus: Annotated[int, Field(ge=0, le=40)] = 0
    skill: Skill | None = None
    boosts: Annotated[int, Field(ge=0, le=5)] = 0
    wild_die: DieSize | None = None

    @model_validator(mode="after")
    def _benefits_have_targets(self) -> Self:
        if self.bonus and not self.score:
            raise ValueError("Say which Stat or Save gets the bonus")
        if self.score and not self.bonus:
            raise ValueError(f"Say by how much it raises {self.score.label}")
        if (self.boosts or self.wild_die) and not self.skill:
            raise ValueError("Say which Skill gets the Boost or the wild die")
        return self

    @property
    def summary(self) -> str:
        parts = [self.slot.label]
        if self.score and self.bonus:
            parts.append(f"+{self.bonus} {self.score.label}")
        if self.skill and self.boosts:
            parts.append(f"Boost({self.boosts}) on {skill_label(self.skill)}")
        if self.skill and self.wild_die:
            parts.append(f"wild d{self.wild_die} on {skill_label(self.skill)}")
        return ", ".join(parts)


class Talent(_Item):
    kind: Literal["talent"] = "talent"
    tier: Tier = Tier.TALENT
    wild_die: DieSize | None = None
    skill: Skill | None = None
    weapon: Id | None = None
    """A standard weapon's key, or the name of one of their own."""

    @model_validator(mode="after")
    def _wild_die_has_a_target(self) -> Self:
        if self.wild_die and not (self.skill or self.weapon):
            raise ValueError("Say which Skill or weapon gets the wild die")
        return self

    @property
    def summary(self) -> str:
        if not self.wild_die:
            return self.tier.label
        uses = [skill_label(self.skill)] if self.skill else []
        if self.weapon:
            uses.append(WEAPONS[self.weapon].name if self.weapon in WEAPONS else self.weapon)
        return f"{self.tier.label}, wild d{self.wild_die} on {' or '.join(uses)}"


class Program(_Item):
    kind: Literal["program"] = "program"
    damage: DamageDice | None = None
    condition: Condition | None = None
    tn: Difficulty | None = None
    """With none, its target defends."""

    @property
    def summary(self) -> str:
        parts = (
            self.tn and f"TN {self.tn}",
            self.damage and f"{self.damage} damage",
            self.condition,
        )
        return ", ".join(["Program", *(str(part) for part in parts if part)])


class CustomWeapon(_Item):
    kind: Literal["weapon"] = "weapon"
    damage: DamageDice
    melee: bool = False
    reach: Annotated[int, Field(ge=1, le=LONGEST_REACH)] = 1
    radius: Annotated[int, Field(ge=0, le=5)] = 0
    cybertech: bool = False
    save: Save | None = None

    @property
    def weapon(self) -> Weapon:
        traits = self.model_dump(include={"melee", "reach", "radius", "cybertech"})
        return Weapon(
            self.name, self.name, *damage_dice(self.damage), **traits, save=self.save or ""
        )

    @property
    def summary(self) -> str:
        kind = "melee" if self.melee else "ranged"
        return f"{self.damage}, {kind}, {self.weapon.range}" + (
            ", CyberTech" if self.cybertech else ""
        )


Item = Annotated[CyberTech | Talent | Program | CustomWeapon, Field(discriminator="kind")]
