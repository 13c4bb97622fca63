"""A post's text, parsed once for everyone who needs it."""

import re
import sys
from dataclasses import dataclass

from markdown_it.token import Token

from rulebook.caches import MEGABYTE, BoundedCache
from rulebook.markup.syntax import MOST_CELLS, MOST_DEPTH, PARSERS, Dialect
from rulebook.refusal import Refusal

TOKEN_BYTES = 600

# Parsing takes time for each of these, and next to none for the words between them.
_LIMITS = (
    (re.compile(r"\n"), 1_500, "line breaks"),
    (re.compile(r"^[ \t>]*(?:[-+*]|\d+[.)])[ \t]", re.MULTILINE), 500, "list items"),
    (re.compile(r"[*_~`\[\]\\|<>#]"), 5_000, "formatting marks, such as * [ > and |"),
    (re.compile(r"[-+=!$%&:^{}]"), 5_000, "signs, such as - + ! and :"),
    (re.compile(r"://|www\.|mailto:", re.IGNORECASE), 100, "links"),
    (re.compile(r"@"), 200, "@ signs"),
)
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)


@dataclass(frozen=True)
class Parsed:
    """It is shared, so its tokens are never changed.

    A roll that is to be made has its `place` in its `meta`. Text outside quotations has `own`.
    """

    tokens: list[Token]
    rolls: tuple[str, ...]
    own_lines: tuple[str, ...]
    """As typed, less quotations and blocks of code."""
    own_words: tuple[str, ...]
    """The runs of plain text in those lines."""
    depth: int
    cells: int
    bytes: int


def _parse(text: str, dialect: Dialect) -> Parsed:
    counts: dict[str, int] = {}
    tokens = PARSERS[dialect].parse(text, counts)
    rolls: list[str] = []
    lines: list[str] = []
    words: list[str] = []
    quoted = depth = deepest = 0
    for block in tokens:
        if block.tag in ("blockquote", "ul", "ol"):
            depth += block.nesting
            deepest = max(deepest, depth)
        if block.tag == "blockquote":
            quoted += block.nesting
        if block.type != "inline" or quoted:
            continue
        lines += block.content.split("\n")
        for token in block.children or ():
            if token.type == "roll":
                token.meta["place"] = len(rolls)
                rolls.append(token.content)
            elif token.type == "text":
                token.meta["own"] = True
                words.append(token.content)
    token_count = sum(1 + len(block.children or ()) for block in tokens)
    return Parsed(
        tokens=tokens,
        rolls=tuple(rolls),
        own_lines=tuple(lines),
        own_words=tuple(words),
        depth=deepest,
        cells=counts.get("cells", 0),
        bytes=4 * sys.getsizeof(text) + token_count * TOKEN_BYTES,
    )


_parsed: BoundedCache[Parsed] = BoundedCache(32 * MEGABYTE, lambda parsed: parsed.bytes)


def parsed(text: str, dialect: Dialect = Dialect.CURRENT) -> Parsed:
    """For text that is stored already, and must be shown whatever it holds."""
    return _parsed.get((text, dialect), lambda: _parse(text, dialect))


def checked(text: str, dialect: Dialect = Dialect.CURRENT) -> Parsed:
    """For text that someone has just sent."""
    for pattern, most, what in _LIMITS:
        if (count := len(pattern.findall(text))) > most:
            raise Refusal(
                f"A post can have {most:,} {what}, and this has {count:,}. Send it in parts.",
                field="text",
            )
    post = parsed(text, dialect)
    if post.depth > MOST_DEPTH:
        raise Refusal(f"Lists and quotations can go {MOST_DEPTH} deep.", field="text")
    if post.cells > MOST_CELLS:
        raise Refusal(f"The tables in a post can have {MOST_CELLS:,} cells.", field="text")
    return post


def without_spoilers(text: str) -> str:
    """For an excerpt in plain text, which has no way to cover them."""
    return _SPOILER.sub("(spoiler)", text)
