"""The names on a sheet."""

from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator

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


def skill_label(skill: str) -> str:
    return skill.title()


def _known_skill(skill: str) -> str:
    if skill not in SKILLS:
        raise ValueError(f"There is no Skill {skill!r}. The Skills are {', '.join(SKILLS)}")
    return skill


def _a_save(score: Score) -> Score:
    if not score.is_save:
        raise ValueError(f"{score.label} is a Stat. The Saves are {', '.join(SAVES)}")
    return score


Skill = Annotated[Id, AfterValidator(_known_skill)]
Save = Annotated[Score, AfterValidator(_a_save)]
