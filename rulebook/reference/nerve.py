"""The chapters on Panic and Distortion."""

from rulebook.harm import DEADLY_DAMAGE
from rulebook.nerve.traits import DISTORTIONS, PANIC_ROWS
from rulebook.prompts import LONGEST_CHAIN
from rulebook.reference.rule import Rule
from rulebook.settings import Settings


def panic(settings: Settings) -> list[Rule]:
    check = Rule(
        "Panic Check",
        "A d20 at or above current Conviction Panics, and that die is the row",
        (
            "The usual triggers are a Critical Failure on a Save, meeting a horror, a squadmate’s "
            f"death, losing {DEADLY_DAMAGE} HP to one hit, and the second Panic in a Scene. "
            "An Operator has one a command or round.",
            "A check that an effect forces is always rolled.",
            "All effects but those that last until Downtime end with the Mission, and one "
            "gained between Missions lasts through the next. Leaving a Scene ends its "
            "effects for that Operator.",
            "Effects do not stack. Damage from Panic or a Distortion ignores armor.",
            "The Down, the unconscious and the dead make no Panic Checks.",
        ),
    )
    rules = [check]
    for row in PANIC_ROWS.values():
        house = row.house
        if row.private and settings.private_panic:
            house += ("Other players are not told of it until its player shows them.",)
        die = "–".join(map(str, row.faces))
        rules.append(Rule(row.name, row.summary, house, row.key, die, row.lasts))
    return [
        *rules,
        Rule(
            "Compulsions",
            house=(
                "“Must flee” and “must attack” limit the board to that deed, and ending the "
                "turn performs it if the AP are there. Fleeing comes first.",
                "A compelled attack uses the weapon last used, or else the first carried.",
                "Gutless binds from a failed Fear Save on joining a fight, or from their next "
                "turn if they are already in one, until they flee or the fight ends.",
                "A Nemesis binds from a failed Fear Save on meeting it, until they flee or it "
                "is dead or elsewhere. A passed Save gives Advantage on attacks at it, and on "
                "Combat Checks, for the Scene.",
                "Violent Frenzy is a free attack at once, then one on each turn or when Control"
                " says so, until their targets have lost 6 HP. If the target falls, the "
                "earliest-created Operator nearby is next.",
                "Murderous Rage binds on meeting a stranger or a known enemy, at once or in a "
                "fight as their next action, until they have made one attack.",
            ),
        ),
        Rule(
            "Meeting",
            house=(
                "Control says who is a stranger, a horror or a Nemesis. Meeting is its entering"
                " a Scene, being revealed there, or an Operator walking in on it. Those who "
                "arrive together count as one.",
                "Trust No One’s Save is private, and what it sets off is not, though a Panic "
                "Check from its Critical Failure does not tell the squad why. The app never "
                "names a private row, but a watchful squadmate may guess it from what it does.",
            ),
        ),
    ]


def distortions() -> list[Rule]:
    rules = [
        Rule(
            "Distortions",
            "A d10, rolled again on one already held. It is permanent",
            (
                f"Consequences resolve as they arise. At {LONGEST_CHAIN} steps Control is asked.",
                "Control can annul one that was a mistake. The record keeps it, struck through.",
                "Annihilation cannot be annulled, only undone.",
                "Prophecy dice are offered to the roller first, then to each ally in the Scene.",
            ),
        )
    ]
    for distortion in DISTORTIONS.values():
        changes = [
            f"{score.label} {by:+}".replace("-", "−") for score, by in distortion.changes.items()
        ]
        text = ". ".join(filter(None, (", ".join(changes), distortion.summary)))
        rules.append(
            Rule(distortion.name, text, distortion.house, distortion.key, str(distortion.face))
        )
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
