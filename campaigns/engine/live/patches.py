"""How to turn the HTML that a page has into the HTML that it should have, in few bytes.

Both ends cut HTML into pieces, each of which begins with `<`. static/js/panels.js is the other.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

Edit = tuple[int, int, str]
"""The first piece to replace, how many to replace, and what takes their place."""

_BEFORE_A_TAG = re.compile("<")
_BEFORE_AN_ID = re.compile(r'<(?=[^<>]* id=")')


def edits_between(old: str, new: str) -> list[Edit]:
    """Elements with ids keep the two in step, so a change costs the same in a long list."""
    if old == new:
        return []
    before = _cut(_BEFORE_AN_ID, old)
    after = _cut(_BEFORE_AN_ID, new)
    starts = [0, *accumulate(region.count("<") for region in before)]
    edits: list[Edit] = []
    for kind, first, last, start, end in SequenceMatcher(None, before, after).get_opcodes():
        if kind == "equal":
            continue
        if last - first == end - start:
            for offset in range(last - first):
                place = first + offset
                edits += _edits_within(starts[place], before[place], after[start + offset])
        else:
            edits += _edits_within(
                starts[first], "".join(before[first:last]), "".join(after[start:end])
            )
    return edits


def patched(html: str, edits: list[Edit]) -> str:
    pieces = _cut(_BEFORE_A_TAG, html)
    for start, count, text in reversed(edits):
        pieces[start : start + count] = [text]
    return "".join(pieces)


def _cut(boundary: re.Pattern[str], html: str) -> list[str]:
    """A pattern that begins with the `<` itself is found far faster than one that looks ahead."""
    lead, *rest = boundary.split(html)
    parts = [f"<{part}" for part in rest]
    return [lead, *parts] if lead else parts


def _edits_within(start: int, old: str, new: str) -> Iterator[Edit]:
    before = _cut(_BEFORE_A_TAG, old)
    after = _cut(_BEFORE_A_TAG, new)
    if len(before) == len(after):
        for offset, (was, now) in enumerate(zip(before, after, strict=True)):
            if was != now:
                yield start + offset, 1, now
        return
    head = _shared_length(before, after)
    tail = _shared_length(before[head:][::-1], after[head:][::-1])
    yield start + head, len(before) - head - tail, "".join(after[head : len(after) - tail])


def _shared_length(one: list[str], other: list[str]) -> int:
    differing = (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))
