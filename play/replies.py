"""The shapes of the API's replies, and their JSON Schema."""

import json
import re
from datetime import datetime
from functools import cache
from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel, TypeAdapter

from archive.missions.importing import MissionAdded
from campaigns.engine.projection.table import TableView
from combat.forecasts.jobs import FightForecast
from combat.maps.importing import Imported
from economy.statements import Statement
from play.openapi import REFS, tagged, union_of
from play.page_replies import Deleted, Found, PageList, WholePage
from rulebook.events import Envelope, Event, Fact
from rulebook.odds.forecasts import Forecast
from rulebook.sheet.wares import Ware
from rulebook.tagged import Json

PREFIX = "reply."
"""It keeps these schemas apart from those of the commands, which use some of the same names."""


class Entry(BaseModel):
    """One card of the log: a command, and all that came of it that you may see."""

    number: int
    at: datetime
    command: str
    person: str | None
    speaker: str
    speaker_id: str | None
    caption: str
    scene: str | None
    ooc: bool
    continues: int | None
    undone: bool
    events: list[Json]


class LogPage(BaseModel):
    entries: list[Entry]
    more: bool


class CommandDone(BaseModel):
    """`entry` is null if you may see nothing of it."""

    entry: Entry | None


class SecretRoll(BaseModel):
    number: int
    secret: Literal[True]


class SeenRoll(BaseModel):
    number: int
    secret: Literal[False]
    at: datetime
    entry: int
    person: str | None
    speaker: str
    void: bool
    event: Json


class RollPage(BaseModel):
    rolls: list[SeenRoll | SecretRoll]
    more: bool


class Ledger(BaseModel):
    lines: list[Statement]


class Catalogue(BaseModel):
    items: list[Ware]


class Problem(BaseModel):
    detail: str


class Refused(Problem):
    """Nothing has changed. `overridable` says whether Control can override the refusal."""

    field: str | None
    overridable: bool


class PlanName(BaseModel):
    id: UUID
    name: str


class PlanList(BaseModel):
    plans: list[PlanName]


_REPLIES = (
    TableView,
    LogPage,
    RollPage,
    Forecast,
    CommandDone,
    Imported,
    Problem,
    Refused,
    PageList,
    WholePage,
    Deleted,
    Found,
    Ledger,
    Catalogue,
    FightForecast,
    PlanList,
    MissionAdded,
)
_ON_EVERY_EVENT: Json = {
    "line": {"type": "string"},
    "roll_number": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
}


def responses(reply: type, *, can_be_forbidden: bool = False) -> dict[int, Json]:
    """The `responses` of an operation, with every status that it can have."""
    statuses = [
        (200, reply, "OK"),
        (401, Problem, "No token, or a revoked one."),
        (404, Problem, "No such campaign, or you are not in it."),
        (422, Refused, "Refused, with nothing changed."),
        (503, Problem, "The database or the disk cannot take it now. `detail` says why."),
    ]
    if can_be_forbidden:
        statuses.append((403, Refused, "Not yours to do. `detail` says why."))
    return {
        status: {
            "description": words,
            "content": {"application/json": {"schema": _ref(shape.__name__)}},
        }
        for status, shape, words in statuses
    }


def _ref(name: str) -> Json:
    return {"$ref": f"{REFS}{PREFIX}{name}"}


@cache
def reply_schemas() -> Json:
    """Each reply and its parts, with every event and every fact under its tag."""
    kinds = [*_REPLIES, *Event.family.values(), *Fact.family.values()]
    refs, shared = TypeAdapter.json_schemas(
        [(kind, "serialization", TypeAdapter(kind)) for kind in kinds],
        ref_template=REFS + PREFIX + "{model}",
    )
    schemas: Json = {PREFIX + name: schema for name, schema in shared["$defs"].items()}

    def under_tags(family: dict[str, type[Any]], title: str) -> dict[str, str]:
        names = {tag: f"{PREFIX}{title}.{tag}" for tag in family}
        for tag, kind in family.items():
            own = schemas[refs[kind, "serialization"]["$ref"].removeprefix(REFS)]
            schemas[names[tag]] = tagged(own, tag)
        schemas[PREFIX + title] = union_of(names)
        return names

    under_tags(Fact.family, "Fact")
    for tag, name in under_tags(Event.family, "Event").items():
        schemas[name]["properties"] |= _ON_EVERY_EVENT
        schemas[name]["required"] += list(_ON_EVERY_EVENT)
        if issubclass(Event.family[tag], Envelope):
            schemas[name]["properties"]["facts"] = _ref("Fact")
    schemas[PREFIX + "Entry"]["properties"]["events"]["items"] = _ref("Event")
    schemas[PREFIX + "Found"]["properties"]["entries"]["items"] = _ref("Entry")
    schemas[PREFIX + "SeenRoll"]["properties"]["event"] = _ref("Event")
    return _in_use(schemas)


def _in_use(schemas: Json) -> Json:
    """Only the schemas that a reply refers to. A tagged class would otherwise be there twice."""
    used: Json = {}
    waiting = [PREFIX + reply.__name__ for reply in _REPLIES]
    while waiting:
        name = waiting.pop()
        if name not in used:
            used[name] = schemas[name]
            waiting += re.findall(f'"{REFS}([^"]+)"', json.dumps(used[name]))
    return dict(sorted(used.items()))
