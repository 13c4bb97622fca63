"""The lines of `world.jsonl`. Each says in `row` what it is, and names only what came before."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import AwareDatetime, Field, StringConstraints

from archive.format import Key, Keys, Number, Part
from rulebook.limits import Seed, Upload
from rulebook.markup.links import LONGEST_KEY
from rulebook.pages import PageKind
from rulebook.tagged import Json
from world.limits import PAGE_LENGTH

Text = Annotated[str, StringConstraints(max_length=PAGE_LENGTH)]
Folded = Annotated[str, StringConstraints(max_length=LONGEST_KEY)]


class FormerName(Part):
    name: Folded
    secret: bool


class Page(Part):
    row: Literal["page"]
    id: UUID
    kind: PageKind
    title: str
    aliases: list[str]
    former_names: list[FormerName]
    tags: list[str]
    picture: Upload
    seed: Seed
    readers: Keys
    in_notebook: bool
    stats: Json | None
    nemesis_of: list[UUID]
    prepared: UUID | None
    used_at: AwareDatetime


class Passage(Part):
    row: Literal["passage"]
    id: UUID
    page: UUID
    role: Literal["text", "secret", "note"]
    readers: Keys
    text: Text


class Version(Part):
    row: Literal["version"]
    page: UUID
    secret: UUID | None
    title: Text
    text: Text
    by: Number | None
    at: AwareDatetime


class Link(Part):
    """It is in an `entry`, for one `key` of its audience, or else in a `passage`."""

    row: Literal["link"]
    name: Folded
    page: UUID | None
    note: UUID | None
    by_control: bool
    entry: Number | None
    key: Key | None
    passage: UUID | None


class Deed(Part):
    row: Literal["deed"]
    page: UUID | None
    kind: Literal["speech", "scene", "fight", "death", "standing", "reveal", "hide"]
    key: Key
    entry: Number
    at: AwareDatetime
    about: UUID | None
    text: Text
    amount: Annotated[int, Field(ge=-99, le=99)]


class Picture(Part):
    row: Literal["picture"]
    name: Upload


Row = Page | Passage | Version | Link | Deed | Picture
