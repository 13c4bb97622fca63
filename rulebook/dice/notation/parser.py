import re
from functools import cache, lru_cache
from typing import Any

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from rulebook.dice.notation import advice
from rulebook.dice.notation.builder import Builder
from rulebook.dice.notation.faults import DEEPEST, LONGEST, Fault, NotationRefusal
from rulebook.dice.notation.tree import Expression
from rulebook.refusal import Refusal

# One character for one, so that a place in the tidied text is the same place in the typed one.
_LOOKALIKES = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "−–—‐‑‒"), ord("-")),
    **dict.fromkeys(map(ord, "×✕✖⨯∗"), ord("*")),
    **dict.fromkeys(map(ord, "÷∕"), ord("/")),
    **dict.fromkeys(map(ord, "\u200b\u2060\ufeff"), ord(" ")),
}
_COMMAND = re.compile(r"\s*/(?:roll|r)(?=[\s\d(]|d[\d%]|$)", re.IGNORECASE)


@cache
def _lark() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", transformer=Builder())


def parse(text: str) -> Expression:
    """Read an expression, with or without /r before it, or raise `Refusal`."""
    if len(text) > LONGEST:
        raise Refusal(
            f"A roll can have {LONGEST} characters, and this has {len(text):,}.", field="expression"
        )
    return _parse(text)


@lru_cache(maxsize=1024)
def _parse(text: str) -> Expression:
    tidy = text if text.isascii() else text.translate(_LOOKALIKES)
    start = command.end() if (command := _COMMAND.match(tidy)) else 0
    tidy = " " * start + tidy[start:]
    try:
        _check_depth(tidy)
        body, edges, dice, rest = _read(tidy)
        end = rest.start_pos if rest else len(text)
        advice.check_explosions(tidy, end)
        if rest:
            advice.check_label(tidy, end)
    except Fault as fault:
        raise NotationRefusal(text, fault) from None
    label = text[end + 1 :] if tidy[end : end + 1] == "#" else text[end:]
    return Expression(text[start:end].strip(), " ".join(label.split()), body, edges, dice)


def _read(text: str) -> Any:
    try:
        return _lark().parse(text)
    except UnexpectedToken as stop:
        at = len(text.rstrip()) if stop.token.type == "$END" else stop.token.start_pos or 0
        raise advice.unexpected(text, at, wants_a_term="NUMBER" in stop.expected) from None
    except UnexpectedCharacters as stop:
        at = stop.pos_in_stream or 0
        raise advice.unexpected(text, at, wants_a_term="NUMBER" in stop.allowed) from None


def _check_depth(text: str) -> None:
    if text.count("(") <= DEEPEST:
        return
    depth = 0
    for at, character in enumerate(text.partition("#")[0]):
        depth += (character == "(") - (character == ")")
        if depth > DEEPEST:
            raise Fault(at, f"brackets can go {DEEPEST} levels deep at most.")
