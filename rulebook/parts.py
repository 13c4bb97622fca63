"""The parts of the rules that a campaign can play without, and what depends on each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rulebook.dice.edges import BOOST

Part = Literal[
    "nerve",
    "edge_dice",
    "advantage",
    "attributes",
    "skill_checks",
    "stat_skills",
    "d20_checks",
    "attacks",
    "exchanges",
    "luck",
    "programs",
    "saves_for_defense",
    "hacking_runs",
    "worded_initiative",
]
Needs = tuple[Part, ...]


@dataclass(frozen=True, kw_only=True)
class Parts:
    """Which are on. Those from `attacks` down are the combat system's to bring."""

    nerve: bool
    edge_dice: bool
    advantage: bool
    attributes: bool
    skill_checks: bool
    """A Skill is rolled by itself, against a number."""
    stat_skills: bool
    """A Skill is rolled on a Stat."""
    d20_checks: bool
    """With them come bluffs and Calamity."""
    attacks: bool = False
    """With them come the cost of actions, cover, stances and orders."""
    exchanges: bool = False
    """Attack against defense, with damage dice, doubles, Full Defense and wound penalties."""
    luck: bool = False
    programs: bool = False
    saves_for_defense: bool = False
    hacking_runs: bool = False
    worded_initiative: bool = False

    def include(self, needs: Needs) -> bool:
        return all(getattr(self, part) for part in needs)

    def allow(self, text: str) -> bool:
        """Whether a sentence of ours speaks only of what is on."""
        off = (terms for part, terms in _TERMS.items() if not getattr(self, part))
        return not any(re.search(rf"\b(?:{terms})\b", text) for terms in off)


_TERMS: dict[Part, str] = {
    "nerve": r"Conviction|Stress|Panic\w*|Distort\w*|Stats?|Saves?|Speed|Strength|Intellect|d100",
    "edge_dice": r"Boons?|Banes?|Boosts?|Core di\w+|[Ww]ild|Helping|[Ss]tacks?|Rank|Edge dice",
    "attributes": "[Aa]ttributes?|Mind|Soul",
    "skill_checks": "Core check",
    "d20_checks": "Calamity|[Bb]luff|d20 check",
    "attacks": "AP|[Ss]tances?",
    "exchanges": "Full Defense",
    "luck": "Luck",
    "programs": "[Pp]rograms?",
}


def _each(needs: Needs, names: str) -> dict[str, Needs]:
    return dict.fromkeys(names.split(), needs)


OF_ROLLS: Mapping[str, Needs] = {
    **_each(("edge_dice",), "boons banes boosts bothers wild tallies core inflicts shakes_off"),
    **_each(("advantage",), "advantage disadvantage"),
    **_each(("advantage", "exchanges"), "damage_advantage damage_disadvantage"),
    **_each(("nerve",), "burn stake_stress nemesis_of"),
    "promote": ("edge_dice",),
    "save": ("saves_for_defense",),
}
"""By the name of a command's field, what must be on for it to be used."""

OF_SHEETS: Mapping[str, Needs] = {
    **_each(("nerve",), "strength speed intellect combat sanity_save fear_save body_save"),
    **_each(("nerve",), "prime_save conviction max_conviction prophecy_dice"),
    **_each(("attributes",), "mind body soul"),
    **_each(("luck",), "luck max_luck"),
    **_each(("edge_dice",), "background background_skills rank core_exceptions late_core"),
    **_each(("edge_dice",), "organization organization_name organization_skills"),
}
"""The same for a sheet's numbers. They keep their values while they are off."""


@dataclass(frozen=True, kw_only=True)
class Words:
    """What a game calls things."""

    hp: str = "HP"
    dr: str = "DR"
    point: str = "AP"
    points: str = "AP"
    help: Literal["edges", "advantage", "bonus"] = "edges"
    """What the Boost or the Boon of a piece of gear comes to."""

    def ap(self, count: int) -> str:
        return f"{count} {self.point if count == 1 else self.points}"

    def say(self, text: str) -> str:
        """Rewords a sentence of ours. It is never given what a user wrote."""
        text = re.sub(r"\bDR\b", self.dr, re.sub(r"\bHP\b", self.hp, text))
        if self.point != Words.point:
            text = re.sub(r"\bAP\b", self.points, re.sub(r"\b[12] AP\b", self.ap(1), text))
        if self.help == "edges":
            return text
        return re.sub(r"Boost\((\d)\)|\b(?:[Aa]|its) Bo(?:on|ost)\b", self._as_help, text)

    def _as_help(self, found: re.Match[str]) -> str:
        return "Advantage" if self.help == "advantage" else f"+{BOOST * int(found[1] or 1)}"


USUAL_WORDS = Words()
