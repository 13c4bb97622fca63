"""A post or a page as HTML, with each roll’s total and each link that its reader may follow."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

import nh3
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from campaigns.engine.page_source import Links
from campaigns.templatetags.components import previewing
from rulebook.markup import links as link_syntax
from rulebook.markup.parsed import Parsed, parsed
from rulebook.markup.syntax import PARSERS, Dialect
from rulebook.talk import Posted

_BLOCKS = {"p", "blockquote", "ul", "ol", "li", "h3", "h4", "h5", "h6", "table", "th", "td"}
_CLEANER = nh3.Cleaner(
    tags=_BLOCKS
    | {"br", "hr", "pre", "thead", "tbody", "tr", "div"}
    | {"em", "strong", "s", "code", "a", "b", "mark", "span", "img"},
    attributes={
        **{tag: {"dir"} for tag in _BLOCKS},
        "a": {"href", "title", "hx-get", "hx-target"},
        "img": {"src", "alt", "loading"},
        "b": {"title"},
        "ol": {"start", "dir"},
        "span": {"tabindex", "title"},
        "div": {"tabindex"},
    },
    allowed_classes={
        "a": {"page-link", "missing"},
        "span": {"spoiler"},
        "div": {"wide"},
        "th": {"center", "right"},
        "td": {"center", "right"},
    },
    url_schemes={"http", "https", "mailto"},
)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_ANY_NAME = r"\w+"
Tokens = Sequence[Token]


@dataclass(frozen=True)
class _Showing:
    totals: Sequence[int] | None
    """None in a preview."""
    mentions: re.Pattern[str] | None
    both_directions: bool
    links: Links | None
    as_typed: bool
    """A post of format 1 keeps its brackets."""


def _link(links: Links, name: str, words: str) -> SafeString:
    page_id = links.pages.get(link_syntax.key_of(name))
    if page_id:
        return format_html(
            '<a class="page-link" {}>{}</a>', previewing(links.game_id, page_id), words
        )
    if links.offers_new:
        return format_html(
            '<a class="page-link missing" href="{0}" hx-get="{0}" hx-target="#dialog-body" '
            'title="Make this page">{1}</a>',
            f"{reverse('new_page', args=[links.game_id])}?{urlencode({'name': name})}",
            words,
        )
    return escape(words)


class _Renderer(RendererHTML):
    """A method renders the tokens of its name. `env` holds the `_Showing`."""

    def roll(self, tokens: Tokens, index: int, options: OptionsDict, env: EnvType) -> str:
        token = tokens[index]
        totals = env["showing"].totals
        place = token.meta.get("place")
        if place is None or (totals is not None and place >= len(totals)):
            return escape(f"[[{token.content}]]")
        shown = token.content if totals is None else totals[place]
        return format_html('<b title="{}">{}</b>', token.content, shown)

    def page_link(self, tokens: Tokens, index: int, options: OptionsDict, env: EnvType) -> str:
        token = tokens[index]
        if env["showing"].as_typed:
            return escape(token.markup)
        links = env["showing"].links
        leads_on = links and token.meta["key"] in links.pages
        if leads_on or (links and links.page):
            return _link(links, token.meta["name"], token.content)
        # In a post, brackets that name no page may be meant as they are, as in [[RESTRICTED]].
        words = link_syntax.without_targets(token.markup)
        return _link(links, token.meta["name"], words) if links else escape(words)

    def picture(self, tokens: Tokens, index: int, options: OptionsDict, env: EnvType) -> str:
        token = tokens[index]
        links = env["showing"].links
        if not (links and links.page):
            return escape(token.content)
        address = reverse("page_picture", args=[links.game_id, links.page, token.meta["name"]])
        return format_html('<img src="{}" alt="{}" loading="lazy">', address, token.content)

    def text(self, tokens: Tokens, index: int, options: OptionsDict, env: EnvType) -> str:
        token = tokens[index]
        mentions = env["showing"].mentions
        if mentions and token.meta.get("own"):
            return str(mentions.sub(r"<mark>\g<0></mark>", escape(token.content)))
        return escape(token.content)

    def spoiler_open(self, tokens: Tokens, index: int, options: OptionsDict, env: EnvType) -> str:
        return '<span class="spoiler" tabindex="0" title="Spoiler">'

    def spoiler_close(self, tokens: Tokens, index: int, options: OptionsDict, env: EnvType) -> str:
        return "</span>"

    def table_open(self, tokens: Tokens, index: int, options: OptionsDict, env: EnvType) -> str:
        return '<div class="wide" tabindex="0">' + self.renderToken(tokens, index, options, env)

    def table_close(self, tokens: Tokens, index: int, options: OptionsDict, env: EnvType) -> str:
        return "</table></div>"

    def renderToken(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        token = tokens[idx]
        tag = token.tag
        attributes = dict(token.attrs)
        if token.type.startswith("heading"):  # The page has the first two levels.
            tag = f"h{min(int(tag[1]) + 2, 6)}"
        if style := attributes.pop("style", ""):  # The content security policy allows none.
            attributes["class"] = str(style).removeprefix("text-align:")
        if env["showing"].both_directions and token.nesting == 1 and tag in _BLOCKS - {"ul", "ol"}:
            attributes["dir"] = "auto"
        if (tag, attributes) == (token.tag, token.attrs):
            return super().renderToken(tokens, idx, options, env)
        # Whether a line break follows the tag depends on the next token.
        changed = [token.copy(tag=tag, attrs=attributes), *tokens[idx + 1 : idx + 2]]
        return super().renderToken(changed, 0, options, env)


_RENDERER = _Renderer()


def _marking(names: Sequence[str] | None) -> re.Pattern[str] | None:
    """A post that does not say whom it mentions has every @word marked."""
    if names is None:
        return re.compile(rf"(?<![\w@])@{_ANY_NAME}")
    longest_first = sorted((re.escape(escape(name)) for name in names), key=len, reverse=True)
    return re.compile(rf"(?<![\w@])@(?:{'|'.join(longest_first)})(?!\w)") if names else None


def _html(post: Parsed, showing: _Showing) -> SafeString:
    html = _RENDERER.render(post.tokens, PARSERS[Dialect.CURRENT].options, {"showing": showing})
    return mark_safe(_CLEANER.clean(html))


def of_post(post: Posted, links: Links | None = None) -> SafeString:
    showing = _Showing(
        totals=post.totals,
        mentions=_marking(post.mentions),
        both_directions=bool(_RIGHT_TO_LEFT.search(post.text)),
        links=links,
        as_typed=post.dialect is Dialect.FIRST,
    )
    return _html(post.parsed, showing)


def of_unposted(text: str, mentions: Sequence[str] = (), links: Links | None = None) -> SafeString:
    """A draft or a page, in which each roll shows its dice and no total."""
    showing = _Showing(
        totals=None,
        mentions=_marking(mentions),
        both_directions=bool(_RIGHT_TO_LEFT.search(text)),
        links=links,
        as_typed=False,
    )
    return _html(parsed(text), showing)


def of_plain_text(text: str, links: Links) -> SafeString:
    """For a field that has links and no other markup."""
    pieces = []
    done = 0
    for found in filter(link_syntax.is_a_link, link_syntax.LINK.finditer(text)):
        pieces.append(escape(text[done : found.start()]))
        pieces.append(_link(links, found["name"].strip(), link_syntax.words_of(found)))
        done = found.end()
    return mark_safe("".join([*pieces, escape(text[done:])]))
