"""One Operator as a JSON file. Panic effects stay behind."""

import json
from base64 import b64decode, b64encode
from datetime import UTC, datetime
from typing import Annotated, Literal

from django.db import transaction
from pydantic import Field, TypeAdapter

from archive.edited_sheets import plain_sheet
from archive.format import SheetText, Short
from archive.reading import decoded, parsed, require_format, validated
from campaigns import uploads
from campaigns.access import Visit
from campaigns.engine import games
from campaigns.engine.models import Entry
from campaigns.engine.projection.figures import OperatorView
from campaigns.replies import carry_out
from operators.models import OperatorRow
from operators.record import RecordItem, record_of
from rulebook.economy.amounts import opening_balance
from rulebook.limits import MOST_GOODS, MOST_ITEMS, Name, OptionalRemark, Seed
from rulebook.refusal import Refusal
from rulebook.sheet.gear import Item
from rulebook.sheet.numbers import Numbers
from rulebook.squad.creation import BroughtGood, CreateOperator
from rulebook.squad.fields import FieldValues
from rulebook.squad.old_distortions import LONGEST_RECORD, OldDistortion, OldDistortions
from rulebook.tagged import Json

FORMAT = 1
KIND = "chrome-table sheet"
MOST_BYTES = 2**20


class SheetFile(SheetText):
    kind: Literal["chrome-table sheet"]
    format: Literal[1]
    handle: Name
    numbers: Numbers
    items: Annotated[tuple[Item, ...], Field(max_length=MOST_ITEMS)] = ()
    distortions: OldDistortions = ()
    annulled_distortions: OldDistortions = ()
    fate: OptionalRemark = ""
    portrait: str = ""
    """A picture, in Base64."""
    face: Seed | None = None
    goods: Annotated[tuple[BroughtGood, ...], Field(max_length=MOST_GOODS)] = ()
    bulky_armor: bool = False
    fields: FieldValues = {}  # noqa: RUF012
    credits_note: Short = ""
    """The words beside a balance. With no balance, they are in `credits`."""

    @property
    def record(self) -> list[OldDistortion]:
        """The Distortions, earliest first. Those of no known date come before the rest."""
        annulled = [
            distortion.model_copy(update={"annulled": distortion.annulled or "No reason is given."})
            for distortion in self.annulled_distortions
        ]
        return sorted(
            [*annulled, *self.distortions],
            key=lambda distortion: distortion.gained_at or datetime.min.replace(tzinfo=UTC),
        )


_SHEET_FILE = TypeAdapter(SheetFile)


def _written_distortion(item: RecordItem) -> Json:
    held = item.held
    distortion: Json = {
        "key": held.key,
        "choice": held.choice,
        "gained_at": item.at.isoformat() if item.at else None,
        "mission": held.mission,
        "scene": held.scene,
        "cause": held.cause,
        "faces": held.faces,
        "private": held.private,
    }
    if held.annulled:
        distortion["annulled"] = held.annulled
    return distortion


def _written_portrait(row: OperatorRow) -> str:
    try:
        return b64encode(uploads.path_of(row.game_id, row.portrait).read_bytes()).decode()
    except FileNotFoundError:  # They have none, or an archive came without it.
        return ""


def written(operator: OperatorView) -> str:
    row = OperatorRow.objects.get(pk=operator.id)
    readable = [name for name in SheetText.model_fields if operator.yours or name != "notes"]
    record = record_of(operator)
    sheet = {
        "kind": KIND,
        "format": FORMAT,
        "handle": operator.handle,
        **{name: getattr(row, name) for name in readable},
        "numbers": {**operator.base, "skills": operator.skills},
        "items": [item.model_dump(mode="json", exclude={"id"}) for item in operator.items],
        "distortions": [_written_distortion(item) for item in record if not item.held.annulled],
    }
    if operator.credits:
        sheet["credits"] = str(operator.credits)
    optional = {
        "credits_note": row.credits if operator.credits else "",
        "goods": [
            BroughtGood.model_validate(good).model_dump(mode="json", exclude_defaults=True)
            for good in row.data.get("goods", ())
        ],
        "bulky_armor": bool(row.data["armor"]) and row.data["armor"] == row.data.get("bulky_armor"),
        "annulled_distortions": [
            _written_distortion(item) for item in record if item.held.annulled
        ],
        "fields": dict(operator.fields),
        "fate": operator.fate,
        "portrait": _written_portrait(row),
    }
    sheet |= {name: value for name, value in optional.items() if value}
    if (seed := row.data.get("look", {}).get("seed")) is not None:
        sheet["face"] = seed
    return json.dumps(sheet, ensure_ascii=False, indent=2) + "\n"


def _portrait_of(sheet: SheetFile) -> bytes:
    try:
        return uploads.as_webp(b64decode(sheet.portrait), uploads.PORTRAIT_PIXELS)
    except (ValueError, Refusal):
        raise Refusal(
            "In the file, portrait: That is not a picture in Base64, or it is damaged. "
            "Take the field out to import the rest."
        ) from None


def _created(visit: Visit, command: CreateOperator) -> Entry:
    try:
        return carry_out(visit, command)
    except Refusal as refusal:
        if refusal.field in Numbers.model_fields:
            raise Refusal(f"In the file, numbers.{refusal.field}: {refusal.message}") from None
        raise


def read(visit: Visit, raw: bytes) -> str:
    """Returns the new Operator's id."""
    if len(raw) > MOST_BYTES:
        raise Refusal(f"A sheet file can be {MOST_BYTES >> 20} MB at most.")
    if raw.startswith(b"PK"):
        raise Refusal("That is a zip file. A campaign’s archive is imported on the home page.")
    data = parsed(decoded(raw), "The file")
    require_format(data, KIND, FORMAT, "The file")
    skills = visit.viewer.settings.skills
    sheet = validated(_SHEET_FILE, plain_sheet(data), "the file", skills=skills)
    if len(sheet.record) > LONGEST_RECORD:
        raise Refusal(f"A record can bring {LONGEST_RECORD} Distortions at most, annulled or not.")
    credits, words = opening_balance(sheet.credits)
    sheet.credits = words or sheet.credits_note
    command = CreateOperator(
        credits=credits,
        goods=sheet.goods,
        bulky_armor=sheet.bulky_armor,
        handle=sheet.handle,
        sheet=sheet.numbers,
        items=sheet.items,
        distortions=tuple(sheet.record),
        fields=sheet.fields,
        fate=sheet.fate,
        face=sheet.face,
    )
    portrait = _portrait_of(sheet) if sheet.portrait else None
    with transaction.atomic():
        row = OperatorRow.objects.filter(began=_created(visit, command))
        with games.revising(visit.campaign.pk):
            row.update(**sheet.model_dump(include=set(SheetText.model_fields)))
            if portrait and not row.get().portrait:  # A request that is sent again has one.
                row.update(portrait=uploads.keep(visit.campaign.pk, portrait))
    return str(row.get().pk)
