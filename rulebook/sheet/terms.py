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
    return skill.replace("_", " ").title()


def skill_key(name: str) -> str:
    return "_".join(name.lower().split())


def _well_formed(key: str) -> str:
    if not (re.fullmatch(r"[^\W\d_]\w{0,23}", key) and key == skill_key(key)):
        raise ValueError(
            "A Skill’s name is up to 24 letters, digits and spaces; its key is in lower case"
        )
    return key


def _known_skill(skill: str, info: ValidationInfo) -> str:
    """The campaign's Skills come as the context. What is read back from storage has none."""
    if info.context and skill not in (known := info.context["skills"]):
        raise ValueError(f"There is no Skill {skill!r}. The Skills are {', '.join(known)}")
    return skill


def _a_save(score: Score) -> Score:
    if not score.is_save:
        raise ValueError(f"{score.label} is a Stat. The Saves are {', '.join(SAVES)}")
    return score


Skill = Annotated[Id, AfterValidator(_known_skill)]
SkillKey = Annotated[str, AfterValidator(_well_formed)]
Save = Annotated[Score, AfterValidator(_a_save)]
