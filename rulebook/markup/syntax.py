"""Which of markdown-it's rules a post has, and the few of our own."""

import re
from enum import IntEnum
from typing import Literal

from linkify_it import LinkifyIt
from linkify_it.main import Match
from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rulebook.markup import links

MOST_DEPTH = 20
"""Of lists and quotations inside each other."""
MOST_CELLS = 1_000

# A term's own [label] may sit inside. A roll past the length limit must match, to be refused.
_ROLL = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])*+)\]\]")
_LINK_LABEL = re.compile(r"\[(?:[^\[\]\\]++|\\.|\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\])*+\]\(")
_SPOILER_IN_A_CELL = re.compile(r"\|\|([^\s|][^|\n]*+)(?<=\S)\|\|")
_QUOTED = re.compile(r">+(?:[ \t\n]|$)")
_STARTS_WITH_A_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#]|$)")


class Dialect(IntEnum):
    """Totals are matched to rolls by position, so a post with rolls is always read as it was."""

    FIRST = 1
    """A quotation runs on to the end of its paragraph. No tables, headings or bare links."""
    CURRENT = 2


def _roll(state: StateInline, silent: bool) -> bool:
    found = _ROLL.match(state.src, state.pos, state.posMax)
    if not (found and links.holds_dice(found[1])):
        return False
    if not silent:
        state.push("roll", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _page_link(state: StateInline, silent: bool) -> bool:
    found = links.LINK.match(state.src, state.pos, state.posMax)
    if not (found and links.is_a_link(found)):
        return False
    if not silent:
        token = state.push("page_link", "", 0)
        token.content = links.words_of(found)
        token.markup = found[0]
        token.meta = {"name": found["name"].strip(), "key": links.key_of(found["name"])}
    state.pos = found.end()
    return True


def _picture(state: StateInline, silent: bool) -> bool:
    """Only an upload. A picture from another site would tell that site who is reading."""
    found = links.PICTURE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("picture", "", 0)
        token.content = found["words"]
        token.meta = {"name": found["name"]}
    state.pos = found.end()
    return True


def _link(state: StateInline, silent: bool) -> bool:
    """markdown-it's own search for the end of a label is slow on a run of brackets."""
    if not _LINK_LABEL.match(state.src, state.pos, state.posMax):
        return False
    return rules_inline.link(state, silent)


def _spoiler_bars(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("||", state.pos, state.posMax):
        return False
    if not silent:
        state.push("bars", "", 0).content = "||"
    state.pos += 2
    return True


def _pair_bars_within(block: Token) -> Token | None:
    """Two sets of bars make a spoiler if they are inside the same emphasis or link.

    Returns the set outside any of those that is left without a partner, if there is one.
    """
    waiting: list[Token | None] = [None]
    for token in block.children or ():
        if token.nesting == 1:
            waiting.append(None)
        elif token.nesting == -1:
            waiting.pop()
        elif token.type == "bars" and (opening := waiting[-1]):
            _make_edge(opening, 1)
            _make_edge(token, -1)
            waiting[-1] = None
        elif token.type == "bars":
            token.type = "text"
            waiting[-1] = token
    return waiting[0]


def _make_edge(token: Token, nesting: Literal[1, -1]) -> None:
    token.type = "spoiler_open" if nesting == 1 else "spoiler_close"
    token.nesting = nesting


def _pair_spoiler_bars(state: StateCore) -> None:
    """A spoiler that runs over several paragraphs becomes one in each of them."""
    blocks = [block for block in state.tokens if block.children]
    left_over = [
        (at, bars) for at, block in enumerate(blocks) if (bars := _pair_bars_within(block))
    ]
    for (first, opening), (last, closing) in zip(left_over[::2], left_over[1::2], strict=False):
        _make_edge(opening, 1)
        _make_edge(closing, -1)
        for block in blocks[first:last]:
            block.children = [*(block.children or ()), Token("spoiler_close", "", -1)]
        for block in blocks[first + 1 : last + 1]:
            block.children = [Token("spoiler_open", "", 1), *(block.children or ())]


def _is_quoted(state: StateBlock, line: int) -> bool:
    return bool(_QUOTED.match(state.src, state.bMarks[line] + state.tShift[line]))


def _quotation(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Only the lines that start with `> `. Markdown would also take those that follow them."""
    if not _is_quoted(state, first):
        return False
    if silent:
        return True
    after = first + 1
    while after < end and _is_quoted(state, after):
        after += 1
    line_max = state.lineMax
    state.lineMax = after
    quoted = rules_block.blockquote(state, first, after, silent)
    state.lineMax = line_max
    return quoted


def _table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """The bars of spoilers and links divide no cells, so a NUL, which no text has, masks them."""
    source = state.src
    start = len(state.tokens)
    if "masked" not in state.env:
        masked = links.LINK.sub(lambda link: link[0].replace("|", "\0"), source)
        state.env["masked"] = _SPOILER_IN_A_CELL.sub("\0\0\\1\0\0", masked)
    state.src = state.env["masked"]
    is_a_table = _table_that_fits(state, first, end, silent)
    state.src = source
    for token in state.tokens[start:]:
        token.content = token.content.replace("\0", "|")
    return is_a_table


def _cells_in(state: StateBlock, line: int) -> int:
    text = state.getLines(line, line + 1, 0, False)
    return len(escapedSplit(text.strip().removeprefix("|").rstrip("| ")))


def _table_that_fits(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Short rows are filled out to the header's width, so a little text can make many cells."""
    if not rules_block.table(state, first, end, True):
        return False
    after = first + 2
    while after < end and not state.isEmpty(after):
        after += 1
    columns = len(re.findall("-+", state.getLines(first + 1, first + 2, 0, False)))
    if any(_cells_in(state, line) > columns for line in range(first + 2, after)):
        return False  # As a table it would lose those cells, so it is shown as it was typed.
    cells = state.env.get("cells", 0) + columns * (after - first - 1)
    if cells > MOST_CELLS:
        state.env["cells"] = cells
        return False
    if silent:
        return True
    state.env["cells"] = cells
    return rules_block.table(state, first, end, False)


class _Markdown(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """To a browser, `www.example.org` would be a page of this site."""
        if _STARTS_WITH_A_HOST.match(url):
            url = f"https://{url}"
        return super().normalizeLink(url)


def _first() -> MarkdownIt:
    markdown = _Markdown("zero", {"breaks": True})
    markdown.enable(["fence", "blockquote", "list"])
    markdown.enable(["newline", "escape", "emphasis", "strikethrough", "backticks", "link"])
    markdown.inline.ruler.at("link", _link)
    markdown.inline.ruler.before("link", "roll", _roll)
    return markdown


class _Addresses(LinkifyIt):  # type: ignore[misc]
    def match_at_start(self, text: str) -> Match | None:
        """An address stops at the bars that close a spoiler."""
        return super().match_at_start(text.partition("||")[0])


def _addresses() -> LinkifyIt:
    """Only what starts with a scheme or `www.`: a missed space is no link, as in "Stop.No"."""
    addresses = _Addresses(options={"fuzzy_link": False, "fuzzy_email": False})
    rest = addresses.re["src_host_port_strict"] + addresses.re["src_path"]
    addresses.add("www.", {"validate": re.compile(f"^{rest}", re.IGNORECASE)})
    return addresses.add("ftp:", None).add("//", None)


def _current() -> MarkdownIt:
    markdown = _first()
    # A list takes two levels. What is nested deeper than this, markdown-it drops.
    markdown.options.update({"linkify": True, "maxNesting": 2 * MOST_DEPTH + 4})
    markdown.linkify = _addresses()
    markdown.enable(["hr", "heading", "table", "autolink", "linkify"])
    markdown.block.ruler.at("blockquote", _quotation, {"alt": ["paragraph", "blockquote", "list"]})
    markdown.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    markdown.inline.ruler.before("roll", "page_link", _page_link)
    markdown.inline.ruler.before("link", "picture", _picture)
    markdown.inline.add_terminator_char("|")
    markdown.inline.ruler.before("link", "spoiler_bars", _spoiler_bars)
    markdown.core.ruler.push("spoilers", _pair_spoiler_bars)
    return markdown


PARSERS = {Dialect.FIRST: _first(), Dialect.CURRENT: _current()}
