import json
import re
from functools import lru_cache

import nh3
from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.access import Visit
from posts.catching_up import news_for
from posts.drafts import draft_of
from rulebook.markup import MARKDOWN, tokens_of
from rulebook.pace.rehearsal import ACTIONS

register = template.Library()

_MENTION = re.compile(r"(?<![\w@])@\w+")
_CLEANER = nh3.Cleaner(
    tags={
        "p",
        "br",
        "em",
        "strong",
        "s",
        "code",
        "pre",
        "blockquote",
        "ul",
        "ol",
        "li",
        "a",
        "b",
        "mark",
    },
    attributes={"a": {"href", "title"}, "b": {"title"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
)


@register.simple_tag
@lru_cache(maxsize=512)
def prose(text: str, totals: tuple[int, ...] | None = None) -> SafeString:
    """A post as HTML, each roll in it replaced by its total. With no totals it is a preview."""
    tokens, rolls = tokens_of(text)
    for index, roll in enumerate(rolls):
        shown = totals[index] if totals and index < len(totals) else roll.content
        roll.type = "html_inline"
        roll.content = format_html('<b title="{}">{}</b>', roll.content, shown)
    for token in (each for block in tokens for each in block.children or ()):
        if token.type == "roll":
            token.type, token.content = "html_inline", escape(f"[[{token.content}]]")
        elif token.type == "text" and "@" in token.content:
            token.type, token.content = (
                "html_inline",
                _MENTION.sub(r"<mark>\g<0></mark>", escape(token.content)),
            )
    return mark_safe(_CLEANER.clean(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})))


@register.simple_tag
def draft(visit: Visit) -> str:
    return json.dumps(draft_of(visit))


@register.simple_tag
def story_actions() -> str:
    """The commands that the composer's post can go with."""
    return " ".join(
        [*ACTIONS, "check", "skill_check", "panic_check", "answer", "play_stance", "submit_orders"]
    )


@register.inclusion_tag("posts/news.html")
def news(visit: Visit) -> dict[str, object]:
    return {"news": news_for(visit.member, visit.viewer.table)}
