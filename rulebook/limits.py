"""The kinds of text and number that commands accept."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

NAME_LENGTH = 60
REMARK_LENGTH = 200
POST_LENGTH = 50_000
MOST_FACES = 1_000
MOST_OPERATORS = 100
MOST_NPCS = 100
MOST_ITEMS = 40
MOST_CREDITS = 999_999_999
MOST_OF_A_KIND = 999
MOST_GOODS = 100
"""Different things that one holder can have."""
MOST_SEED = 3_599_999
"""The highest number of a drawn face."""


def _storable(text: str) -> str:
    if "\x00" in text:
        raise ValueError("Text cannot hold a NUL character")
    return text


def _one_line(text: str) -> str:
    return " ".join(_storable(text).split())


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("This cannot be blank")
    return text


def _with_its_plus(name: str) -> str:
    name = name.rstrip("+ ")
    if not name:
        raise ValueError("Give the condition a name")
    built_in = name.title() in ("Boon", "Bane", "Boost", "Bother")
    return f"{name.title() if built_in else name[0].upper() + name[1:]}+"


Id = Annotated[str, StringConstraints(max_length=64), AfterValidator(_storable)]
OptionalName = Annotated[str, StringConstraints(max_length=NAME_LENGTH), AfterValidator(_one_line)]
Name = Annotated[OptionalName, AfterValidator(_filled)]
OptionalRemark = Annotated[
    str, StringConstraints(max_length=REMARK_LENGTH), AfterValidator(_one_line)
]
Remark = Annotated[OptionalRemark, AfterValidator(_filled)]
Reply = Annotated[
    str, StringConstraints(max_length=2_000), AfterValidator(_one_line), AfterValidator(_filled)
]
Prose = Annotated[
    str,
    StringConstraints(max_length=POST_LENGTH),
    AfterValidator(_storable),
    AfterValidator(_filled),
]
Condition = Annotated[Name, AfterValidator(_with_its_plus)]
Upload = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{0,32}$")]
Difficulty = Annotated[int, Field(ge=1, le=999)]
Count = Annotated[int, Field(ge=0, le=99)]
Amount = Annotated[int, Field(ge=1, le=9_999)]
Seed = Annotated[int, Field(ge=0, le=MOST_SEED)]
Price = Annotated[int, Field(ge=0, le=MOST_CREDITS)]
Credits = Annotated[int, Field(ge=1, le=MOST_CREDITS)]
Quantity = Annotated[int, Field(ge=1, le=MOST_OF_A_KIND)]
