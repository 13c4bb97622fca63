"""The chapters on the sheet and on rolling."""

from rulebook.checks import core_dice, degrees, stacks
from rulebook.checks.skill_dice import PER_POINT, SKILL_BONUS
from rulebook.dice.edges import BOOST, MOST_ATTEMPTS, ladder
from rulebook.nerve.stats_and_saves import TOP_BOOSTED_SCORE
from rulebook.reference.rule import Rule
from rulebook.settings import Settings
from rulebook.sheet.fields import MOST_FIELDS
from rulebook.sheet.numbers import TOP_RANK


def starting_hp_in_words(settings: Settings) -> str:
    least = settings.system.starting_hp(0)
    return f"{least} + Body" if settings.system.starting_hp(1) > least else str(least)


def sheet(settings: Settings) -> list[Rule]:
    has = settings.has
    return [
        Rule(
            "Stats",
            "Strength, Speed, Intellect and Combat run from 0 to 80. A new Operator has "
            "four rolls of 6d10, assigned freely",
            house=(
                "A score in play is its base plus CyberTech, at most 80, then changed by "
                "Distortions and held to 0-80.",
            ),
        ),
        Rule(
            "Saves",
            "Sanity, Fear and Body run from 0 to 80",
            house=("A new Operator has 30 in each, and 10 more in the one chosen as Prime.",),
        ),
        Rule(
            "Attributes",
            "Mind, Body and Soul run from 1 to 10",
            house=(
                "A new Operator has 18 points.",
                "An attribute adds (score − 5) / 2, rounded down.",
            ),
        ),
        Rule(
            ", ".join(["HP", *(["Conviction"] * has.nerve)]) + " and Luck" * has.luck,
            "HP runs from minus to plus its maximum. Conviction starts at 20",
            house=(
                f"A new Operator has {starting_hp_in_words(settings)} HP.",
                "They have 3 Luck, which is refilled as a Mission starts.",
            ),
            key="hp-conviction-and-luck",
        ),
        Rule(
            "Sheet fields",
            house=(
                f"Control can add up to {MOST_FIELDS}: text, numbers, counters and rolls.",
                "A roll that must come under or over a field fails on a tie.",
            ),
        ),
        Rule(
            "Skills",
            house=(
                "Ranks run from 0 to 4. A new Operator has two Skills at rank 2 and two at rank 1.",
                "A Background gives a Boon in two Skills, wherever those Skills are rolled."
                * has.edge_dice,
            ),
        ),
        Rule(
            "Rank",
            f"Rank in a Corporation or a Syndicate runs from 1 to {TOP_RANK}, and starts at 1",
        ),
    ]


