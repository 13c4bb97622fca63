"""For each game: what is as published, what is our ruling, and what we do not have."""

from rulebook.games import GAMES, ROW, GameName
from rulebook.reference.rule import Rule
from rulebook.settings import Settings

_PUBLISHED: dict[GameName, str] = {
    "joined": "CHROME’s Stats, Saves, Conviction, Panic, Distortion, Missions and Downtime; "
    "Cybercore’s dice; and Chrome & Covenant’s initiative, actions, attacks, armor and wounds",
    "chrome": "Stat Checks and Saves, Conviction, Panic, Distortion, Rests and Downtime; the order "
    "of a fight, Major Actions, damage, Soak, grenades and hacking runs; and the prices of armor",
    "covenant": "Checks on 2d10; and initiative, Luck, Action Points, attacks, weapons, armor, "
    "Critical Hits and wounds",
    "cybercore": "Checks on a d20 and their Calamities; Boons, Boosts, Advantage, wild dice, "
    "stacks, Core dice and bluffs",
}
_OURS: dict[GameName, str] = {
    "joined": "How the three meet, and the list of Skills.",
    "chrome": "The size of a square, which weapon deals what, a new Operator’s Health, the list of "
    "Skills, the enemies, and what each Loadout holds.",
    "covenant": "The list of Skills, the rows of the doubles table, Rests and the enemies.",
    "cybercore": "The whole of the fight’s tracker; and Mind, Body, Soul and the Skills that a d20 "
    "adds.",
}
_MISSING: dict[GameName, str] = {
    "joined": "What each game has beyond those parts. Sheet fields can hold some of it",
    "chrome": "The fourth Save, which is a sheet field with no rules; and the book’s own gear, "
    "enemies and setting",
    "covenant": "Rules for Humanity, Origin, weaknesses and Ghost Debt, which are sheet fields; "
    "and the book’s own gear, enemies and setting",
    "cybercore": "Its combat; rules for its twelve attributes and three pools, which are sheet "
    "fields; and the book’s own gear, enemies and setting",
}
_EVERYWHERE = "Maps, Stealth, deadlines, clocks, money and the catalogue are ours in every game."


def of_game(name: GameName) -> list[Rule]:
    return [
        Rule("Enforced as published", _PUBLISHED[name]),
        Rule("Our rulings", house=(_OURS[name], _EVERYWHERE)),
        Rule("What we do not have", _MISSING[name]),
    ]


def about(settings: Settings) -> list[Rule]:
    game = GAMES[settings.game]
    if any(getattr(settings, name) != getattr(game, name) for name in ROW):
        text = "Control has chosen its parts one by one. The chapters below are those that are on"
        return [Rule(f"{game.title}, with changes", text, key="game")]
    return [Rule(game.title, game.about.rstrip("."), key="game"), *of_game(settings.game)]
