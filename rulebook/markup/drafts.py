"""A post as it is typed: a leading /command, and then Markdown with rolls in it."""

import re
from dataclasses import dataclass

from rulebook.dice.notation.faults import MOST_DICE
from rulebook.dice.notation.parser import parse
from rulebook.dice.notation.tree import Expression
from rulebook.markup.parsed import checked
from rulebook.markup.syntax import Dialect
from rulebook.refusal import Refusal

MOST_ROLLS = 50
_SLASH = re.compile(r"\s*/([a-z]+?)(?=[\s\d(]|d[\d%]|$)([^\n]*)", re.IGNORECASE)
_WHISPER = re.compile(r"\s*/w(?:hisper)?\s+(?:([^:\n]*):)?", re.IGNORECASE)
_SLASHES = {"r": False, "roll": False, "gmr": True, "gmroll": True}


@dataclass(frozen=True)
class Draft:
    """A post's text taken apart, before anything is rolled."""

    prose: str
    inline: list[Expression]
    slash: Expression | None = None
    to_control: bool = False
    whisper: tuple[str, ...] = ()
    """Names as typed after /w."""


def read_draft(text: str, dialect: Dialect = Dialect.CURRENT) -> Draft:
    slash = None
    to_control = False
    whisper: tuple[str, ...] = ()
    if found := _WHISPER.match(text):
        whisper = tuple(filter(None, map(str.strip, (found[1] or "").split(","))))
        text = text[found.end() :].strip()
        if not (whisper and text):
            raise Refusal("Whisper like this: /w Kit, Mox: the words.", field="text")
    if found := _SLASH.match(text):
        if found[1].lower() not in _SLASHES:
            raise Refusal(
                f"There is no /{found[1][:20]}. /r rolls for all to see, /gmr for Control, "
                "and /w whispers. "
                "To post it as text, put \\ before it.",
                field="text",
            )
        slash = parse(found[2].strip())
        to_control = _SLASHES[found[1].lower()]
        text = text[found.end() :].strip()
    post = checked(text, dialect)
    for line in post.own_lines:
        if (stray := _SLASH.match(line)) and stray[1].lower() in (*_SLASHES, "w", "whisper"):
            raise Refusal(
                f"/{stray[1]} works only as the first line of a post. Post it by itself, "
                "or roll inline with [[ ]].",
                field="text",
            )
    sources = post.rolls
    if len(sources) > MOST_ROLLS:
        raise Refusal(
            f"A post can have {MOST_ROLLS} rolls, and this has {len(sources)}.", field="text"
        )
    draft = Draft(text, list(map(_parse_inline, sources)), slash, to_control, whisper)
    if sum(expression.dice for expression in (*draft.inline, slash) if expression) > MOST_DICE:
        raise Refusal(f"A post can roll {MOST_DICE:,} dice in all.", field="text")
    return draft


def _parse_inline(source: str) -> Expression:
    try:
        return parse(source)
    except Refusal as refusal:
        shown = f"{source[:30]}…" if len(source) > 30 else source
        raise Refusal(f"In [[{shown}]]. {refusal.message}", field="text") from None


def read_narration(text: str) -> Draft:
    draft = read_draft(text)
    if draft.slash or draft.whisper:
        raise Refusal("A post that goes with an action cannot start with a /.", field="says")
    return draft
