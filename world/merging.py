"""Putting together two people's edits of one text, where they changed different lines."""

from difflib import SequenceMatcher

Edit = tuple[int, int, tuple[str, ...]]
"""The lines from one index up to another are replaced by these."""


def _edits(base: list[str], text: str) -> set[Edit]:
    lines = text.split("\n")
    return {
        (start, end, tuple(lines[first:last]))
        for what, start, end, first, last in SequenceMatcher(None, base, lines).get_opcodes()
        if what != "equal"
    }


def merged(base: str, mine: str, theirs: str) -> str | None:
    """None if both changed the same line. What both added in one place is all kept."""
    lines = base.split("\n")
    result: list[str] = []
    done = 0
    for start, end, new in sorted(_edits(lines, mine) | _edits(lines, theirs)):
        if start < done:
            return None
        result += [*lines[done:start], *new]
        done = end
    return "\n".join([*result, *lines[done:]])
