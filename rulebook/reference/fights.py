"""The chapter on combat."""

from rulebook.board.encounter import ACTION_POINTS
from rulebook.checks import stacks
from rulebook.checks.helping import HELPING_HAND_AP
from rulebook.combat.attack import ATTACK_AP
from rulebook.combat.defenses import FULL_DEFENSE_AP, FULL_DEFENSE_BONUS, TAKE_COVER_AP
from rulebook.combat.exchanges import CRITICAL_ARMOR_WEAR, CRITICAL_MARGIN
from rulebook.combat.first_aid import FIRST_AID_AP, HEALING_DIE
from rulebook.combat.movement import FLEE_AP, MOVE_AP
from rulebook.combat.programs import DEPLOY_AP
from rulebook.combat.skill_action import QUICK_AP, SKILL_AP
from rulebook.dice.edges import BOOST
from rulebook.figures import Wound
from rulebook.reference.rule import Rule
from rulebook.settings import Settings
from rulebook.sheet.weapons import WEAPONS
from rulebook.systems import chrome
from rulebook.systems.chrome import Chrome
from rulebook.systems.covenant import Covenant
from rulebook.systems.tracker import Tracker


def combat(settings: Settings) -> list[Rule]:
    return [*of_the_system(settings), *_of_any_system(settings)]


def of_the_system(settings: Settings) -> list[Rule]:
    return {Covenant: _covenant, Chrome: _chrome, Tracker: _tracker}[type(settings.system)](
        settings
    )


def _chrome(settings: Settings) -> list[Rule]:
    armed = map(settings.system.armed, WEAPONS.values())
    return [
        Rule(
            "A round",
            "Each Operator makes a Speed Check. Those who pass act first, by highest Speed; then "
            "the enemies; then those who failed. A turn has two Major Actions",
            (
                "The check is made once a fight, and neither costs nor gives Conviction.",
                "A Critical Success gives a third Major Action on the first turn, and a Critical "
                "Failure leaves one.",
                "Any deed that is not free is one Major Action.",
            ),
        ),
        Rule(
            "Move",
            "A Major Action, for half of their Speed in meters",
            (
                f"A square is {chrome.METERS_PER_SQUARE} meters, "
                f"and an NPC moves {chrome.NPC_STRIDE}.",
            ),
        ),
        Rule(
            "Attack",
            "A Major Action and a Combat Check, with its usual consequences. Success deals the "
            "weapon’s damage, and a Critical Success doubles it. Soak comes off it, but at least 1 "
            "gets through",
            ("Melee or Ranged counts as its Skill.", "Armor does not wear."),
        ),
        Rule(
            "Enemies never roll",
            "An Operator who is attacked makes a Save, and takes the damage on a failure",
            (
                "It is a Body Save unless the attack names another. The Down make none.",
                "Between NPCs, Control decides.",
            ),
        ),
        Rule(
            "Weapons",
            "Damage is Standard 2, Massive 4 or Deadly 6, at Close, Short (20 m) or Long (100 m) "
            "range. A grenade that hits deals its Close damage to the target, and its Short damage "
            "to everyone else within 20 m",
            (
                "Close is adjacent. With no map a weapon deals its best damage.",
                *(f"{weapon.name}: {weapon.damage}, {weapon.range}." for weapon in armed),
                "Any other weapon is Standard, Massive or Deadly by the average of its dice: up to "
                "7, up to 11, or more. It is Long if it reaches 20 squares.",
                "A grenade catches its thrower too, unless a wall is between. A Critical Success "
                "doubles it for everyone.",
            ),
        ),
        Rule(
            "Take Cover",
            "It is free, and gives Advantage on a Save against a ranged attack",
            ("On a map it needs a cover square under them or next to them. Moving ends it.",),
        ),
        Rule(
            "Hacking",
            "A run of Intellect Checks toward a number of successes. A Critical Success counts "
            "twice, and a failure loses them all",
            ("The run is a clock. In a fight each check is a Major Action.",),
        ),
    ]


def _tracker(settings: Settings) -> list[Rule]:
    return [
        Rule(
            "A round",
            house=(
                "Initiative is rolled once a fight, as Control has worded it, and the highest goes "
                "first.",
                "On their turn anyone can move any distance, and nothing is counted.",
                "Rolls and damage are given by hand. At a deadline, the turn passes.",
            ),
        ),
        Rule(
            "Weapons", house=("A weapon’s dice are a note for the table, and nothing rolls them.",)
        ),
    ]


