"""Importing this makes every command, question, Panic row and Distortion known by its tag."""

from rulebook import house_rules, prompts, talk
from rulebook.calendar import downtime, missions, projects
from rulebook.combat import actions, attack, compelled, encounters, npcs
from rulebook.edge import core_dice, helping, requests, stacks, tallies
from rulebook.nerve import checks, distortion_table, meetings, panic_table, recovery, skill_checks
from rulebook.sheet import creation, editing

__all__ = [
    "actions",
    "attack",
    "checks",
    "compelled",
    "core_dice",
    "creation",
    "distortion_table",
    "downtime",
    "editing",
    "encounters",
    "helping",
    "house_rules",
    "meetings",
    "missions",
    "npcs",
    "panic_table",
    "projects",
    "prompts",
    "recovery",
    "requests",
    "skill_checks",
    "stacks",
    "talk",
    "tallies",
]
