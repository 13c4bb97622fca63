"""Importing this makes every command, question, Panic row and Distortion known by its tag."""

# ruff: noqa: F401
from rulebook import house_rules, meetings, prompts, talk
from rulebook.calendar import downtime, missions, projects
from rulebook.checks import core_dice, helping, skill_checks, stacks, tallies
from rulebook.combat import (
    first_aid,
    initiative,
    mapping,
    programs,
    skill_action,
    stances,
    starting,
)
from rulebook.nerve import distortion_table, panic_table, recovery, stats_and_saves
from rulebook.pace import timekeeping
from rulebook.squad import creation, editing, equipping, roll_requests
