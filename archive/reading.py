"""The one place where a file's bytes become data, however it was saved or edited."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from bs4.dammit import UnicodeDammit
from django.db import IntegrityError
from pydantic import TypeAdapter, ValidationError

from rulebook.invalid import refusal_for
from rulebook.refusal import Refusal

T = TypeVar("T")
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


class _Unsound(ValueError):
    """Python's JSON takes it, and no database would."""


def decoded(raw: bytes) -> str:
    """UTF-8 with a mark or without, UTF-16 with one, or what Windows calls ANSI."""
    return UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def tidied(data: Any) -> Any:
    """An accent is one character and a line ends one way, whichever way they were typed."""
    if isinstance(data, str):
        if _UNSTORABLE.search(data):
            raise _Unsound("Text holds a NUL, or half of a character")
        return unicodedata.normalize("NFC", data).replace("\r\n", "\n")
    if isinstance(data, dict):
        return {tidied(key): tidied(value) for key, value in data.items()}
    return [tidied(item) for item in data] if isinstance(data, list) else data


def _no_number(name: str) -> None:
    raise _Unsound(f"{name} is no number")


def _what_stopped(fault: json.JSONDecodeError) -> str:
    if not fault.doc.lstrip().startswith("{"):
        return "It must begin with {"
    place = f"column {fault.colno}"
    if "\n" in fault.doc:
        place = f"line {fault.lineno}, {place}"
    return (
        f"Reading stopped at {place}. Look just before there for a comma, quotation mark or "
        "bracket that is missing or extra"
    )


def parsed(text: str, where: str) -> Any:
    try:
        return tidied(json.loads(text, parse_constant=_no_number))
    except json.JSONDecodeError as fault:
        cause = _what_stopped(fault)
    except _Unsound as fault:
        cause = str(fault)
    except ValueError:
        cause = "A number has too many digits"
    except RecursionError:
        cause = "Its brackets are nested too deeply"
    raise Refusal(f"{where} is not sound JSON: {cause}.")


def validated(kind: TypeAdapter[T], data: Any, where: str, **context: object) -> T:
    try:
        return kind.validate_python(data, context=context or None)
    except ValidationError as invalid:
        raise Refusal(f"In {where}, {refusal_for(invalid).message}") from None


def require_format(data: Any, kind: str, newest: int, where: str) -> None:
    if not isinstance(data, dict) or data.get("kind") != kind:
        raise Refusal(f"{where} is not a file of this kind: its `kind` must be “{kind}”.")
    if isinstance(data.get("format"), int) and data["format"] > newest:
        raise Refusal(
            f"{where} has format {data['format']}, and this site reads up to {newest}. "
            "Upgrade the site."
        )


@contextmanager
def at(where: str) -> Iterator[None]:
    """A file that was edited by hand can be wrong in any way. Say where, whatever it is."""
    try:
        yield
    except ValidationError as invalid:
        raise Refusal(f"In {where}, {refusal_for(invalid).message}") from None
    except Refusal as refusal:
        raise Refusal(f"In {where}: {refusal.message}") from None
    except IntegrityError as fault:
        raise Refusal(f"In {where}, an id or a number is one that was used before.") from fault
    except KeyError as missing:
        raise Refusal(f"In {where}, {str(missing)[:60]} is missing or unknown.") from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as fault:
        raise Refusal(f"In {where}, something is not as this site writes it.") from fault
