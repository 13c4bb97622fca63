"""Making a new campaign from an archive: all of it, or nothing."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from typing import IO, Any
from uuid import uuid4

from django.db import IntegrityError, transaction
from django.utils import timezone
from pydantic import TypeAdapter, ValidationError

from accounts.models import User
from archive import format as fmt
from archive.reading import parsed, require_format, validated
from archive.soundness import check_entry, check_state
from archive.unzipping import Contents, opened
from campaigns import membership, uploads
from campaigns.engine import games, stores
from campaigns.engine.models import Entry, Roll, RollNote
from campaigns.engine.recording import rolls_of
from campaigns.models import Boundary, Campaign, MissionRow, SceneRow
from missions import following
from missions.models import Plan, PlannedScene
from operators.models import DistortionRecord, OperatorRow
from posts import index
from posts.models import EarlierText, PostRow
from rulebook.figures import HeldDistortion
from rulebook.invalid import refusal_for
from rulebook.nerve.traits import DISTORTIONS
from rulebook.refusal import Refusal
from rulebook.settings import Settings
from rulebook.state import Calendar, Timer

BATCH = 500
INVITED_FOR = timedelta(days=365)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_MANIFEST, _ENTRY = TypeAdapter(fmt.Manifest), TypeAdapter(fmt.Entry)


@dataclass(frozen=True)
class Imported:
    campaign: Campaign
    missing: list[str]
    """Pictures that it names and does not hold. Taking some out is a way under the size limit."""


def read(file: IO[bytes], owner: User) -> Imported:
    """Whoever imports it takes the place of its owner."""
    with opened(file) as contents:
        unpacker = _Unpacker(contents, owner)
        try:
            with transaction.atomic():
                return unpacker.unpack()
        except BaseException:
            uploads.delete_all(unpacker.game_id)
            raise


@contextmanager
def _at(where: str) -> Iterator[None]:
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
        raise Refusal(f"In {where}, something is not as this site writes it: {fault}.") from None


class _Unpacker:
    def __init__(self, contents: Contents, owner: User) -> None:
        self.contents, self.owner, self.game_id = contents, owner, uuid4()
        self.people: dict[int | None, int | None] = {None: None}
        self.entries: dict[int, int] = {}
        self.pictures: set[str] = set()
        data = parsed(contents.manifest(), fmt.MANIFEST)
        require_format(data, fmt.KIND, fmt.FORMAT, fmt.MANIFEST)
        self.manifest = validated(_MANIFEST, fmt.rewritten(data, self._new_id), fmt.MANIFEST)

    def _new_id(self, text: str) -> str:
        """Ids are new, so that a site can hold the original too. They keep their order."""
        if not _UUID.fullmatch(text):
            return text
        tail = hashlib.sha256(f"{self.game_id}{text}".encode()).hexdigest()
        return f"{text[:18]}-{tail[:4]}-{tail[4:16]}"

    def _person(self, number: int | None, field: str) -> int | None:
        if number not in self.people:
            raise Refusal(f"`{field}` is {number}, and nobody in `people` has that number.")
        return self.people[number]

    def _entry_id(self, number: int, field: str) -> int:
        if number not in self.entries:
            raise Refusal(f"`{field}` is {number}, and {fmt.LOG} has no such entry.")
        return self.entries[number]

    def _key(self, text: str) -> str:
        found = re.fullmatch(r"person:([0-9]{1,9})", text)
        return f"person:{self.people.get(int(found[1])) or 0}" if found else text

    def _keys(self, audience: list[str]) -> list[str]:
        return sorted(map(self._key, audience))

    def unpack(self) -> Imported:
        manifest = self.manifest
        self.campaign = campaign = membership.found(manifest.name, self.owner, self.game_id)
        campaign.charter, campaign.settings, campaign.calendar = (
            manifest.charter,
            manifest.settings,
            manifest.calendar,
        )
        for name, kind in (("settings", Settings), ("calendar", Calendar)):
            validated(TypeAdapter(kind), getattr(manifest, name), f"{fmt.MANIFEST}, {name}")
        campaign.save()
        Boundary.objects.bulk_create(
            Boundary(campaign=campaign, **dict(each)) for each in manifest.boundaries
        )
        with _at(f"{fmt.MANIFEST}, people"):
            self._people()
        lines = self.contents.log()
        while batch := list(islice(lines, BATCH)):
            self._log(batch)
        for number, entity in enumerate(manifest.entities):
            with _at(f"{fmt.MANIFEST}, entities.{number} ({entity.kind[:20]})"):
                self._entity(entity)
        for number, line in enumerate(manifest.distortions):
            with _at(f"{fmt.MANIFEST}, distortions.{number}"):
                self._record(line)
        for number, plan in enumerate(manifest.plans):
            with _at(f"{fmt.MANIFEST}, plans.{number}"):
                self._plan(plan)
        with _at(f"{fmt.MANIFEST}, entities"):
            check_state(stores.load(campaign.pk))
        for name, picture in self.contents.pictures():
            uploads.restore(campaign.pk, name, picture)
            self.pictures.discard(name)
        campaign.game.entries = max(self.entries, default=0)
        games.advance(campaign.game)
        missing = sorted(f"{fmt.UPLOADS}/{name}.webp" for name in self.pictures if name)
        return Imported(campaign, missing)

    def _people(self) -> None:
        """Each of the others gets a stand-in, and a link by which to take its place."""
        for person in self.manifest.people:
            if person.number in self.people:
                raise Refusal(f"Two have the `number` {person.number}.")
            if person.number == self.manifest.owner:
                self.people[person.number] = self.owner.pk
                continue
            stand_in = User.objects.create_user(
                f"imported-{secrets.token_hex(8)}", is_active=False, shown_as=person.name
            )
            self.people[person.number] = stand_in.pk
            if person.role:
                self.campaign.invitations.create(
                    role=person.role,
                    reclaims=stand_in,
                    made_by=self.owner,
                    expires_at=timezone.now() + INVITED_FOR,
                )
        self._person(self.manifest.owner, "owner")

    def _log(self, lines: list[tuple[int, str]]) -> None:
        rows: list[tuple[Entry, fmt.Entry, str]] = []
        for number, line in lines:
            where = f"{fmt.LOG}, line {number}"
            entry = validated(_ENTRY, fmt.rewritten(parsed(line, where), self._new_id), where)
            with _at(where):
                if entry.number <= next(reversed(self.entries), 0):
                    raise Refusal("Each number must be higher than the last.")
                self.entries[entry.number] = 0
                rows.append((check_entry(self._entry(entry)), entry, where))
        Entry.objects.bulk_create(row for row, _, _ in rows)
        self.entries |= {row.number: row.pk for row, _, _ in rows}
        with _at(f"{fmt.LOG}, the `roll` numbers of lines {lines[0][0]} to {lines[-1][0]}"):
            rolls = Roll.objects.bulk_create(roll for row, _, _ in rows for roll in rolls_of(row))
        self.campaign.game.rolls = max([self.campaign.game.rolls, *(each.number for each in rolls)])
        PostRow.objects.bulk_create(
            post for row, entry, _ in rows for post in index.rows_for(row, pinned=entry.pinned)
        )
        for row, entry, where in rows:
            for each in entry.earlier:
                text = EarlierText.objects.create(entry=row, place=each.place, text=each.text)
                EarlierText.objects.filter(pk=text.pk).update(replaced_at=each.replaced_at)
            for note in entry.roll_notes:
                with _at(f"{where}, roll_notes"):
                    self._roll_note(row, note)

    def _roll_note(self, row: Entry, note: fmt.RollNote) -> None:
        roll = Roll.objects.filter(game=self.game_id, number=note.roll).first()
        if roll is None:
            raise Refusal(f"there is no roll {note.roll} before it.")
        RollNote.objects.create(
            game_id=self.game_id,
            entry=row,
            roll=roll,
            kind=note.kind,
            audience=self._keys(note.audience),
        )

    def _entry(self, entry: fmt.Entry) -> Entry:
        told: list[dict[str, Any]] = [
            each.model_dump(exclude_none=True) | {"event": each.event} for each in entry.told
        ]
        for each in told:
            self.pictures.add(each["event"].get("picture", ""))
            each |= {name: self._keys(each[name]) for name in ("to", "unless") if name in each}
        fields = entry.model_dump(exclude={"person", "told", "pinned", "roll_notes", "earlier"})
        return Entry(
            game_id=self.game_id,
            revision=0,
            person_id=self._person(entry.person, "person"),
            told=told,
            **fields,
        )

    def _entity(self, entity: fmt.Entity) -> None:
        store, data = stores.row_stores()[entity.kind], entity.data
        columns: dict[str, Any] = {}
        if entity.kind == "operator":
            if entity.sheet is None:
                raise KeyError("sheet")
            columns = entity.sheet.model_dump(exclude={"player"}) | {
                "player_id": self._person(entity.sheet.player, "sheet.player")
            }
        elif entity.kind == "recruit":
            data = data | {"player": self._person(data["player"], "player")}
        elif entity.kind == "prompt":
            data = fmt.rewritten(data, self._key)
        loaded = store.parse(data | {"handle": columns["handle"]} if columns else data)
        if unknown := data.keys() - store.dump(loaded).keys():
            raise Refusal(f"There is no field `{min(unknown)[:40]}`.")
        if not _UUID.fullmatch(loaded.id):
            raise Refusal("Its id is no UUID.")
        if isinstance(loaded, Timer) and loaded.runs and entity.standing == "live":
            columns["due"] = loaded.due
        store.rows.create(
            id=loaded.id,
            game_id=self.game_id,
            standing=entity.standing,
            began_id=self._entry_id(entity.began, "began"),
            data=data,
            **columns,
        )
        self.pictures |= entity.pictures

    def _record(self, line: fmt.RecordLine) -> None:
        if not OperatorRow.objects.filter(game_id=self.game_id, pk=line.operator).exists():
            raise Refusal("`operator` is the id of no Operator in `entities`.")
        held = TypeAdapter(HeldDistortion).validate_python(line.data)
        if held.key not in DISTORTIONS:
            raise Refusal(f"`data.key` must be one of: {', '.join(DISTORTIONS)}.")
        DistortionRecord.objects.create(
            game_id=self.game_id,
            entry_id=self._entry_id(line.entry, "entry"),
            operator_id=line.operator,
            distortion=held.id,
            kind=line.kind,
            at=line.at,
            data=line.data,
        )

    def _plan(self, plan: fmt.Plan) -> None:
        missions = MissionRow.objects.filter(game_id=self.game_id)
        if plan.mission and not missions.filter(pk=plan.mission).exists():
            raise Refusal("`mission` is the id of no Mission in `entities`.")
        fields = plan.model_dump(exclude={"mission", "scenes"})
        row = Plan.objects.create(campaign=self.campaign, mission_id=plan.mission, **fields)
        played = {scene.played_as for scene in plan.scenes if scene.played_as}
        if SceneRow.objects.filter(game_id=self.game_id, pk__in=played).count() < len(played):
            raise Refusal("`played_as` is the id of no Scene in `entities`.")
        PlannedScene.objects.bulk_create(
            PlannedScene(
                plan=row, played_as_id=scene.played_as, **scene.model_dump(exclude={"played_as"})
            )
            for scene in plan.scenes
        )
        if not played:
            following.tie_by_name(row)
