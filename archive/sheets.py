"""One Operator as a JSON file. Panic effects and the portrait stay behind."""

import json
from typing import Annotated, Literal

from django.db import transaction
from pydantic import Field, TypeAdapter

from archive.format import SheetText
from archive.reading import decoded, parsed, require_format, validated
from campaigns.access import Visit
from campaigns.dialogs import carry_out
from campaigns.engine import games
from campaigns.engine.models import Entry
from campaigns.engine.projection.figures import OperatorView
from operators.models import OperatorRow
from rulebook.limits import MOST_ITEMS, Name
from rulebook.refusal import Refusal
from rulebook.sheet.creation import CreateOperator, OldDistortion
from rulebook.sheet.gear import Item
from rulebook.sheet.numbers import Numbers

FORMAT = 1
KIND = "chrome-table sheet"
MOST_BYTES = 2**20


class SheetFile(SheetText):
    kind: Literal["chrome-table sheet"]
    format: Literal[1]
    handle: Name
    numbers: Numbers
    items: Annotated[tuple[Item, ...], Field(max_length=MOST_ITEMS)] = ()
    distortions: Annotated[tuple[OldDistortion, ...], Field(max_length=10)] = ()


def written(operator: OperatorView) -> str:
    readable = [name for name in SheetText.model_fields if operator.yours or name != "notes"]
    sheet = {
        "kind": KIND,
        "format": FORMAT,
        "handle": operator.handle,
        **OperatorRow.objects.values(*readable).get(pk=operator.id),
        "numbers": {**operator.base, "skills": operator.skills},
        "items": [each.model_dump(mode="json", exclude={"id"}) for each in operator.items],
        "distortions": [{"key": each.key, "choice": each.chosen} for each in operator.distortions],
    }
    return json.dumps(sheet, ensure_ascii=False, indent=2) + "\n"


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
    sheet = validated(TypeAdapter(SheetFile), data, "the file", skills=visit.viewer.settings.skills)
    command = CreateOperator(
        handle=sheet.handle, sheet=sheet.numbers, items=sheet.items, distortions=sheet.distortions
    )
    with transaction.atomic():
        row = OperatorRow.objects.filter(began=_created(visit, command))
        with games.revising(visit.campaign.pk):
            row.update(**sheet.model_dump(include=set(SheetText.model_fields)))
    return str(row.get().pk)
