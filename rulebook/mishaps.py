"""The rows of the doubles table, which a campaign can rewrite."""

from dataclasses import dataclass
from enum import StrEnum

from rulebook.limits import Name, OptionalRemark


class Setback(StrEnum):
    """What the app does for a row."""

    BOTHER = "bother"
    LOSE_AP = "lose_ap"
    EXPOSED = "exposed"
    JAMMED = "jammed"
    LOSE_DR = "lose_dr"
    STRESS = "stress"
    NOTHING = "nothing"

    @property
    def summary(self) -> str:
        return {
            Setback.BOTHER: "a Bother on the next attack or check",
            Setback.LOSE_AP: "1 AP fewer next turn",
            Setback.EXPOSED: "cover and Full Defense end",
            Setback.JAMMED: "the next attack costs 1 AP more",
            Setback.LOSE_DR: "armor loses 1 DR",
            Setback.STRESS: "1 Stress, or for an NPC Disadvantage on its next attack",
            Setback.NOTHING: "Control narrates it",
        }[self]


@dataclass(frozen=True)
class Mishap:
    name: Name
    setback: Setback
    text: OptionalRemark = ""

    @property
    def summary(self) -> str:
        only_told = self.text and self.setback is Setback.NOTHING
        return (
            self.text if only_told else "; ".join(filter(None, (self.text, self.setback.summary)))
        )


MISHAPS = (
    Mishap("Off balance", Setback.BOTHER),
    Mishap("Knocked down", Setback.LOSE_AP),
    Mishap("Exposed", Setback.EXPOSED),
    Mishap("Jammed", Setback.JAMMED),
    Mishap("Cracked plate", Setback.LOSE_DR),
    Mishap("Rattled", Setback.STRESS),
)
