"""The chapters on time and recovery."""

from rulebook.calendar.clocks import MOST_SEGMENTS
from rulebook.harm import STANDARD_DAMAGE
from rulebook.nerve import recovery
from rulebook.reference.rule import Rule
from rulebook.settings import Settings


def time() -> list[Rule]:
    return [
        Rule(
            "Missions and Scenes",
            "Missions alternate with Downtime",
            house=(
                "A Mission always has an open Scene: ending the last one begins the next, and "
                "ending one of several sends its cast to the earliest.",
                "A Scene’s NPCs leave with it, and a roll that is held up by a prompt takes the"
                " default.",
                "Days are counted for the whole campaign.",
            ),
        ),
        Rule(
            "Clocks",
            house=(
                f"A clock has 2 to {MOST_SEGMENTS} segments, is public or secret, and lasts for a "
                "Scene, a Mission or the campaign. When it fills, Control is prompted.",
                "It ticks by hand, and can also tick at each new day, at each round after a "
                "fight’s first, or on real time, which stands still while the campaign is paused.",
                "Attached to a requested roll, it ticks on each failure or on each success, and "
                "twice on a Critical. For a Skill, that is a Calamity or an Exceptional Success.",
                "A Scene’s alarm ticks whenever someone there fails to slip past an NPC.",
                "One that shows the Mission’s Heat follows that, and nothing else ticks it.",
            ),
        ),
        Rule(
            "Votes",
            house=(
                "Each player with an Operator in the Scene has one open vote, and can change it.",
                "A vote closes once an option has more than half of those who are not away, at the "
                "deadline, or when Control closes it.",
                "The most votes win, and Control breaks a tie.",
                "It is dropped if its Scene ends, or between Missions if one starts.",
            ),
        ),
        Rule(
            "Waiting",
            house=(
                "Deadlines, standing orders and the orders pace are all house rulings.",
                "Inside a round of orders, a prompt that would hold up a roll takes its "
                "default, a bluff is an open d20 check, and a compulsion replaces what is left "
                "of the orders. A target that fell during the round counts as gone.",
            ),
        ),
    ]


def recovery_rules(settings: Settings) -> list[Rule]:
    plain_rest = Rule(
        "Rest",
        house=(
            f"Six hours, once a day, heal 1d{recovery.RESTING_DIE} + Body.",
            "Control opens it, never in a fight.",
        ),
    )
    return [
        *([] if settings.nerve else [plain_rest]),
        Rule(
            "Rest",
            "Six hours, each kind once a day. A Fear Save regains Conviction, or a Body Save "
            "HP: one for "
            f"each {recovery.POINTS_PER_REGAINED} under the score, and all on a Critical. "
            "Failing the first is "
            f"{recovery.RESTLESS_STRESS} Stress, and a Critical Failure on the second "
            f"{STANDARD_DAMAGE} damage",
            (
                "It is a Save like any other, with all that a Save sets off.",
                "Control opens it, never in a fight, and each Operator takes one kind.",
            ),
            needs=("nerve",),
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
            "When it completes, the living regain all HP" + " and Conviction" * settings.nerve,
            (
                "It runs on a real clock. Cut short, it does not count.",
                "Unless projects are priced, an Operator works on one at a time: repairing armor, "
                "installing CyberTech, "
                "or training a Skill by one rank, once a Downtime. "
                "Completing Downtime early finishes them all.",
                "The Down cannot start a project.",
                "A project takes as long as its Operator chooses, within Downtime, and cutting "
                "Downtime short loses it. A request for one that Control has not approved is "
                "dropped when Downtime ends or its Operator dies.",
            ),
        ),
    ]