def checks(settings: Settings) -> list[Rule]:
    core = Rule(
        "Core check",
        "2d10 + attribute + Skill rank against a Target Number (TN)",
        ("Meeting the TN passes.",),
    )
    return [
        Rule(
            "Stat Check or Save",
            "A d100, read 00-99, passes under the score, and doubles make it Critical. A Critical "
            "Success gives 2 Conviction. A failed Stat Check is 1 Stress, or 2 if Critical",
            (
                "Each point of Stress lowers Conviction by 1.",
                f"A trained Skill adds {SKILL_BONUS} a rank to a Stat.",
                "Passing with a Skill, or passing the Prime Save, gives 1 Conviction.",
                "A Critical Failure on a Save is a Panic trigger.",
            ),
        ),
        Rule(
            "Burn",
            "Spend Conviction before a d100. Failing then inflicts a Distortion",
            (
                f"Each point adds {settings.burn_bonus}, up to a score of {TOP_BOOSTED_SCORE}.",
                "The Distortion comes after everything else that the failure sets off.",
            ),
            needs=("nerve",),
        ),
        *([core] if settings.skill_roll == "core" else []),
        Rule(
            "Skills on a Stat",
            house=(
                "A Skill is rolled as a Stat Check, on a Stat that the roller picks.",
                "Where the rules call for one, at a lock, for first aid or for Stealth, it is "
                "Speed for a bodily Skill and otherwise Intellect. Each point of TN above "
                f"{stacks.CHALLENGING} takes {PER_POINT} off, and each below adds as much. It is "
                "never Critical, and failing it is 1 Stress.",
            ),
            needs=("stat_skills",),
        ),
        Rule(
            "d20 check",
            "A d20 against a Difficulty Class (DC). "
            "It is a Calamity when the highest d20 is a natural 1",
            (
                "It adds attribute and Skill rank.",
                "Its degrees are Calamity, failure, success, strong success and exceptional "
                "success.",
                f"Passing by {degrees.STRONG_MARGIN} is strong, and by "
                f"{degrees.EXCEPTIONAL_MARGIN} exceptional.",
            ),
        ),
        Rule(
            "Requested rolls",
            house=(
                "Control can hide a requested roll’s stake. It is told with the roll, to those "
                "who see the roll. When several are asked, each learns it with their own roll, "
                "and the table with the last. Stress and damage from a failure show as they "
                "land.",
                "A requested roll, or a bluff that is not yet judged, lapses when its Scene ends.",
            ),
        ),
        Rule(
            "Secret and private rolls",
            house=(
                "A secret roll is for Control alone, and a private one for the roller and Control.",
                "What such a roll sets off, at once or after a prompt, is told only to those "
                "who saw the roll, though sheets show what has changed.",
                "So is Control’s narration of its Calamity. To tell the table, Control answers "
                "“Already told” and posts.",
                "A choice that its Distortion leaves to a player is told to that player too. "
                "Whether someone whom it left bleeding is stable or dead is told to their whole"
                " Scene.",
                "A Panic that the Scene did not see does not count toward the second Panic in "
                "that Scene.",
                "A prompt that arose in a Scene limited to its cast is answered for that cast, "
                "not for someone who has come in since.",
            ),
        ),
    ]


def edge_dice() -> list[Rule]:
    steps = ", ".join(core_dice.worded(ladder(level)) for level in range(1, 8))
    pools = ", ".join(
        "{}d{}".format(*core_dice.whole_dice(rank)) for rank in range(1, TOP_RANK + 1)
    )
    return [
        Rule(
            "Boons and Banes",
            f"They cancel, and the rest climbs the ladder: {steps} and so on",
            (
                "On a d100, help comes off the result.",
                "Edge dice apply to all three kinds of check and to attacks, never to a table "
                "roll.",
                "A tally of Increments adds to the Boon level, runs from 0 to 99, and lasts "
                "until Control closes it.",
            ),
        ),
        Rule(
            "Boosts and Bothers",
            f"+{BOOST} and −{BOOST} each. A Helping Hand is a Boost",
            ("Each squadmate can have one Helping Hand waiting on an ally.",),
        ),
        Rule(
            "Advantage",
            f"The whole roll again, in up to {MOST_ATTEMPTS} attempts",
            (
                "Advantage and Disadvantage cancel one for one.",
                "On a d100, the better attempt is the better outcome, and then the lower result.",
            ),
            needs=("advantage",),
        ),
        Rule("Wild die", "Added to the total, and rolled again on its top face"),
        Rule(
            "Stacks",
            f"One for meeting the DC, and one for each {stacks.MARGIN_PER_STACK} above. A "
            "success shakes one off",
            (
                "They end with the Mission.",
                "They go on attacks and checks, not on defense.",
                "A Skill check shakes one off at the difficulty that last applied it, and so "
                "does a passed Stat Check or Save.",
            ),
            key="stacks",
        ),
        Rule(
            "Core dice",
            f"By Rank: {pools}. Up to Rank of them go on a roll of the organization’s Skills",
            (
                "They are spent until the Mission ends.",
                "The briefing ends with an Operator’s first check, attack, Panic Check or "
                "initiative.",
                "Dice that are added late give no Advantage.",
            ),
        ),
        Rule(
            "Bluff",
            "A sealed d20 and a claim. Called, the truth is a degree better and a lie is a "
            "Calamity",
            (
                "Any total that the dice could make can be claimed.",
                "A Syndicate’s dice count into that total.",
                "A called truth tops out at exceptional, and a called honest 1 is a plain failure.",
                "Nothing reacts to a sealed roll.",
            ),
        ),
    ]
