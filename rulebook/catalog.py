"""Importing this loads the rules: all that is known by a tag, and each part's listeners."""

from importlib import import_module
from pkgutil import iter_modules

CORE = ("faces", "harm", "house_rules", "meetings", "prompts", "talk", "tolls")
"""The modules of the core that define commands, questions or events."""

PARTS = (
    "board",
    "checks",
    "exploring",
    "combat",
    "nerve",
    "systems",
    "mapping",
    "pace",
    "economy",
    "squad",
    "calendar",
    "world",
)
"""The packages above the core, lowest first."""

for name in CORE:
    import_module(f"rulebook.{name}")

for name in PARTS:
    part = import_module(f"rulebook.{name}")
    for module in iter_modules(part.__path__, prefix=f"{part.__name__}."):
        import_module(module.name)
