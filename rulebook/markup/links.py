"""`[[Sable]]` and `[[Sable|the fixer]]`: links to pages, by name."""

import re
import unicodedata

from rulebook.dice.notation.advice import DICE
from rulebook.folding import fold

LONGEST_KEY = 200
# In a table's cell, Obsidian writes a backslash before the bar.
LINK = re.compile(
    r"\[\[(?P<name>[^\[\]|\n]{1,400}?)(?:\\?\|(?P<label>[^\[\]|\n]{0,400}+))?\]\](?!\((?:http|www))"
)
PICTURE = re.compile(r"!\[(?P<words>[^\[\]\n]*+)\]\((?P<name>[0-9a-f]{1,32})\.webp\)")


def key_of(name: str) -> str:
    """What a name is looked up by."""
    return fold(name)[:LONGEST_KEY]


def holds_dice(text: str) -> bool:
    return bool(DICE.search(unicodedata.normalize("NFKC", text)))


def is_a_link(found: re.Match[str]) -> bool:
    """Brackets that hold dice are a roll."""
    return bool(found["name"].strip()) and not holds_dice(found["name"])


def is_labelled(found: re.Match[str]) -> bool:
    """With nothing after its bar, a link's label is its name."""
    return found["label"] is not None


def words_of(found: re.Match[str]) -> str:
    """What a reader is shown."""
    return (found["label"] or "").strip() or found["name"].strip()


def without_targets(text: str) -> str:
    """Each labelled link as its label alone, since the name behind a label can be a secret."""
    return LINK.sub(
        lambda found: words_of(found) if is_labelled(found) and is_a_link(found) else found[0], text
    )


def without_links(text: str) -> str:
    """For an excerpt in plain text."""
    text = PICTURE.sub(r"\g<words>", text)
    return LINK.sub(lambda found: words_of(found) if is_a_link(found) else found[0], text)
