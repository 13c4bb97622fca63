"""The rules for reading, drawn from the definitions that the engine runs."""

from dataclasses import dataclass

from rulebook.board.encounter import ACTION_POINTS
from rulebook.checks import core_dice, degrees, stacks
from rulebook.checks.helping import HELPING_HAND_AP
from rulebook.combat.attack import ATTACK_AP
from rulebook.combat.defenses import FULL_DEFENSE_AP, FULL_DEFENSE_BONUS, TAKE_COVER_AP
from rulebook.combat.exchanges import CRITICAL_ARMOR_WEAR, CRITICAL_MARGIN
from rulebook.combat.first_aid import FIRST_AID_AP, HEALING_DIE
from rulebook.combat.movement import FLEE_AP, MOVE_AP
from rulebook.combat.programs import DEPLOY_AP
from rulebook.combat.skill_action import QUICK_AP, SKILL_AP
from rulebook.dice.edges import BOOST, MOST_ATTEMPTS, ladder
from rulebook.figures import Wound
from rulebook.harm import DEADLY_DAMAGE, STANDARD_DAMAGE
from rulebook.house_rules import SETTINGS, setting_in_words
from rulebook.nerve import recovery
from rulebook.nerve.stats_and_saves import SKILL_BONUS, TOP_BOOSTED_SCORE
from rulebook.nerve.traits import DISTORTIONS, PANIC_ROWS
from rulebook.prompts import LONGEST_CHAIN
from rulebook.settings import Settings
from rulebook.sheet.numbers import TOP_RANK
from rulebook.sheet.weapons import WEAPONS


@dataclass(frozen=True)
class Rule:
    name: str
    text: str = ""
    house: tuple[str, ...] = ()
    """The parts that are house rulings."""
    key: str = ""
    die: str = ""
    lasts: str = ""


def reference(settings: Settings) -> dict[str, list[Rule]]:
    """By chapter, with this campaign's own values."""
    return {
        "Checks": _checks(settings),
        "Edge dice": _edge_dice(),
        "Panic": _panic(settings),
        "Distortion": _distortion(),
        "Combat": _combat(settings),
        "Rest and Downtime": _recovery(),
        "Settings": [
            Rule(
                f"{info.title}: {setting_in_words(settings, name)}", house=(info.description or "",)
            )
            for name, info in SETTINGS.items()
            if name != "doubles"
        ],
    }


def _checks(settings: Settings) -> list[Rule]:
    return [
        Rule(
            "Stat Check or Save",
            "A d100, read 00-99, passes under the score, and doubles make it Critical. A Critical "
            "Success gives 2 Conviction. A failed Stat Check is 1 Stress, or 2 if Critical",
            (
                "Each point of Stress lowers Conviction by 1.",
                f"A trained Skill adds {SKILL_BONUS} a rank to a Stat.",
                "Passing with a Skill, or passing the Prime Save, gives 1 Conviction.",
            ),
        ),
        Rule(
            "Burn",
            "Spend Conviction before a d100. Failing then inflicts a Distortion",
            (f"Each point adds {settings.burn_bonus}, up to a score of {TOP_BOOSTED_SCORE}.",),
        ),
        Rule(
            "Core check", "2d10 + attribute + Skill rank against a TN", ("Meeting the TN passes.",)
        ),
        Rule(
            "d20 check",
            "A d20 against a DC. A natural 1 is a Calamity",
            (
                "It adds attribute and Skill rank.",
                f"Passing by {degrees.STRONG_MARGIN} is strong, and by "
                f"{degrees.EXCEPTIONAL_MARGIN} exceptional.",
            ),
        ),
        Rule(
            "Secret and private rolls",
            house=(
                "What such a roll sets off is told only to those who saw the roll, though sheets "
                "show what has changed.",
            ),
        ),
    ]


