"""What a page may hold. Each function gives the value as it is stored, or a refusal."""

import unicodedata
from collections.abc import Iterable

from rulebook.markup.links import holds_dice, key_of
from rulebook.markup.parsed import checked_page
from rulebook.refusal import Refusal

PAGE_LENGTH = 100_000
"""For its text and its secrets together."""
MOST_PAGES = 10_000
MOST_SECRETS = 50
MOST_PICTURES = 4_000
MOST_LINKS = 1_000
TITLE_LENGTH = 120
TAG_LENGTH = 60
MOST_NAMES = 30
"""A page can have this many other names, and as many tags."""


def _storable(text: str, field: str) -> str:
    if any(character == "\x00" or "\ud800" <= character <= "\udfff" for character in set(text)):
        raise Refusal("Text cannot hold a NUL, or half of a character.", field=field)
    return unicodedata.normalize("NFC", text)


def _one_line(text: str, most: int, noun: str, field: str) -> str:
    line = " ".join(_storable(text, field).split())
    if len(line) > most:
        raise Refusal(
            f"A {noun} can have {most} characters, and this has {len(line):,}.", field=field
        )
    return line


def name_from(text: str, field: str = "title") -> str:
    name = _one_line(text, TITLE_LENGTH, "name", field)
    if not key_of(name):
        raise Refusal("Give the page a title.", field=field)
    if set(name) & set("[]|"):
        raise Refusal(
            "A name cannot hold [, ] or |, since links are written with them.", field=field
        )
    return name


def _few(values: list[str], field: str, noun: str) -> list[str]:
    if len(values) > MOST_NAMES:
        raise Refusal(f"A page can have {MOST_NAMES} {noun}.", field=field)
    return values


def aliases_from(names: Iterable[str]) -> list[str]:
    by_key = {key_of(name): name_from(name, "aliases") for name in names if key_of(name)}
    return _few(list(by_key.values()), "aliases", "other names")


def tags_from(tags: Iterable[str]) -> list[str]:
    tidied = (_one_line(tag.replace("|", " "), TAG_LENGTH, "tag", "tags") for tag in tags)
    return _few(sorted({tag.lstrip("# ").lower() for tag in tidied} - {""}), "tags", "tags")


def require_length(length: int, field: str) -> None:
    if length > PAGE_LENGTH:
        raise Refusal(
            f"A page can have {PAGE_LENGTH:,} characters, its secrets included, and this would "
            f"have {length:,}. Make it several pages.",
            field=field,
        )


def text_from(typed: str, field: str = "text") -> str:
    """It also parses the text, which is then remembered, so that the game need not wait for it."""
    text = typed.replace("\r\n", "\n").replace("\r", "\n").strip()
    require_length(len(text), field)
    text = _storable(text, field)
    try:
        links = checked_page(text).links
    except Refusal as refusal:
        raise Refusal(refusal.message, field=field) from None
    if len(links) > MOST_LINKS:
        raise Refusal(f"A page can link to {MOST_LINKS:,} others.", field=field)
    return text


def require_room(pages: int) -> None:
    if pages > MOST_PAGES:
        raise Refusal(f"A campaign can have {MOST_PAGES:,} pages. Delete some first.")


def linking_name(title: str, aliases: Iterable[str]) -> str:
    """The first of a page's names that brackets would not turn into a roll, if it has one."""
    return next((name for name in (title, *aliases) if not holds_dice(name)), "")
