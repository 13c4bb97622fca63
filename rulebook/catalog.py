"""Importing this makes every command, question, Panic row and Distortion known by its tag."""

# ruff: noqa: F401
from rulebook import house_rules, prompts, talk
from rulebook.calendar import downtime, missions, projects
from rulebook.combat import first_aid, initiative, mapping, programs, skill_use, stances, starting
from rulebook.edge import core_dice, helping, requests, stacks, tallies
from rulebook.nerve import checks, distortion_table, meetings, panic_table, recovery, skill_checks
from rulebook.pace import timekeeping
from rulebook.sheet import creation, editing, equipping
