"""A post as the Markdown that other programs read, each roll in it replaced by its total."""

import html
import re
from collections.abc import Sequence
from textwrap import indent

from markdown_it.tree import SyntaxTreeNode

from rulebook.markup.links import without_targets
from rulebook.markup.syntax import Dialect
from rulebook.talk import Posted

_MARKUP = re.compile(r"([\\`*_\[\]#|~])")
_LOOKS_LIKE_A_BLOCK = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])", re.MULTILINE)
_AROUND = {
    "em": ("*", "*"),
    "strong": ("**", "**"),
    "s": ("~~", "~~"),
    "spoiler": ("<details><summary>Spoiler</summary>", "</details>"),
}
_ALIGNMENTS = {"text-align:center": ":-:", "text-align:right": "--:"}
Totals = Sequence[int]


def plain(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\1", text), quote=False)


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.split("\n"))


def of_post(post: Posted) -> str:
    tree = SyntaxTreeNode(post.parsed.tokens)
    for node in tree.walk():
        if node.type == "page_link" and node.token:
            typed = node.markup if post.dialect is Dialect.FIRST else without_targets(node.markup)
            node.token = node.token.copy(content=typed)
    return _blocks(tree, post.totals)


def _blocks(parent: SyntaxTreeNode, totals: Totals) -> str:
    return "\n\n".join(_block(node, totals) for node in parent.children)


def _block(node: SyntaxTreeNode, totals: Totals) -> str:
    match node.type:
        case "heading":
            return f"{node.markup} {_spans(node, totals)}"
        case "blockquote":
            return quoted(_blocks(node, totals))
        case "bullet_list" | "ordered_list":
            return "\n".join(_item(item, totals) for item in node.children)
        case "table":
            return _table(node, totals)
        case "fence":
            code = node.content.removesuffix("\n")
            return f"{node.markup}\n{code}\n{node.markup}"
        case "hr":
            return "***"
    return _LOOKS_LIKE_A_BLOCK.sub(r"\1\\\2", _spans(node, totals))


def _item(item: SyntaxTreeNode, totals: Totals) -> str:
    marker = f"{item.info}{item.markup} "
    return marker + indent(_blocks(item, totals), " " * len(marker)).lstrip(" ")


def _table(table: SyntaxTreeNode, totals: Totals) -> str:
    rows = [row.children for part in table.children for row in part.children]
    lines = [[_spans(cell, totals) for cell in row] for row in rows]
    lines.insert(1, [_ALIGNMENTS.get(str(cell.attrs.get("style")), "---") for cell in rows[0]])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _spans(parent: SyntaxTreeNode, totals: Totals) -> str:
    return "".join(_span(node, totals) for node in parent.children)


def _span(node: SyntaxTreeNode, totals: Totals) -> str:
    match node.type:
        case "inline":
            return _spans(node, totals)
        case "softbreak" | "hardbreak":
            return "  \n"
        case "code_inline":
            padding = " " if "`" in node.content else ""
            return f"{node.markup}{padding}{node.content}{padding}{node.markup}"
        case "link":
            address = str(node.attrs["href"]).replace("(", "%28").replace(")", "%29")
            return f"[{_spans(node, totals)}]({address})"
        case "roll":
            place = node.meta.get("place", len(totals))
            return f"**{totals[place]}**" if place < len(totals) else plain(f"[[{node.content}]]")
        case "text" | "page_link" | "picture":
            # Before a link, an exclamation mark would make it a picture from another site.
            return re.sub(r"!$", r"\\!", plain(node.content))
    before, after = _AROUND[node.type]
    return f"{before}{_spans(node, totals)}{after}"
