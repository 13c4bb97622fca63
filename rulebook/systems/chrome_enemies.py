"""Starter enemies for CHROME's combat, in which a hit deals 2 to 6."""

from rulebook.combat.templates import CASTS, starter
from rulebook.figures import Stance
from rulebook.sheet.gear import CustomWeapon
from rulebook.sheet.terms import Score
from rulebook.systems.chrome import Chrome

_ENEMIES = (
    starter(
        "street_punk",
        "Any hit drops it. Four new Operators beat eight easily, and twelve at a cost.",
        hp=2,
        weapons=["light_melee"],
    ),
    starter(
        "guard",
        "Paid to be here, but not enough. Four new Operators beat eight, and lose to twelve.",
        hp=10,
        dr=1,
        weapons=["light_pistol", "light_melee"],
        stance=Stance.WARY,
    ),
    starter(
        "debt_collector",
        "Walks up close before it fires. Four beat as many new Operators one time in five.",
        hp=8,
        weapons=["shotgun"],
    ),
    starter(
        "sentry_drone",
        "Hard to dent, and it never runs. Four new Operators beat even eight.",
        hp=4,
        dr=3,
        weapons=["light_pistol"],
    ),
    starter(
        "marksman",
        "It reaches across any map. Eight are an even fight for four new Operators.",
        hp=6,
        items=[CustomWeapon(name="Long rifle", damage="2d8", reach=30)],
    ),
    starter(
        "signal_priest",
        "Its hymn is resisted with Sanity. Eight are an even fight for four new Operators.",
        hp=6,
        items=[CustomWeapon(name="Hymn", damage="2d8", reach=10, save=Score.SANITY_SAVE)],
    ),
    starter(
        "recovery_officer",
        "Four new Operators beat two. Three nearly always put one of them Down.",
        hp=14,
        dr=2,
        weapons=["smg", "katana"],
    ),
    starter(
        "hollow_tenant",
        "A horror, resisted with Fear. Four new Operators beat one, but someone usually goes Down.",
        hp=30,
        dr=1,
        items=[
            CustomWeapon(
                name="Too many hands", damage="4d6", melee=True, reach=2, save=Score.FEAR_SAVE
            )
        ],
        stance=Stance.RAMPAGE,
        horror=True,
    ),
)
CASTS[Chrome.key] = {template.id: template for template in _ENEMIES}
