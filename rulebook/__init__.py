"""The rules of the game as pure Python: no Django, no clock, no global randomness.

`rulebook.resolution.resolve` is the way in. Importing the package imports every module that
defines a command, a question, a Panic row or a Distortion, so that each is known by its tag.
"""

from rulebook import house_rules, prompts, talk
from rulebook.calendar import downtime, missions
from rulebook.combat import actions, attack, encounters, npcs
from rulebook.nerve import checks, distortion_table, panic_table, skill_checks
from rulebook.sheet import creation, editing

__all__ = [
    "actions",
    "attack",
    "checks",
    "creation",
    "distortion_table",
    "downtime",
    "editing",
    "encounters",
    "house_rules",
    "missions",
    "npcs",
    "panic_table",
    "prompts",
    "skill_checks",
    "talk",
]
