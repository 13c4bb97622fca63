"""Writing a campaign's archive. The log is read in batches, so its length costs no memory."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from archive import format as fmt
from archive import world_format, world_packing
from archive.reading import tidied
from campaigns import uploads
from campaigns.engine import stores
from campaigns.engine.models import Entry, RollNote, Standing
from campaigns.engine.snapshot import one_moment
from campaigns.models import Campaign
from economy.models import LedgerLine
from missions.models import Plan
from operators.models import DistortionRecord, OperatorRow
from posts.models import EarlierText, PostRow
from rulebook.checks.bluffs import Sealed
from rulebook.events import Announced, Event, picture_in
from rulebook.tagged import Json

BATCH = 500
_SEALED = Announced(what="sealed", text="A sealed roll. Its dice are in no archive.").dump()
_ENTRY_FIELDS = [
    name for name in fmt.Entry.model_fields if hasattr(Entry, name) and name != "person"
]


def write(campaign: Campaign, file: IO[bytes]) -> None:
    with one_moment(), ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        packer = _Packer(Campaign.objects.get(pk=campaign.pk))
        archive.writestr(fmt.MANIFEST, packer.text(packer.manifest(), indent=1))
        with archive.open(fmt.LOG, "w", force_zip64=True) as log:
            for entry in packer.entries():
                log.write(packer.text(entry).encode() + b"\n")
        world = packer.world()
        if first := next(world, None):
            with archive.open(fmt.WORLD, "w", force_zip64=True) as lines:
                for row in chain([first], world):
                    lines.write(packer.text(row).encode() + b"\n")
        for name in sorted(packer.pictures):
            if (path := uploads.path_of(campaign.pk, name)).exists():
                archive.write(path, f"{fmt.UPLOADS}/{path.name}", ZIP_STORED)


class _Packer:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.pictures: set[str] = set()
        self.roles = dict(
            campaign.invitations.exclude(reclaims=None).values_list("reclaims", "role")
        )
        self.roles |= dict(campaign.members.values_list("user", "role"))
        wrote = Entry.objects.filter(game=campaign.pk).values("person")
        play = OperatorRow.objects.filter(game=campaign.pk).values("player")
        people = User.objects.filter(Q(pk__in=self.roles) | Q(pk__in=wrote) | Q(pk__in=play))
        self.people = sorted(
            people, key=lambda person: (person.pk != campaign.owner_id, str(person), person.pk)
        )
        self.numbers = {person.pk: number for number, person in enumerate(self.people, 1)}
        self.keys = {f"person:{pk}": f"person:{number}" for pk, number in self.numbers.items()}

    def text(self, part: fmt.Part, indent: int | None = None) -> str:
        data = tidied(part.model_dump(mode="json", exclude_defaults=True))
        return json.dumps(data, ensure_ascii=False, sort_keys=True, indent=indent)

    def _keys(self, audience: list[str]) -> list[str]:
        """A person is named by their number in the archive."""
        return sorted(
            self.keys.get(key, key) for key in audience if key in self.keys or ":" not in key
        )

    def manifest(self) -> fmt.Manifest:
        campaign = self.campaign
        record = DistortionRecord.objects.filter(game=campaign.pk).select_related("entry")
        plans = Plan.objects.filter(campaign=campaign).order_by("pk")
        ledger = LedgerLine.objects.filter(game=campaign.pk).select_related("entry")
        fields: dict[str, Any] = {
            "kind": fmt.KIND,
            "format": fmt.FORMAT,
            "exported_at": timezone.now(),
            "name": campaign.name,
            "charter": campaign.charter,
            "boundaries": list(campaign.boundaries.order_by("kind", "text").values("kind", "text")),
            "settings": campaign.settings,
            "calendar": campaign.calendar,
            "owner": self.numbers[campaign.owner_id],
            "people": [
                {
                    "number": self.numbers[person.pk],
                    "name": str(person),
                    "role": self.roles.get(person.pk),
                }
                for person in self.people
            ],
            "entities": list(self._entities()),
            "distortions": [
                {
                    "operator": line.operator_id,
                    "entry": line.entry.number,
                    "kind": line.kind,
                    "at": line.at,
                    "data": line.data,
                }
                for line in record
            ],
            "ledger": list(map(self._ledger_line, ledger)),
            "plans": [
                {
                    **{
                        name: getattr(plan, name)
                        for name in ("id", "name", "brief", "notes", "payout", "recap")
                    },
                    "mission": plan.mission_id,
                    "scenes": list(plan.scenes.values(*fmt.PlannedScene.model_fields)),
                }
                for plan in plans
            ],
        }
        return fmt.Manifest(**fields)

    def _ledger_line(self, line: LedgerLine) -> Json:
        fields = {name: getattr(line, name) for name in fmt.LedgerLine.model_fields}
        return fields | {"entry": line.entry.number, "audience": self._keys(line.audience)}

    def _entities(self) -> Iterator[fmt.Entity]:
        for kind, store in sorted(stores.row_stores().items()):
            rows = store.rows.filter(game_id=self.campaign.pk).select_related("began")
            if not store.export.history:
                rows = rows.filter(standing=Standing.LIVE)
            for row in sorted(rows, key=lambda row: (row.began.number, str(row.pk))):
                if not store.export.stays_behind(row.data):
                    yield self._entity(kind, store.export, row)

    def _entity(self, kind: str, export: stores.Export, row: Any) -> fmt.Entity:
        data = row.data
        if export.person:
            data = data | {export.person: self.numbers.get(data[export.person])}
        if export.audiences:
            data = fmt.rewritten(data, lambda text: self.keys.get(text, text))
        sheet = self._sheet(row) if export.sheet else None
        entity = fmt.Entity(
            kind=kind, standing=row.standing, began=row.began.number, data=data, sheet=sheet
        )
        self.pictures.add(export.picture(entity.fields))
        return entity

    def _sheet(self, row: OperatorRow) -> fmt.Sheet:
        text = {name: getattr(row, name) for name in fmt.Sheet.model_fields if name != "player"}
        return fmt.Sheet(player=self.numbers.get(row.player_id or 0), **text)

    def world(self) -> Iterator[world_format.Row]:
        for row in world_packing.rows_of(self.campaign.pk, self._keys, self.numbers):
            if isinstance(row, world_format.Page):
                self.pictures.add(row.picture)
            elif isinstance(row, world_format.Picture):
                self.pictures.add(row.name)
            yield row

    def entries(self) -> Iterator[fmt.Entry]:
        rows = Entry.objects.filter(game=self.campaign.pk).order_by("number")
        last = 0
        while batch := list(rows.filter(number__gt=last)[:BATCH]):
            last = batch[-1].number
            notes = defaultdict(list)
            earlier = defaultdict(list)
            pinned = set(
                PostRow.objects.filter(entry__in=batch, pinned=True).values_list("entry", flat=True)
            )
            for note in (
                RollNote.objects.filter(entry__in=batch)
                .select_related("roll")
                .order_by("roll__number", "pk")
            ):
                notes[note.entry_id].append(
                    {
                        "roll": note.roll.number,
                        "kind": note.kind,
                        "audience": self._keys(note.audience),
                    }
                )
            for text in EarlierText.objects.filter(entry__in=batch).order_by("pk"):
                earlier[text.entry_id].append(
                    fmt.EarlierText.model_validate(text, from_attributes=True)
                )
            for entry in batch:
                fields: dict[str, Any] = {name: getattr(entry, name) for name in _ENTRY_FIELDS}
                fields |= {
                    "told": list(map(self._told, entry.told)),
                    "person": self.numbers.get(entry.person_id or 0),
                }
                fields |= {
                    "pinned": entry.pk in pinned,
                    "roll_notes": notes[entry.pk],
                    "earlier": earlier[entry.pk],
                }
                yield fmt.Entry(**fields)

    def _told(self, told: Json) -> Json:
        """A called bluff's dice are on the card of the call, so no sealed event is needed."""
        self.pictures.add(picture_in(told["event"]))
        event = told["event"]
        if event["type"] == Sealed.tag:
            event = _SEALED
        elif "facts" in event:
            # An archive has the words too, for whoever reads it without the app.
            event = Event.load(event).dump()
        return (
            told
            | {"event": event}
            | {name: self._keys(told[name]) for name in ("to", "unless") if name in told}
        )
