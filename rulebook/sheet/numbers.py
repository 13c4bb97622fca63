"""The fields of a sheet that the rules read, with their ranges and labels."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rulebook.limits import Count, OptionalName
from rulebook.sheet.terms import (
    MOST_EXTRA_SKILLS,
    SKILLS,
    TOP_SCORE,
    TOP_SKILL_RANK,
    Background,
    Organization,
    Save,
    Skill,
    skill_label,
)
from rulebook.sheet.weapons import WEAPONS, WeaponKey

BACKGROUND_SKILLS = 2
TOP_RANK = 10


def _distinct(values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))


BaseScore = Annotated[int, Field(ge=0, le=TOP_SCORE)]
AttributeScore = Annotated[int, Field(ge=1, le=10)]
MaxHp = Annotated[int, Field(ge=1, le=999)]
DamageReduction = Annotated[int, Field(ge=0, le=99)]
SkillRanks = dict[Skill, Annotated[int, Field(ge=0, le=TOP_SKILL_RANK)]]
Skills = Annotated[
    tuple[Skill, ...], Field(max_length=len(SKILLS) + MOST_EXTRA_SKILLS), AfterValidator(_distinct)
]
Weapons = Annotated[
    tuple[WeaponKey, ...], Field(max_length=len(WEAPONS)), AfterValidator(_distinct)
]


def trained(skills: Mapping[str, int]) -> dict[str, int]:
    return {skill: rank for skill, rank in skills.items() if rank}


class Numbers(BaseModel):
    """Any of a sheet's rules fields. Those left out are not meant."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    strength: BaseScore | None = Field(None, title="Strength")
    speed: BaseScore | None = Field(None, title="Speed")
    intellect: BaseScore | None = Field(None, title="Intellect")
    combat: BaseScore | None = Field(None, title="Combat")
    sanity_save: BaseScore | None = Field(None, title="Sanity Save")
    fear_save: BaseScore | None = Field(None, title="Fear Save")
    body_save: BaseScore | None = Field(None, title="Body Save")
    prime_save: Save | None = Field(None, title="Prime Save")
    mind: AttributeScore | None = Field(None, title="Mind")
    body: AttributeScore | None = Field(None, title="Body attribute")
    soul: AttributeScore | None = Field(None, title="Soul")
    hp: Annotated[int, Field(ge=-999, le=999)] | None = Field(None, title="HP")
    max_hp: MaxHp | None = Field(None, title="Maximum HP")
    conviction: Count | None = Field(None, title="Conviction")
    max_conviction: Count | None = Field(None, title="Maximum Conviction")
    luck: Count | None = Field(None, title="Luck")
    max_luck: Count | None = Field(None, title="Maximum Luck")
    armor: OptionalName | None = Field(None, title="Armor")
    dr: DamageReduction | None = Field(None, title="DR")
    max_dr: DamageReduction | None = Field(None, title="DR when repaired")
    prophecy_dice: Count | None = Field(None, title="Prophecy dice")
    skills: SkillRanks | None = Field(None, title="Skills")
    background: Background | None = Field(None, title="Background")
    background_skills: Annotated[Skills, Field(max_length=BACKGROUND_SKILLS)] | None = Field(
        None, title="Background Skills"
    )
    organization: Organization | None = Field(None, title="Organization")
    organization_name: OptionalName | None = Field(None, title="Organization’s name")
    organization_skills: Skills | None = Field(None, title="Organization’s Skills")
    rank: Annotated[int, Field(ge=1, le=TOP_RANK)] | None = Field(None, title="Rank")
    core_exceptions: Skills | None = Field(None, title="Skills with reversed Core dice")
    late_core: bool | None = Field(None, title="Adds Core dice after the roll")
    weapons: Weapons | None = Field(None, title="Weapons")

    def given(self) -> dict[str, object]:
        """The fields that are meant, with each Skill under its own name."""
        values = {name: value for name, value in self if value is not None and name != "skills"}
        return values | dict(self.skills or {})


def is_skill(name: str) -> bool:
    """Of a name from `Numbers.given`."""
    return name not in Numbers.model_fields


def label_of(name: str) -> str:
    return skill_label(name) if is_skill(name) else Numbers.model_fields[name].title or name


def worded(value: object) -> int | str:
    """A field's value as the log and the sheet write it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        names = (WEAPONS[part].name if part in WEAPONS else skill_label(part) for part in value)
        return ", ".join(names) or "none"
    return value if isinstance(value, int) else getattr(value, "label", str(value or "none"))
