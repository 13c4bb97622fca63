"""The catalogue that every campaign starts with."""

from rulebook.sheet.wares import Ware
from rulebook.sheet.weapons import WEAPONS


def _ware(name: str, kind: str, price: int, flavor: str, **effect: object) -> Ware:
    return Ware.model_validate(
        {"name": name, "kind": kind, "price": price, "flavor": flavor, **effect}
    )


STOCK = (
    Ware.of_weapon(
        WEAPONS["light_melee"], price=50, flavor="A knife, a cosh, or whatever the doorman missed."
    ),
    Ware.of_weapon(
        WEAPONS["katana"], price=600, flavor="Printed last week, to a pattern nine centuries old."
    ),
    Ware.of_weapon(
        WEAPONS["light_pistol"], price=200, flavor="Sold from the same machines as noodles."
    ),
    Ware.of_weapon(
        WEAPONS["heavy_pistol"], price=400, flavor="It settles arguments two rooms away."
    ),
    Ware.of_weapon(WEAPONS["smg"], price=900, flavor="Aiming is an optional extra."),
    Ware.of_weapon(
        WEAPONS["shotgun"], price=800, flavor="For doors, and for whoever is just behind them."
    ),
    Ware.of_weapon(WEAPONS["frag"], price=150, flavor="Check who else is in the room."),
    _ware(
        "Shock baton",
        "weapon",
        250,
        "Police surplus, with the limiter filed off.",
        damage="1d8+1",
        melee=True,
    ),
    _ware(
        "Cable whip",
        "weapon",
        350,
        "Three metres of lift cable and a taped grip.",
        damage="1d8",
        melee=True,
        reach=2,
    ),
    _ware(
        "Breaching maul",
        "weapon",
        1_200,
        "The head has its own hydraulics.",
        damage="2d8+1",
        melee=True,
    ),
    _ware(
        "Needle rifle", "weapon", 700, "Light, long and nearly polite.", damage="2d4+1", reach=20
    ),
    _ware(
        "Long rifle",
        "weapon",
        1_800,
        "Comes in a case marked as a telescope.",
        damage="2d8",
        reach=30,
    ),
    _ware(
        "Assault carbine",
        "weapon",
        2_600,
        "Fell off a convoy, along with the convoy.",
        damage="3d6+1",
        reach=18,
    ),
    _ware(
        "Rail pistol",
        "weapon",
        3_400,
        "Every light on the block dims when it fires.",
        damage="2d10+1",
        reach=14,
    ),
    _ware(
        "Firebomb", "weapon", 60, "Drink the first half yourself.", damage="2d6", reach=6, radius=1
    ),
    _ware(
        "Shaped charge",
        "weapon",
        400,
        "This side toward the vault.",
        damage="5d6",
        reach=3,
        radius=1,
    ),
    _ware("Lined coat", "armor", 500, "Keeps out rain and small misunderstandings.", dr=1),
    _ware("Kevlar vest", "armor", 1_000, "One careful owner, briefly.", dr=2),
    _ware("Riot plates", "armor", 1_500, "You will be heard on the stairs.", dr=3, bulky=True),
    _ware("Dress weave", "armor", 4_000, "Evening wear for people with enemies.", dr=3),
    _ware(
        "Combat armor", "armor", 3_000, "Nobody has ever run for a train in it.", dr=4, bulky=True
    ),
    _ware("Siege shell", "armor", 7_000, "Less a suit than a small address.", dr=5, bulky=True),
    _ware(
        "Reflex governor",
        "cybertech",
        2_500,
        "You flinch before you know why.",
        slot="headware",
        score="speed",
        bonus=10,
    ),
    _ware(
        "Targeting eye",
        "cybertech",
        3_000,
        "It draws a small red box around everyone you love.",
        slot="headware",
        skill="ranged",
        boosts=1,
    ),
    _ware(
        "Memory lattice",
        "cybertech",
        2_000,
        "Some of the memories came with it.",
        slot="headware",
        score="intellect",
        bonus=10,
    ),
    _ware(
        "Intrusion jack",
        "cybertech",
        2_200,
        "A socket behind the ear that never quite heals.",
        slot="headware",
        skill="hacking",
        boosts=1,
    ),
    _ware(
        "Dread filter",
        "cybertech",
        1_800,
        "Turns the screaming down to a hum.",
        slot="headware",
        score="fear_save",
        bonus=10,
    ),
    _ware(
        "Silver larynx",
        "cybertech",
        1_500,
        "Forty voices, all of them trustworthy.",
        slot="headware",
        skill="persuasion",
        boosts=1,
    ),
    _ware(
        "Second liver",
        "cybertech",
        1_500,
        "For poisons, and for weekends.",
        slot="bodyware",
        score="body_save",
        bonus=10,
    ),
    _ware(
        "Anchor spine",
        "cybertech",
        2_000,
        "Whatever you see, part of you stays put.",
        slot="bodyware",
        score="sanity_save",
        bonus=10,
    ),
    _ware(
        "Adrenal pump",
        "cybertech",
        3_200,
        "It clicks twice, and the room slows down.",
        slot="bodyware",
        score="combat",
        bonus=10,
    ),
    _ware(
        "Mimic skin",
        "cybertech",
        2_400,
        "You match the wallpaper, even when you would rather not.",
        slot="bodyware",
        skill="stealth",
        boosts=1,
    ),
    _ware(
        "Piston arms",
        "cybertech",
        2_000,
        "Practice on eggs before you shake hands.",
        slot="limbs",
        score="strength",
        bonus=15,
    ),
    _ware(
        "Spring heels",
        "cybertech",
        2_200,
        "Stairs become a suggestion.",
        slot="limbs",
        skill="athletics",
        boosts=1,
    ),
    _ware(
        "Tool fingers",
        "cybertech",
        1_400,
        "Ten bits, and one of them is a corkscrew.",
        slot="limbs",
        skill="tech",
        boosts=1,
    ),
    _ware(
        "Duelist’s wrist",
        "cybertech",
        3_500,
        "It remembers fights that you were never in.",
        slot="limbs",
        skill="melee",
        wild_die=4,
    ),
    _ware("Spike", "program", 400, "One bad thought, delivered at speed.", damage="1d6"),
    _ware("Static", "program", 500, "Fills their eyes with snow.", condition="Bother+"),
    _ware("Vertigo", "program", 900, "Tells the inner ear that down has moved.", condition="Bane+"),
    _ware(
        "Migraine",
        "program",
        1_300,
        "It starts behind the left eye, and stays.",
        damage="1d6",
        condition="Bother+",
    ),
    _ware(
        "Script kit",
        "program",
        700,
        "Somebody else’s exploit. It works on anyone, just not very hard.",
        damage="1d4",
        tn=12,
    ),
    _ware("Flatline", "program", 3_500, "Illegal even where nothing is.", damage="2d8"),
    _ware("Trauma patch", "drug", 100, "Peel, slap, and try not to look.", heals="1d6"),
    _ware("Clot foam", "drug", 250, "Fills the hole, whatever shape it is.", heals="2d6"),
    _ware(
        "Lazarus shot",
        "drug",
        600,
        "You will remember where you were going.",
        heals="4d6",
        stress=2,
    ),
    _ware("Real coffee", "drug", 60, "From a plant. Somebody has seen it.", calms=1),
    _ware("Quiet", "drug", 200, "A grey tablet that makes it someone else’s problem.", calms=3),
    _ware("Sunday", "drug", 550, "For an hour, you had a happy childhood.", calms=7),
    _ware("Edge", "drug", 150, "Everything has a bright line around it.", boosts=1),
    _ware("Redline", "drug", 300, "Borrowed from tomorrow, at interest.", boosts=3, stress=2),
    _ware(
        "Soldier’s breakfast",
        "drug",
        400,
        "Three syringes, taped together.",
        heals="1d6",
        calms=1,
        boosts=1,
    ),
    _ware(
        "Helmet",
        "tool",
        100,
        "It stops no bullet, but the smoke stays outside.",
        skill="endurance",
        boosts=1,
    ),
    _ware(
        "Lock kit", "tool", 600, "Picks, shims, and a very small hammer.", skill="tech", boosts=1
    ),
    _ware(
        "Medic’s bag",
        "tool",
        600,
        "The instructions are in order of despair.",
        skill="medicine",
        boosts=1,
    ),
    _ware(
        "Trace scanner",
        "tool",
        500,
        "Shows who was here, and what they had for lunch.",
        skill="investigation",
        boosts=1,
    ),
    _ware(
        "Field deck", "tool", 1_200, "Stickers hold most of it together.", skill="hacking", boosts=1
    ),
    _ware(
        "Pocket lab",
        "tool",
        400,
        "Three drops, and it tells you not to drink it.",
        skill="science",
        boosts=1,
    ),
    _ware(
        "Spotter drone",
        "tool",
        700,
        "The size of a moth, and as fond of lamps.",
        skill="tactics",
        boosts=1,
    ),
    _ware("Hush boots", "tool", 900, "The floor never finds out.", skill="stealth", boosts=1),
    _ware(
        "Forged badge",
        "tool",
        600,
        "Good for any door with a bored person beside it.",
        skill="deception",
        boosts=1,
    ),
    _ware(
        "Burner phones",
        "tool",
        300,
        "A bagful, each with one useful number in it.",
        skill="streetwise",
        boosts=1,
    ),
)
STOCK_BY_NAME = {ware.name: ware for ware in STOCK}
