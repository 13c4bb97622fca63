"""Comparing text as people would: without regard to case, accents or the shape of a quote mark."""

import unicodedata

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("’‘ʼ´`", "'"),
        **dict.fromkeys("“”„", '"'),
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ı": "i",
        "æ": "ae",
        "œ": "oe",
        "–": "-",
        "—": "-",
    }
)


def fold(text: str) -> str:
    if text.isascii():
        return " ".join(text.lower().replace("`", "'").split())
    apart = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return " ".join(
        "".join(character for character in apart if not unicodedata.combining(character))
        .casefold()
        .split()
    )