def _edge_dice() -> list[Rule]:
    steps = ", ".join(core_dice.worded(ladder(level)) for level in range(1, 8))
    pools = ", ".join(
        "{}d{}".format(*core_dice.whole_dice(rank)) for rank in range(1, TOP_RANK + 1)
    )
    return [
        Rule(
            "Boons and Banes",
            f"They cancel, and the rest climbs the ladder: {steps} and so on",
            ("On a d100, help comes off the result.",),
        ),
        Rule("Boosts and Bothers", f"+{BOOST} and −{BOOST} each. A Helping Hand is a Boost"),
        Rule(
            "Advantage",
            f"The whole roll again, in up to {MOST_ATTEMPTS} attempts",
            ("Advantage and Disadvantage cancel one for one.",),
        ),
        Rule("Wild die", "Added to the total, and rolled again on its top face"),
        Rule(
            "Stacks",
            f"One for meeting the DC, and one for each {stacks.MARGIN_PER_STACK} above. A "
            "success shakes one off",
            ("They end with the Mission.",),
            key="stacks",
        ),
        Rule(
            "Core dice",
            f"By Rank: {pools}. Up to Rank of them go on a roll of the organization’s Skills",
            ("They are spent until the Mission ends.",),
        ),
        Rule(
            "Bluff",
            "A sealed d20 and a claim. Called, the truth is a degree better and a lie is a "
            "Calamity",
            ("Any total that the dice could make can be claimed.",),
        ),
    ]


def _panic(settings: Settings) -> list[Rule]:
    check = Rule(
        "Panic Check",
        "A d20 at or above current Conviction Panics, and that die is the row",
        (
            "The usual triggers are a Critical Failure on a Save, meeting a horror, a squadmate’s "
            f"death, losing {DEADLY_DAMAGE} HP to one hit, and the second Panic in a Scene. "
            "An Operator has one a command or round.",
            "Effects do not stack. Damage from Panic or a Distortion ignores armor.",
            "The Down, the unconscious and the dead make no Panic Checks.",
            "Passing the turn performs a compulsion, and fleeing comes before attacking.",
        ),
    )
    private = (
        "Other players are not told of it until its player shows them.",
    ) * settings.private_panic
    return [check] + [
        Rule(
            row.name,
            row.summary,
            row.house + private * row.private,
            row.key,
            "–".join(map(str, row.faces)),
            row.lasts,
        )
        for row in PANIC_ROWS.values()
    ]


def _distortion() -> list[Rule]:
    rules = [
        Rule(
            "Distortions",
            "A d10, rolled again on one already held. It is permanent",
            (
                f"Consequences resolve as they arise. At {LONGEST_CHAIN} steps Control is asked.",
                "Control can annul one that was a mistake. The record keeps it, struck through.",
            ),
        )
    ]
    for each in DISTORTIONS.values():
        changes = [f"{score.label} {by:+}".replace("-", "−") for score, by in each.changes.items()]
        text = ". ".join(filter(None, (", ".join(changes), each.summary)))
        rules.append(Rule(each.name, text, each.house, each.key, str(each.face)))
    presence = Rule(
        "Death Presence",
        "The dead stay until the Mission ends. They can post and make checks, and cannot "
        "spend Conviction",
        (
            "In a fight they get one check a round, cannot be attacked, and take no Stress "
            "or Panic.",
        ),
        key="presence",
    )
    return [*rules, presence]


