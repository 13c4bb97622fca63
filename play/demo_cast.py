"""The made-up Operators of the demo campaigns."""

from rulebook.sheet.weapons import WEAPONS
from rulebook.tagged import Json


def _sheet(stats: tuple[int, ...], attributes: tuple[int, ...], **rest: object) -> Json:
    names = ("strength", "speed", "intellect", "combat", "mind", "body", "soul")
    return dict(zip(names, (*stats, *attributes), strict=True)) | rest


PLAIN = _sheet(
    (40, 40, 40, 40),
    (5, 5, 5),
    prime_save="fear_save",
    fear_save=30,
    max_hp=20,
    weapons=list(WEAPONS),
)

SQUAD: list[tuple[str, Json, dict[str, str]]] = [
    (
        "Kit",
        _sheet(
            (31, 42, 28, 45),
            (5, 8, 5),
            prime_save="fear_save",
            background="military",
            background_skills=["tactics", "endurance"],
            skills={"ranged": 2, "athletics": 2, "tactics": 1, "medicine": 1},
            organization="syndicate",
            organization_name="Ninth Pier",
            organization_skills=["ranged", "stealth"],
            weapons=["smg", "light_melee"],
            armor="Plated jacket",
            dr=3,
        ),
        {
            "pronouns": "she/her",
            "credits": "340",
            "bio": "Six years guarding a border that was sold while she stood on it.",
            "gear": "Bolt cutters\nSomeone else’s dog tags",
        },
    ),
    (
        "Mox",
        _sheet(
            (44, 38, 27, 36),
            (4, 7, 7),
            prime_save="body_save",
            background="cult",
            background_skills=["intimidation", "empathy"],
            skills={"melee": 2, "intimidation": 2, "endurance": 1, "streetwise": 1},
            organization="syndicate",
            organization_name="The Quiet Choir",
            organization_skills=["melee", "intimidation"],
            weapons=["katana", "heavy_pistol"],
            armor="Vestment weave",
            dr=3,
        ),
        {
            "pronouns": "he/him",
            "credits": "12",
            "bio": "Left the Choir when the hymns began answering. Has not slept well since.",
        },
    ),
    (
        "Juno",
        _sheet(
            (24, 35, 47, 30),
            (8, 5, 5),
            prime_save="sanity_save",
            background="corp",
            background_skills=["hacking", "deception"],
            skills={"hacking": 2, "tech": 2, "ranged": 1, "deception": 1},
            organization="corporation",
            organization_name="Meridian Actuarial",
            organization_skills=["hacking", "investigation"],
            weapons=["light_pistol"],
            armor="Lined coat",
            dr=2,
        ),
        {
            "pronouns": "they/them",
            "credits": "2,150",
            "bio": "Priced other people’s deaths for a living, until their own name came up.",
        },
    ),
    (
        "Tallow",
        _sheet(
            (29, 41, 37, 33),
            (6, 6, 6),
            prime_save="fear_save",
            background="street",
            background_skills=["medicine", "streetwise"],
            skills={"medicine": 2, "stealth": 2, "ranged": 1, "driving": 1},
            weapons=["shotgun"],
            armor="Courier’s vest",
            dr=1,
        ),
        {
            "pronouns": "she/her",
            "credits": "95",
            "bio": "Drives an ambulance that no hospital has heard of.",
        },
    ),
]

ITEMS: list[Json] = [
    {"kind": "talent", "name": "Short bursts", "tier": "trick", "wild_die": 4, "weapon": "smg"},
    {"kind": "cybertech", "name": "Piston arm", "slot": "limbs", "score": "strength", "bonus": 5},
    {
        "kind": "program",
        "name": "Lullaby",
        "note": "Sings a machine to sleep.",
        "condition": "Bother+",
    },
]
