"""A post's text, parsed once for everyone who needs it."""

import re
import sys
from dataclasses import dataclass

from markdown_it.token import Token

from rulebook.caches import MEGABYTE, BoundedCache
from rulebook.markup.links import without_links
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
    links: frozenset[str]
    """The keys of the pages that it links to."""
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
        links=frozenset(
            token.meta["key"]
            for block in tokens
            for token in block.children or ()
            if token.type == "page_link"
        ),
        depth=deepest,
        cells=counts.get("cells", 0),
        bytes=4 * sys.getsizeof(text) + token_count * TOKEN_BYTES,
    )


_parsed: BoundedCache[Parsed] = BoundedCache(32 * MEGABYTE, lambda parsed: parsed.bytes)


def parsed(text: str, dialect: Dialect = Dialect.CURRENT) -> Parsed:
    """For text that is stored already, and must be shown whatever it holds."""
    return _parsed.get((text, dialect), lambda: _parse(text, dialect))


def _within_limits(text: str, dialect: Dialect, noun: str, times: int) -> Parsed:
    for pattern, most, what in _LIMITS:
        if (count := len(pattern.findall(text))) > most * times:
            raise Refusal(
                f"A {noun} can have {most * times:,} {what}, and this has {count:,}. "
                f"{'Send it in parts' if noun == 'post' else 'Make it several pages'}.",
                field="text",
            )
    found = parsed(text, dialect)
    if found.depth > MOST_DEPTH:
        raise Refusal(f"Lists and quotations can go {MOST_DEPTH} deep.", field="text")
    if found.cells > MOST_CELLS:
        raise Refusal(f"The tables in a {noun} can have {MOST_CELLS:,} cells.", field="text")
    return found


def checked(text: str, dialect: Dialect = Dialect.CURRENT) -> Parsed:
    """For a post that someone has just sent."""
    return _within_limits(text, dialect, "post", times=1)


def checked_page(text: str) -> Parsed:
    return _within_limits(text, Dialect.CURRENT, "page", times=4)


def without_spoilers(text: str) -> str:
    """For an excerpt in plain text, which has no way to cover them, or the names behind links."""
    return _SPOILER.sub("(spoiler)", without_links(text))
