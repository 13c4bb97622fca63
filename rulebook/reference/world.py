"""The lasting cast and factions, for reading. All of it is house rulings."""

from rulebook.combat.people import NO_STAT_BLOCK
from rulebook.reference.rule import Rule
from rulebook.world import standing


def world() -> list[Rule]:
    words = ", ".join(f"{word} from {least}" for least, word in standing.WORDS).replace("-", "−")
    return [
        Rule(
            "The lasting cast",
            house=(
                "A person with a page is in one Scene at a time. They keep lost HP, worn armor and "
                "death from one Scene to the next, until Control changes their wounds.",
                "Someone who left a Scene Down comes back Down and stable.",
                f"With no stat block they have {NO_STAT_BLOCK.hp} HP, {NO_STAT_BLOCK.body} in each "
                "Attribute and no weapon, and they hold cover.",
                "A person in a prepared encounter stays away if they are dead or in another Scene. "
                "If they have no stat block, their page takes their template’s as they come on.",
                "A person is an Operator’s Nemesis if their page says so, or if the Nemesis was "
                "given one of the page’s names.",
            ),
        ),
        Rule(
            "Standing",
            house=(
                f"A faction’s standing starts at 0, and changes by up to {standing.MOST_AT_ONCE} "
                "at a time, always for a reason. It changes no roll.",
                f"It reads {words}, and {standing.WORST} below that.",
                "Players see the sum of the changes that were not made in secret.",
            ),
        ),
    ]
