"""Importing this makes every command, question, Panic row and Distortion known by its tag."""

from rulebook import house_rules, prompts, talk
from rulebook.calendar import downtime, missions
from rulebook.combat import actions, attack, encounters, npcs
from rulebook.edge import core_dice, helping, requests, stacks, tallies
from rulebook.nerve import checks, distortion_table, panic_table, skill_checks
from rulebook.sheet import creation, editing

__all__ = [
    "actions",
    "attack",
    "checks",
    "core_dice",
    "creation",
    "distortion_table",
    "downtime",
    "editing",
    "encounters",
    "helping",
    "house_rules",
    "missions",
    "npcs",
    "panic_table",
    "prompts",
    "requests",
    "skill_checks",
    "stacks",
    "talk",
    "tallies",
]
