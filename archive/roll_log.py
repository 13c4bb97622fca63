"""The roll log as CSV, in which nobody's text is a formula."""

from collections.abc import Iterator

from archive import spreadsheets
from campaigns.engine.projection.rolls import Numbered, roll_page
from campaigns.engine.projection.viewer import Viewer
from rulebook.combat.turns import InitiativeRolled
from rulebook.dice.rolls import Roll

COLUMNS = ("roll", "time", "entry", "person", "speaker", "for", "dice", "total", "result", "marks")


def _dice(roll: Roll) -> str:
    return " ".join([roll.label, *(f"d{die.sides}:{die}" for die in roll.attempt.dice)]).strip()


def _cells(numbered: Numbered) -> list[object]:
    if (roll := numbered.roll) is None:
        return [numbered.number, *[""] * (len(COLUMNS) - 2), "secret"]
    line = roll.event.line
    several = len(line.rolls) > 1
    dice = [f"{_dice(part)} = {part.total}" if several else _dice(part) for part in line.rolls]
    marks = [*line.marks, "void"] if roll.void else line.marks
    has_a_total = line.rolls and not (several and isinstance(roll.event.event, InitiativeRolled))
    return [
        numbered.number,
        f"{roll.at:%Y-%m-%dT%H:%M:%SZ}",
        roll.entry,
        roll.person or "",
        roll.speaker,
        roll.caption,
        " | ".join(dice),
        line.rolls[0].total if has_a_total else "",
        " · ".join(filter(None, (line.verdict, line.text))),
        ", ".join(marks),
    ]


def as_csv(viewer: Viewer) -> Iterator[str]:
    """Latest first."""
    yield spreadsheets.heading(COLUMNS)
    before = 0
    more = True
    while more:
        page, more = roll_page(viewer, before=before)
        yield spreadsheets.written(map(_cells, page))
        before = page[-1].number if page else 0