def _combat(settings: Settings) -> list[Rule]:
    weapons = ", ".join(f"{each.name} {each.damage}" for each in WEAPONS.values())
    return [
        Rule(
            "A round",
            f"Initiative is 1d10 + Body, anew each round, and 1 Luck rerolls it. "
            f"A turn has {ACTION_POINTS} AP",
            (
                "A reroll comes before your turn begins, and stands. "
                "If its place has passed, you go next.",
            ),
        ),
        Rule(
            "Move",
            f"{MOVE_AP} AP. Each Boost adds {BOOST} squares, and each Bother takes {BOOST}",
            (
                f"A Move is {settings.move_squares} squares, and a diagonal is 1.",
                "Walls and standing enemies block. Nobody squeezes between two walls.",
            ),
        ),
        Rule(
            "Attack",
            f"{ATTACK_AP} AP. 2d10 + Body + Skill against the same, and a tie misses. "
            "DR comes "
            f"off the damage. A hit by {CRITICAL_MARGIN} adds a die and costs the armor "
            f"{CRITICAL_ARMOR_WEAR} DR",
            ("The defender uses Melee against melee, and otherwise Athletics.",),
        ),
        Rule(
            "Weapons",
            weapons,
            (
                *(f"{each.name}: {each.range}." for each in WEAPONS.values() if not each.melee),
                "A wall stops an attack or a blast whose line passes through it, or between it "
                "and a wall that it touches at a corner.",
                "A blast has one attack roll and one damage roll, and catches allies too.",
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
                "2d10 + Mind + Hacking against the program’s TN, or else the target’s own roll.",
                "It needs no line of fire, and its damage ignores armor.",
            ),
        ),
        Rule(
            "First aid",
            house=(
                f"{FIRST_AID_AP} AP, next to the patient. Medicine at TN {stacks.CHALLENGING} "
                f"stabilizes, and heals 1d{HEALING_DIE} once a Scene.",
            ),
        ),
        Rule(
            "Take Cover",
            f"{TAKE_COVER_AP} AP",
            (
                f"+{settings.cover_bonus} against ranged and area attacks, until they move. "
                "On a map it needs a cover square next to them.",
            ),
        ),
        Rule(
            "Full Defense",
            f"{FULL_DEFENSE_AP} AP. +{FULL_DEFENSE_BONUS} on defense until the next turn",
        ),
        Rule(
            "Flee, Helping Hand",
            house=(
                f"Fleeing costs {FLEE_AP} AP, on a map from its edge. "
                f"Helping costs {HELPING_HAND_AP}.",
            ),
        ),
        Rule(
            "Heat",
            house=("Each Operator who uses CyberTech in a fight adds 1, for Control to spend.",),
        ),
        Rule(
            "Doubles",
            "Doubles on either side roll a d6 for whoever lost",
            tuple(
                f"{face}. {each.name}: {each.summary}."
                for face, each in enumerate(settings.doubles, 1)
            ),
        ),
        Rule(
            "Wounds",
            "Under three quarters of HP is Bloodied; under half Wounded, "
            f"+{Wound.WOUNDED.penalty} to TNs; "
            f"under a quarter Critical, +{Wound.CRITICAL.penalty}. At 0 is Down, and at minus "
            "the maximum dead",
            (
                f"The Down lose {settings.bleed} HP each round until stable.",
                "If they are still bleeding when the fight ends or they leave it, Control says "
                "whether they are stable or dead.",
            ),
            key="wounds",
        ),
    ]


def _recovery() -> list[Rule]:
    return [
        Rule(
            "Rest",
            "Six hours, each kind once a day. A Fear Save regains Conviction, or a Body Save "
            "HP: one for "
            f"each {recovery.POINTS_PER_REGAINED} under the score, and all on a Critical. "
            "Failing the first is "
            f"{recovery.RESTLESS_STRESS} Stress, and a Critical Failure on the second "
            f"{STANDARD_DAMAGE} damage",
            ("It is a Save like any other, with all that a Save sets off.",),
        ),
        Rule(
            "Giving Conviction",
            "Point for point, to an ally nearby. In a fight the ally makes their Prime Save: "
            "a failure "
            "loses the points, and a Critical Success doubles them",
            (f"In a fight it costs {recovery.GIVING_AP} AP.",),
        ),
        Rule(
            "Downtime",
            "When it completes, the living regain all HP and Conviction",
            (
                "It runs on a real clock. Cut short, it does not count.",
                "An Operator works on one project at a time: repairing armor, installing "
                "CyberTech, "
                "or training a Skill once. Completing Downtime early finishes them all.",
                "The Down cannot start a project.",
            ),
        ),
    ]
