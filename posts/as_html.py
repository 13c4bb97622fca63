"""A post as HTML, each roll in it replaced by its total."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import nh3
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from rulebook.markup.parsed import Parsed, parsed
from rulebook.markup.syntax import PARSERS, Dialect
from rulebook.talk import Posted

_BLOCKS = {"p", "blockquote", "ul", "ol", "li", "h3", "h4", "h5", "h6", "table", "th", "td"}
_CLEANER = nh3.Cleaner(
    tags=_BLOCKS
    | {"br", "hr", "pre", "thead", "tbody", "tr", "div"}
    | {"em", "strong", "s", "code", "a", "b", "mark", "span"},
    attributes={
        **{tag: {"dir"} for tag in _BLOCKS},
        "a": {"href", "title"},
        "b": {"title"},
        "ol": {"start", "dir"},
        "span": {"tabindex", "title"},
        "div": {"tabindex"},
    },
    allowed_classes={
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


def _html(
    post: Parsed, text: str, totals: Sequence[int] | None, mentions: Sequence[str] | None
) -> SafeString:
    showing = _Showing(totals, _marking(mentions), bool(_RIGHT_TO_LEFT.search(text)))
    html = _RENDERER.render(post.tokens, PARSERS[Dialect.CURRENT].options, {"showing": showing})
    return mark_safe(_CLEANER.clean(html))


def of_post(post: Posted) -> SafeString:
    return _html(post.parsed, post.text, post.totals, post.mentions)


def of_unposted(text: str, mentions: Sequence[str] = ()) -> SafeString:
    """The preview of a draft, in which each roll shows its dice and no total."""
    return _html(parsed(text), text, None, mentions)
