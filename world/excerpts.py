"""A line or two of a text, around what someone was looking for."""

import re
from collections.abc import Iterable

from rulebook.folding import fold
from rulebook.markup.parsed import without_spoilers

LENGTH = 180
LEAD_IN = 50
_MARKS = re.compile(r"^[ \t]*(?:#+|>+|[-+*])[ \t]+|[*`~]+", re.MULTILINE)


def _place_of(sought: Iterable[str], plain: str) -> int:
    """The index of the first word that begins something sought, which is folded."""
    folded = fold(plain).replace("'", "")
    places = [place for text in sought if (place := folded.find(text.replace("'", ""))) >= 0]
    return folded.count(" ", 0, min(places, default=0))


def excerpt(text: str, sought: Iterable[str] = ()) -> str:
    plain = " ".join(_MARKS.sub("", without_spoilers(text)).split())
    if len(plain) <= LENGTH:
        return plain
    words = plain.split(" ")
    place = min(_place_of(sought, plain), len(words) - 1)
    before = " ".join(words[:place])
    if len(before) > LEAD_IN:
        before = "…" + before[-LEAD_IN:].partition(" ")[2]
    shown = f"{before} {' '.join(words[place : place + LENGTH])}".strip()
    if len(shown) <= LENGTH:
        return shown
    return (shown[:LENGTH].rpartition(" ")[0] or shown[:LENGTH]) + "…"
