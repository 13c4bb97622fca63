"""People's text in Discord's Markdown, where it must stay text."""

import re

MOST_CHARACTERS = 2_000
_MARKUP = re.compile(r"([\\*_~`|>#\[\]<-])")
# A URL takes in brackets only in pairs, and leaves the punctuation of its sentence behind.
_URL = re.compile(
    r"""(https?://(?:[^\s<>()\[\]\\`|"]|\([^\s<>()\[\]\\`|"]{0,200}\))+(?<![.,:;!?'*~’”]))"""
)
_CUT_URL = re.compile(r"(?<!\\)<[^<>]*\Z")


def length(text: str) -> int:
    """The length in UTF-16 units, which is never less than what the other side counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def inert(text: str) -> str:
    """Discord reads no markup in a URL in angle brackets. A backslash would break the link."""
    pieces = _URL.split(text)
    pieces[::2] = map(_escaped, pieces[::2])
    pieces[1::2] = (f"<{url}>" for url in pieces[1::2])
    return "".join(pieces)


def _escaped(prose: str) -> str:
    return _MARKUP.sub(r"\\\1", prose).replace("@", "@\u200b")


def shortened(text: str, room: int) -> str:
    """A URL that does not fit is left out, since half of one leads somewhere else."""
    if length(text) <= room:
        return text
    start = text.encode("utf-16-le", "replace")[: 2 * (room - 1)].decode("utf-16-le", "ignore")
    return _CUT_URL.sub("", start) + "…"
