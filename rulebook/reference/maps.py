"""Maps, sight and Stealth in words. All of it is house rulings."""

from rulebook.exploring.doors import DOOR_AP, LOCK_AP
from rulebook.exploring.stealth import BASE_TN, EARSHOT, WATCH
from rulebook.maps.layout import SIGHT
from rulebook.reference.rule import Rule


def maps() -> list[Rule]:
    return [*_building(), *_fog(), *_stealth()]


def _building() -> list[Rule]:
    return [
        Rule(
            "A Scene’s map",
            house=(
                "A fight takes place on its Scene’s map, and ends with everyone where they are.",
                "Outside a fight, players walk any distance, unless Control freezes the map.",
                "When one map replaces another, its NPCs go with it, except the squad’s allies.",
            ),
        ),
        Rule(
            "Thin walls",
            house=(
                "Steps, shots, blasts and looks go from center to center. A wall or closed door "
                "that such a line crosses or touches stops it, and a window stops only steps.",
                "A square whose center is on a wall, window or closed door cannot be stood on.",
            ),
        ),
        Rule(
            "Doors",
            house=(
                f"A door is opened or closed from within one square, for {DOOR_AP} AP in a fight. "
                "It does not close on someone.",
                "An NPC opens unlocked doors on its way, at the same cost, but no secret ones.",
                "Players take a secret door for a wall until Control reveals or opens it.",
                f"A lock names a Skill and a TN, which show with the door. A check of it, for "
                f"{LOCK_AP} AP in a fight, unlocks it, and can be tried again.",
            ),
        ),
        Rule(
            "Pins",
            house=(
                "A pin is Control’s note on a square, and secret until it is revealed.",
                "It can be set to stop an Operator who steps on it, and Control is then prompted.",
            ),
        ),
    ]


def _fog() -> list[Rule]:
    return [
        Rule(
            "Sight",
            house=(
                f"In fog, a conscious Operator sees {SIGHT} squares along clear lines, or fewer if "
                "Control makes it dark, and anyone sees their own square. A cast shares its sight.",
                "A square that was seen at any step is explored. It is remembered as it last "
                "looked, with the walls that bound it.",
                "An NPC out of sight counts as hidden, and a mark stays where it was last seen "
                "until it is seen again. Only the first sight of it is a meeting.",
            ),
        ),
        Rule(
            "Walking in fog",
            house=(
                "An Operator walks over explored squares, and stops when an NPC comes into sight "
                "or something unseen is in the way. Only the squares walked are paid for.",
                "Someone who would stop on an ally’s square goes on to the next free one.",
                "An attack that meets a wall of which the cast did not know costs its AP, and "
                "comes to nothing.",
                "An alert NPC attacks only what it can see. If it sees nobody, it makes for the "
                "square on which its side last saw someone.",
            ),
        ),
    ]


def _stealth() -> list[Rule]:
    return [
        Rule(
            "Unaware NPCs",
            house=(
                "An unaware NPC takes no turn. If it has a patrol, it walks one leg as each round "
                "ends and whenever Control advances the patrols.",
                "An attack on it has Advantage. So has a blast, if all who are seen in it are.",
                f"It becomes alert when it is hurt, or within {EARSHOT} squares of either end of a "
                "ranged attack or a blast, whatever walls lie between.",
            ),
        ),
        Rule(
            "Slipping past",
            house=(
                f"A walk or a patrol that brings an Operator within {WATCH} squares of an unaware "
                "enemy, along a clear line, calls for one Stealth check.",
                f"Its TN is hidden: {BASE_TN} + the keenest watcher’s Mind bonus and "
                "Investigation. Ending next to cover gives a Boon.",
                "A failure stops the walk where that watcher first had the line, makes it alert, "
                "ticks the Scene’s alarm if it has one, and offers Control the fight.",
                "If no watcher is in sight, only Control sees the roll, and it uses nothing up.",
                "Core dice that are added after the roll can keep the NPC unaware, but the walk "
                "has still stopped.",
            ),
        ),
    ]
