"""The rules for reading. The Rules page and the manual are both made from these chapters."""

from rulebook.games import ROW
from rulebook.house_rules import SETTINGS, description_of, setting_in_words
from rulebook.reference import calendar, economy, fights, games, maps, nerve, rolls, world
from rulebook.reference.rule import Rule
from rulebook.settings import NEEDS_OF_SETTINGS, Settings


def reference(settings: Settings) -> dict[str, list[Rule]]:
    """By chapter, with this campaign's own values."""
    has = settings.has
    chapters = {
        "Checks": rolls.checks(settings),
        "Edge dice" if has.edge_dice else "Advantage": rolls.edge_dice(),
        "Panic": nerve.panic(settings) if has.nerve else [],
        "Distortion": nerve.distortions() if has.nerve else [],
        "Combat": fights.combat(settings),
        "Maps and Stealth": maps.maps(),
        "Rest and Downtime": calendar.recovery_rules(settings),
        "Money and gear": economy.economy(settings),
        "Time": calendar.time(),
        "The World": world.world(),
        "The sheet": rolls.sheet(settings),
    }
    played = {
        title: list(filter(None, (rule.as_played(settings) for rule in rules)))
        for title, rules in chapters.items()
    }
    return {
        "This game": games.about(settings),
        **{title: rules for title, rules in played.items() if rules},
        "Settings": [
            Rule(
                f"{info.title}: {setting_in_words(settings, name)}",
                house=(description_of(settings, name),),
                key=f"setting-{name}",
            )
            for name, info in SETTINGS.items()
            if name not in ("doubles", *ROW) and has.include(NEEDS_OF_SETTINGS.get(name, ()))
        ],
    }
