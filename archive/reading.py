"""The one place where a file's bytes become data, however it was saved or edited."""

import codecs
import json
import unicodedata
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from rulebook.invalid import refusal_for
from rulebook.refusal import Refusal

T = TypeVar("T")


def decoded(raw: bytes) -> str:
    """UTF-8 with a mark or without, UTF-16 with one, or what Windows calls ANSI."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", "replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def tidied(data: Any) -> Any:
    """An accent is one character and a line ends one way, whichever way they were typed."""
    if isinstance(data, str):
        if "\x00" in data or (
            not data.isascii() and any("\ud800" <= each <= "\udfff" for each in data)
        ):
            raise ValueError("Text holds a NUL, or half of a character")
        return unicodedata.normalize("NFC", data).replace("\r\n", "\n")
    if isinstance(data, dict):
        return {tidied(key): tidied(value) for key, value in data.items()}
    return [tidied(each) for each in data] if isinstance(data, list) else data


def _no_number(name: str) -> None:
    raise ValueError(f"{name} is no number")


def parsed(text: str, where: str) -> Any:
    try:
        return tidied(json.loads(text, parse_constant=_no_number))
    except (ValueError, RecursionError) as fault:
        raise Refusal(f"{where} is not sound JSON: {fault}.") from None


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
