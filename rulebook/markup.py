"""A post's Markdown, and the [[rolls]] in it. Those in code or in a quotation are only text."""

import re
import unicodedata
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rulebook.dice.notation.advice import DICE

# A term's own [label] may sit inside. A roll past the length limit must match, to be refused.
_ROLL = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])*+)\]\]")


def _roll_rule(state: StateInline, silent: bool) -> bool:
    found = _ROLL.match(state.src, state.pos, state.posMax)
    if not (found and DICE.search(unicodedata.normalize("NFKC", found[1]))):
        return False
    if not silent:
        state.push("roll", "", 0).content = found[1]
    state.pos = found.end()
    return True


MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    [
        "newline",
        "escape",
        "emphasis",
        "strikethrough",
        "backticks",
        "fence",
        "blockquote",
        "list",
        "link",
    ]
)
MARKDOWN.inline.ruler.before("link", "roll", _roll_rule)


def _own_words(tokens: list[Token]) -> Iterator[Token]:
    """The runs of text that are neither quoted nor a block of code."""
    quoted = 0
    for block in tokens:
        if block.tag == "blockquote":
            quoted += block.nesting
        elif block.type == "inline" and not quoted:
            yield block


def tokens_of(text: str) -> tuple[list[Token], list[Token]]:
    """The parsed post, and those of its tokens that are rolls to be made."""
    tokens = MARKDOWN.parse(text)
    inline = (each for block in _own_words(tokens) for each in block.children or ())
    return tokens, [each for each in inline if each.type == "roll"]


def own_lines(text: str) -> list[str]:
    return [
        line for block in _own_words(MARKDOWN.parse(text)) for line in block.content.split("\n")
    ]


def inline_rolls(text: str) -> list[str]:
    return [each.content for each in tokens_of(text)[1]] if "[[" in text else []
