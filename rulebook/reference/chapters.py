"""The rules for reading. The Rules page and the manual are both made from these chapters."""

from rulebook.house_rules import SETTINGS, setting_in_words
from rulebook.reference import calendar, economy, fights, maps, nerve, rolls, world
from rulebook.reference.rule import Rule
from rulebook.settings import Settings


def reference(settings: Settings) -> dict[str, list[Rule]]:
    """By chapter, with this campaign's own values."""
    return {
        "Checks": rolls.checks(settings),
        "Edge dice": rolls.edge_dice(),
        "Panic": nerve.panic(settings),
        "Distortion": nerve.distortions(),
        "Combat": fights.combat(settings),
        "Maps and Stealth": maps.maps(),
        "Rest and Downtime": calendar.recovery_rules(),
        "Money and gear": economy.economy(),
        "Time": calendar.time(),
        "The World": world.world(),
        "The sheet": rolls.sheet(),
        "Settings": [
            Rule(
                f"{info.title}: {setting_in_words(settings, name)}",
                house=(info.description or "",),
                key=f"setting-{name}",
            )
            for name, info in SETTINGS.items()
            if name != "doubles"
        ],
    }
