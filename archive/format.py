"""The archive's format: a zip of `campaign.json`, `log.jsonl`, `world.jsonl` and `uploads/`."""

from collections.abc import Callable
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from archive.edited_sheets import plain_fields
from missions.models import ALARM_SEGMENTS, TEXT_LENGTH
from rulebook.calendar.clocks import MOST_SEGMENTS, NOTE_LENGTH
from rulebook.limits import MOST_CREDITS, POST_LENGTH, Name, OptionalName, OptionalRemark, Upload
from rulebook.seat import Role
from rulebook.tagged import Json

FORMAT = 1
KIND = "chrome-table campaign"
MANIFEST = "campaign.json"
LOG = "log.jsonl"
WORLD = "world.jsonl"
UPLOADS = "uploads"
MOST_BYTES = 100 * 2**20
MOST_UNPACKED = 500 * 2**20
MOST_MANIFEST = 30 * 2**20
MOST_LINE = 5 * 2**20
MOST_FILES = 5_000

Number = Annotated[int, Field(ge=1, lt=2**31)]
Short = Annotated[str, StringConstraints(max_length=40)]
Long = Annotated[str, StringConstraints(max_length=10_000)]
Written = Annotated[str, StringConstraints(max_length=TEXT_LENGTH)]
_KEY = r"^(everyone|control|person:[0-9]{1,9}|[0-9a-f-]{36})$"
Key = Annotated[str, StringConstraints(pattern=_KEY)]
Keys = list[Key]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Person(Part):
    number: Number
    name: Annotated[str, StringConstraints(min_length=1, max_length=150)]
    role: Role | None
    """None for someone who has left."""


class SheetText(Part):
    pronouns: Short = ""
    credits: Short = ""
    bio: Long = ""
    gear: Long = ""
    notes: Long = ""


class Sheet(SheetText):
    handle: Name
    player: Number | None = None
    portrait: Upload = ""


class Entity(Part):
    kind: str
    standing: Literal["live", "ended", "undone"]
    began: Number
    data: Json
    sheet: Annotated[Sheet | None, BeforeValidator(plain_fields)] = None

    @property
    def fields(self) -> Json:
        return self.data | (self.sheet.model_dump() if self.sheet else {})


class RecordLine(Part):
    operator: UUID
    entry: Number
    kind: Literal["gained", "chosen", "annulled", "reinstated", "undone"]
    at: AwareDatetime
    data: Json


class LedgerLine(Part):
    operator: UUID | None
    entry: Number
    kind: Literal["made", "opposite", "opening"]
    amount: Annotated[int, Field(ge=-MOST_CREDITS, le=MOST_CREDITS)]
    reason: Long
    mission: Long
    at: AwareDatetime
    audience: Keys


class Boundary(Part):
    kind: Literal["line", "veil"]
    text: OptionalRemark


class PlannedScene(Part):
    name: Name
    opening: Written
    notes: Written
    encounter: UUID | None
    played_as: UUID | None = None
    """The id of the Scene that it became."""
    alarm: OptionalName = ""
    alarm_segments: Annotated[int, Field(ge=2, le=MOST_SEGMENTS)] = ALARM_SEGMENTS
    alarm_note: Annotated[str, StringConstraints(max_length=NOTE_LENGTH)] = ""


class Plan(Part):
    id: UUID
    mission: UUID | None
    name: Name
    brief: Written
    notes: Written
    payout: OptionalRemark
    scenes: list[PlannedScene]
    recap: Written = ""


class Manifest(Part):
    kind: Literal["chrome-table campaign"]
    format: Literal[1]
    exported_at: AwareDatetime
    name: Annotated[str, StringConstraints(min_length=1, max_length=80)]
    charter: Long
    boundaries: list[Boundary]
    settings: Json
    calendar: Json
    owner: Number
    people: Annotated[list[Person], Field(max_length=1_000)]
    entities: list[Entity]
    distortions: list[RecordLine]
    plans: list[Plan]
    ledger: list[LedgerLine] | None = None
    """With none, the credits on sheets are opening balances."""


class Told(Part):
    event: Json
    to: Keys
    unless: Keys | None = None
    roll: Number | None = None


class RollNote(Part):
    roll: Number
    kind: Literal["void", "unsealed", "shared"]
    audience: Keys


class EarlierText(Part):
    text: Annotated[str, StringConstraints(max_length=POST_LENGTH)]
    replaced_at: AwareDatetime
    place: Annotated[int, Field(ge=0, lt=1_000)] = 0
    """Which of the entry's posts it was, where there are several."""


class Entry(Part):
    """A line of the log. Its rolls are those of its events that have a number."""

    number: Number
    at: AwareDatetime
    person: Number | None
    role: Role | Literal[""]
    command: Short
    speaker: str
    speaker_id: UUID | None = None
    caption: str
    cover: tuple[str, str] | None
    aside: Annotated[str, StringConstraints(max_length=16)]
    continues: Number | None
    scene: UUID | None
    scene_title: str
    ooc: bool
    undone: bool
    pinned: bool
    told: list[Told]
    roll_notes: list[RollNote]
    earlier: list[EarlierText]


def rewritten(data: Any, change: Callable[[str], str]) -> Any:
    """With `change` applied to every string in it, keys too."""
    if isinstance(data, str):
        return change(data)
    if isinstance(data, dict):
        return {change(key): rewritten(value, change) for key, value in data.items()}
    return [rewritten(item, change) for item in data] if isinstance(data, list) else data