def _covenant(settings: Settings) -> list[Rule]:
    weapons = ", ".join(f"{weapon.name} {weapon.damage}" for weapon in WEAPONS.values())
    return [
        Rule(
            "A round",
            f"Initiative is 1d10 + Body, anew each round, and 1 Luck rerolls it. "
            "A tie goes to the higher Body score. "
            f"A turn has {ACTION_POINTS} AP",
            (
                "A reroll comes before your turn begins, and stands. "
                "If its place has passed, you go next.",
                "After that turn the round goes on from where it had got to.",
                "A tie of initiative and Body goes to Operators, and then to whoever joined first.",
                "A latecomer acts this round if their place has not passed.",
            ),
        ),
        Rule(
            "Move",
            f"{MOVE_AP} AP. Each Boost adds {BOOST} squares, and each Bother takes {BOOST}",
            (
                f"A Move is {settings.move_squares} squares, and a diagonal is 1.",
                "Walls and standing enemies block. Nobody squeezes between two walls.",
                "Allies and the Down can be passed, but not stopped on.",
                "Stacks count as Bothers.",
            ),
        ),
        Rule(
            "Attack",
            f"{ATTACK_AP} AP. 2d10 + Body + Skill against the same, and a tie misses. "
            "DR comes "
            f"off the damage. A hit by {CRITICAL_MARGIN} adds a die and costs the armor "
            f"{CRITICAL_ARMOR_WEAR} DR",
            (
                "The defender uses Melee against melee, and otherwise Athletics.",
                "An unconscious target takes a Critical Hit without rolling.",
                "Armor with a new name is other armor, so the DR that is given with it is its "
                "full DR.",
                "No attack, program or help reaches into a fight or"
                " out of one. Someone who has fled is outside until Control brings them back "
                "in.",
            ),
        ),
        Rule(
            "Weapons",
            weapons,
            (
                *(
                    f"{weapon.name}: {weapon.range}."
                    for weapon in WEAPONS.values()
                    if not weapon.melee
                ),
                "A melee weapon reaches 1 square.",
                "A wall stops an attack or a blast whose line passes through it, or between it "
                "and a wall that it touches at a corner.",
                "A blast has one attack roll and one damage roll, and catches allies too.",
                "A Critical Hit’s extra die is that target’s own, and a blast’s doubles roll "
                "one d6 for all who lost with doubles.",
            ),
        ),
        Rule(
            "Use a Skill",
            f"{QUICK_AP} or {SKILL_AP} AP, as Control says",
            (f"It is {SKILL_AP} until Control says otherwise.",),
        ),
        Rule(
            "Deploy a program",
            f"{DEPLOY_AP} AP",
            (
                "2d10 + Mind + Hacking against the program’s TN, or else the target’s own roll, "
                "or else TN 14.",
                "It needs no line of fire, and its damage ignores armor.",
            ),
        ),
        Rule(
            "Take Cover",
            f"{TAKE_COVER_AP} AP",
            (
                f"+{settings.cover_bonus} against ranged and area attacks, until they move. "
                "On a map it needs a cover square under them or next to them.",
            ),
        ),
        Rule(
            "Full Defense",
            f"{FULL_DEFENSE_AP} AP. +{FULL_DEFENSE_BONUS} on defense until the next turn",
        ),
        Rule(
            "Doubles",
            "Doubles on either side roll a d6 for whoever lost",
            tuple(
                f"{face}. {mishap.name}: {mishap.summary}."
                for face, mishap in enumerate(settings.mishaps, 1)
            ),
        ),
    ]


def _of_any_system(settings: Settings) -> list[Rule]:
    has = settings.has
    penalties = [
        f", +{wound.penalty} to TNs" if has.exchanges else ""
        for wound in (Wound.WOUNDED, Wound.CRITICAL)
    ]
    return [
        Rule(
            "First aid",
            house=(
                f"It takes {FIRST_AID_AP} AP. Next to the patient, Medicine at TN "
                f"{stacks.CHALLENGING} stabilizes, and heals 1d{HEALING_DIE} once a patient and "
                "Scene.",
                "Between Missions it heals once a day.",
            ),
        ),
        Rule(
            "Flee, Helping Hand" if has.edge_dice else "Flee",
            house=(
                f"Fleeing costs {FLEE_AP} AP, on a map from its edge. "
                f"Helping costs {HELPING_HAND_AP}.",
            ),
        ),
        Rule(
            "Heat",
            house=(
                "Each Operator whose own attack or check involves CyberTech adds 1 to the "
                "Mission, once a fight, for Control to spend.",
            ),
        ),
        Rule(
            "On a map",
            house=(
                "With no map everyone is in reach, at close range, and cover is always at hand.",
                "A diagonal is 1 square for reach and blasts too.",
                "The corner of a single wall blocks nothing. Two squares with a pair of walls "
                "between them that touch at a corner are not next to each other.",
                "“Nearby” is within 10 squares, and “nearest” goes by squares. Control breaks a"
                " tie.",
                "One who must flee or must attack can also make Moves that bring that closer.",
                "A hidden NPC blocks nobody. Whoever stops on its square reveals it, and it "
                "steps aside.",
            ),
        ),
        Rule(
            "Wounds",
            f"Under three quarters of HP is Bloodied; under half Wounded{penalties[0]}; under a "
            f"quarter Critical{penalties[1]}. At 0 is Down, and at minus the maximum dead",
            (
                f"The Down lose {settings.bleed} HP each round until stable.",
                "The penalty to TNs also comes off attack and defense."
                if has.exchanges
                else "Wounds give no penalty.",
                "If they are still bleeding when the fight ends or they leave it, Control says "
                "whether they are stable or dead.",
            ),
            key="wounds",
        ),
    ]
