"""The names on a sheet."""

import re
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo

from rulebook.limits import Id


class Term(StrEnum):
    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


class Score(Term):
    STRENGTH = "strength"
    SPEED = "speed"
    INTELLECT = "intellect"
    COMBAT = "combat"
    SANITY_SAVE = "sanity_save"
    FEAR_SAVE = "fear_save"
    BODY_SAVE = "body_save"

    @property
    def is_save(self) -> bool:
        return self.endswith("_save")

    @property
    def check_name(self) -> str:
        return self.label if self.is_save else f"{self.label} Check"


class Attribute(Term):
    MIND = "mind"
    BODY = "body"
    SOUL = "soul"


class Background(Term):
    CORP = "corp"
    CULT = "cult"
    MILITARY = "military"
    STREET = "street"


class Organization(Term):
    CORPORATION = "corporation"
    SYNDICATE = "syndicate"


STATS = tuple(score for score in Score if not score.is_save)
SAVES = tuple(score for score in Score if score.is_save)

SKILLS: dict[str, Attribute] = {
    skill: attribute
    for attribute, skills in {
        Attribute.MIND: ("tech", "medicine", "investigation", "hacking", "science", "tactics"),
        Attribute.BODY: ("athletics", "stealth", "melee", "ranged", "endurance", "driving"),
        Attribute.SOUL: ("persuasion", "deception", "intimidation", "empathy", "streetwise"),
    }.items()
    for skill in skills
}
TOP_SKILL_RANK = 4
MOST_EXTRA_SKILLS = 30


def skill_label(skill: str) -> str:
    """A key with a capital or a hyphen in it spells its own name."""
    name = skill.replace("_", " ")
    return name.title() if re.fullmatch(r"\w+", skill) and skill == skill.lower() else name


def skill_key(name: str) -> str:
    """In lower case, unless that would lose how the name is written, as it would for “AI Lore”."""
    spelled = "_".join(name.split())
    plain = spelled.lower()
    return plain if skill_label(plain) == " ".join(name.split()) or spelled == plain else spelled


def well_formed(key: str) -> str:
    if not re.fullmatch(r"[^\W\d_][\w'’&/-]{0,23}", key):
        raise ValueError(
            "A Skill’s name starts with a letter, and is up to 24 letters, digits, hyphens and "
            "spaces. Its key has _ for each space"
        )
    return key


def _known_skill(skill: str, info: ValidationInfo) -> str:
    """The campaign's Skills come as the context. What is read back from storage has none."""
    if not info.context or skill in (known := info.context["skills"]):
        return skill
    for key in known:
        if key.lower() == skill:
            return str(key)
    raise ValueError(f"There is no Skill {skill!r}. The Skills are {', '.join(known)}")


def _a_save(score: Score) -> Score:
    if not score.is_save:
        raise ValueError(f"{score.label} is a Stat. The Saves are {', '.join(SAVES)}")
    return score


Skill = Annotated[Id, AfterValidator(_known_skill)]
SkillKey = Annotated[str, AfterValidator(well_formed)]
Save = Annotated[Score, AfterValidator(_a_save)]

TOP_SCORE = 80
