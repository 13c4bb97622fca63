import re
from collections.abc import Iterable

from rulebook.folding import fold
from rulebook.markup import own_lines

_CODE = re.compile(r"`[^`]*`")


def mentioned(text: str, names: Iterable[str]) -> set[str]:
    """The names that follow an @ in the writer's own words: not in a quotation, and not in code."""
    if "@" not in text:
        return set()
    by_fold = {fold(name): name for name in names}
    longest_first = "|".join(map(re.escape, sorted(by_fold, key=len, reverse=True)))
    words = fold(" ".join(_CODE.sub(" ", line) for line in own_lines(text)))
    found = set(re.findall(rf"(?<![\w@])@({longest_first})(?!\w)", words))
    return {name for name in names if fold(name) in found}
