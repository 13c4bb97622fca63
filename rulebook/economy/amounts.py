"""Reading a sum of credits as people type one."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from rulebook.limits import MOST_CREDITS
from rulebook.refusal import Refusal

LONGEST = 60
_UNITS = re.compile(r"\b(?:credits?|creds?|cr|eddies|eb|eur|usd)\b\.?|(?<=\d)(?:credits?|cr|eb)\b")
_PARTS = re.compile(r"(?P<sign>[-+]?)(?P<digits>[\d.,]*\d)(?:[.,]-)?(?P<times>[km]?)")
_TIMES = {"": 1, "k": 1_000, "m": 1_000_000}
_HOW = "Type a whole number of credits, such as 1,500 or 1.5k."


@dataclass(frozen=True)
class Reading:
    value: int
    is_doubtful: bool = False
    """It could also have been meant another way, and its writer should be asked."""


def in_figures(credits: int) -> str:
    return f"{credits:,}".replace("-", "−")


def _tidied(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed).lower().translate(str.maketrans("−–", "--"))
    text = "".join(sign for sign in _UNITS.sub("", text) if unicodedata.category(sign) != "Sc")
    return re.sub(r"(?<=\d)[\s'’_](?=\d{3}(?!\d))|(?<!\d)\s+|\s+(?!\d)", "", text.strip())


def _number(digits: str, *, is_multiplied: bool) -> tuple[Decimal, bool] | None:
    """Its value and whether that is in doubt. A dot or a comma can be the point."""
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        if is_multiplied:
            return Decimal(digits.replace(",", ".")), "," in digits
        return Decimal(re.sub("[.,]", "", digits)), "." in digits
    for between, point in (",.", ".,"):
        whole = rf"\d*|[1-9]\d{{0,2}}(?:[{between}]\d{{3}})+"
        if re.fullmatch(rf"(?:{whole})(?:[{point}]\d+)?", digits):
            return Decimal(digits.replace(between, "").replace(point, ".")), False
    return None


def read_amount(typed: str) -> Reading:
    found = _PARTS.fullmatch(_tidied(typed)) if len(typed) <= LONGEST else None
    number = found and _number(found["digits"], is_multiplied=bool(found["times"]))
    if not (found and number):
        raise Refusal(_HOW)
    value = number[0] * _TIMES[found["times"]]
    if value > MOST_CREDITS:
        raise Refusal(f"An amount can be {MOST_CREDITS:,} at most.")
    if value != int(value):
        raise Refusal(f"There are no parts of a credit. {_HOW}")
    sign = -1 if found["sign"] == "-" else 1
    return Reading(sign * int(value), number[1])


def opening_balance(text: str) -> tuple[int, str]:
    """From a sheet's free text: a balance, or else none and the text, which is kept beside it."""
    try:
        reading = read_amount(text)
    except Refusal:
        return 0, text
    return (0, text) if reading.is_doubtful or reading.value < 0 else (reading.value, "")
