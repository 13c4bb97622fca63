"""Making a new campaign from an archive: all of it, or nothing.

It is written in batches, and gets its first member and its running timers only with the last.
"""

import hashlib
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import IO, Annotated, Any, TypeVar
from uuid import UUID, uuid4

from django.db import IntegrityError, models, transaction
from django.utils import timezone
from pydantic import Field, TypeAdapter, ValidationError

from accounts.models import User
from archive import cleanup, world_format, world_unpacking
from archive import format as fmt
from archive.batches import Batches, in_batches, sized_batches
from archive.models import UnfinishedImport
from archive.reading import parsed, require_format, validated
from archive.unzipping import Contents, opened
from archive.validation import check_entry, check_ledger, check_state
from campaigns import uploads
from campaigns.engine import games, roll_ledger, stores
from campaigns.engine.models import Entry, Game, Roll, TimerRow
from campaigns.models import Campaign, MissionRow, SceneRow
from economy import ledger
from economy.models import LedgerLine
from missions import played_scenes
from missions.models import Plan, PlannedScene
from operators.models import DistortionRecord, OperatorRow
from posts import index
from posts.models import EarlierText, PostRow
from rulebook.events import picture_in
from rulebook.figures import HeldDistortion
from rulebook.invalid import refusal_for
from rulebook.nerve.traits import DISTORTIONS
from rulebook.refusal import Refusal
from rulebook.seat import Role
from rulebook.settings import Settings
from rulebook.squad.creation import INSIGHT_CHOICES
from rulebook.state import Calendar, Timer

T = TypeVar("T")
PARTS_IN_A_BATCH = 20
LOG_PERCENT = 90
"""How far an import is said to have got once its log is written."""
INVITED_FOR = timedelta(days=365)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_MANIFEST = TypeAdapter(fmt.Manifest)
_ENTRY = TypeAdapter(fmt.Entry)
_OF_THE_WORLD: TypeAdapter[world_format.Row] = TypeAdapter(
    Annotated[world_format.Row, Field(discriminator="row")]
)
_HELD = TypeAdapter(HeldDistortion)


@dataclass(frozen=True)
class _Line:
    """A line of the log, checked and ready to be written."""

    number: int
    entry: fmt.Entry
    row: Entry
    posts: list[PostRow]


@dataclass(frozen=True)
class Imported:
    campaign: Campaign
    missing: list[str]
    """Pictures that it names and does not hold. Taking some out is a way under the size limit."""


def read(file: IO[bytes], owner: User, game_id: UUID | None = None) -> Imported:
    """Whoever imports it takes the place of its owner."""
    with opened(file) as contents:
        unpacker = _Unpacker(contents, owner, game_id or uuid4())
        try:
            return unpacker.unpack()
        except BaseException:
            cleanup.discard(unpacker.game_id)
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
        raise Refusal(f"In {where}, something is not as this site writes it.") from fault


class _Unpacker:
    def __init__(self, contents: Contents, owner: User, game_id: UUID) -> None:
        self.contents = contents
        self.owner = owner
        self.game_id = game_id
        self.batches = Batches(game_id)
        self.timers_due: dict[str, datetime] = {}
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
        self._begin()
        self._people()
        self._log()
        self._parts("boundaries", self.manifest.boundaries, self._boundary)
        self._parts("entities", self.manifest.entities, self._entity)
        self._parts("distortions", self.manifest.distortions, self._record)
        self._parts("plans", self.manifest.plans, self._plan)
        self._ledger()
        with _at(f"{fmt.MANIFEST}, entities"):
            state = stores.load(self.game_id)
            check_state(state)
        if self.manifest.ledger is not None:
            with _at(f"{fmt.MANIFEST}, ledger"):
                check_ledger(self.manifest.ledger, state)
        self._world()
        self._pictures()
        self._finish()
        missing = sorted(f"{fmt.UPLOADS}/{name}.webp" for name in self.pictures if name)
        return Imported(self.campaign, missing)

    def _begin(self) -> None:
        manifest = self.manifest
        for name, kind in (("settings", Settings), ("calendar", Calendar)):
            validated(TypeAdapter(kind), getattr(manifest, name), f"{fmt.MANIFEST}, {name}")
        with transaction.atomic():
            self.campaign = Campaign.objects.create(
                game=Game.objects.create(id=self.game_id),
                name=manifest.name,
                owner=self.owner,
                charter=manifest.charter,
                settings=manifest.settings,
                calendar=manifest.calendar,
            )
            self.unfinished = UnfinishedImport.objects.create(
                campaign=self.campaign, moved_at=timezone.now()
            )

    def _finish(self) -> None:
        with self.batches.write(percent=100):
            for timer_id, due in self.timers_due.items():
                TimerRow.objects.filter(pk=timer_id).update(due=due)
            self.campaign.members.create(user=self.owner, role=Role.CONTROL)
            self.campaign.game.entries = max(self.entries, default=0)
            games.advance(self.campaign.game)
            self.unfinished.delete()

    def _parts(self, field: str, parts: list[T], write: Callable[[T], None]) -> None:
        """One of the manifest's lists."""
        for batch in in_batches(enumerate(parts), PARTS_IN_A_BATCH):
            with self.batches.write(LOG_PERCENT):
                for number, part in batch:
                    where = f"{fmt.MANIFEST}, {field}.{number}"
                    if isinstance(part, fmt.Entity):
                        where += f" ({part.kind[:20]})"
                    with _at(where):
                        write(part)

    def _ledger(self) -> None:
        operators = OperatorRow.objects.filter(game_id=self.game_id).select_related("began")
        if self.manifest.ledger is None:
            self._parts("entities", list(operators), ledger.open_purse)
            return
        purses = {None, *(row.pk for row in operators)}

        def write(line: fmt.LedgerLine) -> None:
            if line.operator not in purses:
                raise Refusal("`operator` is the id of no Operator in `entities`.")
            LedgerLine.objects.create(
                game_id=self.game_id,
                entry_id=self._entry_id(line.entry, "entry"),
                audience=self._keys(line.audience),
                **line.model_dump(exclude={"entry", "audience"}),
            )

        self._parts("ledger", self.manifest.ledger, write)

    def _world(self) -> None:
        settings = TypeAdapter(Settings).validate_python(self.manifest.settings)
        world = world_unpacking.WorldUnpacker(
            self.game_id, settings, self._keys, self._person, self._entry_id, self.pictures
        )
        for batch in sized_batches(self.contents.world(), lambda line: len(line[1])):
            rows: list[models.Model] = []
            for number, text, _ in batch:
                where = f"{fmt.WORLD}, line {number}"
                line = validated(
                    _OF_THE_WORLD, fmt.rewritten(parsed(text, where), self._new_id), where
                )
                with _at(where):
                    rows += world.rows_for(line)
            with (
                _at(f"{fmt.WORLD}, lines {batch[0][0]} to {batch[-1][0]}"),
                self.batches.write(LOG_PERCENT),
            ):
                world_unpacking.save(rows)
            world.forget_texts(rows)
        with _at(fmt.WORLD):
            world.check()

    def _pictures(self) -> None:
        names = self.contents.picture_names
        for done, name in enumerate(names, 1):
            uploads.restore(self.game_id, name, self.contents.picture(name))
            with self.batches.write(LOG_PERCENT + (99 - LOG_PERCENT) * done / len(names)):
                self.pictures.discard(name)

    def _boundary(self, boundary: fmt.Boundary) -> None:
        self.campaign.boundaries.create(kind=boundary.kind, text=boundary.text)

    def _people(self) -> None:
        with _at(f"{fmt.MANIFEST}, people"):
            for batch in in_batches(self.manifest.people, PARTS_IN_A_BATCH):
                with self.batches.write(percent=0):
                    for person in batch:
                        self._admit(person)
                    self.unfinished.save(update_fields=["stand_ins"])
            self._person(self.manifest.owner, "owner")

    def _admit(self, person: fmt.Person) -> None:
        """Each but the owner gets a stand-in, and a link by which to take its place."""
        if person.number in self.people:
            raise Refusal(f"Two have the `number` {person.number}.")
        if person.number == self.manifest.owner:
            self.people[person.number] = self.owner.pk
            return
        stand_in = User.objects.create_user(
            f"imported-{secrets.token_hex(8)}", is_active=False, shown_as=person.name
        )
        self.people[person.number] = stand_in.pk
        self.unfinished.stand_ins.append(stand_in.pk)
        if person.role:
            self.campaign.invitations.create(
                role=person.role,
                reclaims=stand_in,
                made_by=self.owner,
                expires_at=timezone.now() + INVITED_FOR,
            )

    def _log(self) -> None:
        """Lines are parsed between the writes, while nothing is locked."""
        for batch in sized_batches(self.contents.log(), lambda line: len(line[1])):
            lines = [self._line(number, text) for number, text, _ in batch]
            self._write_lines(lines, LOG_PERCENT * batch[-1][2])

    def _line(self, number: int, text: str) -> _Line:
        where = f"{fmt.LOG}, line {number}"
        entry = validated(_ENTRY, fmt.rewritten(parsed(text, where), self._new_id), where)
        with _at(where):
            if entry.number <= next(reversed(self.entries), 0):
                raise Refusal("Each number must be higher than the last.")
            self.entries[entry.number] = 0
            row = check_entry(self._entry(entry))
            return _Line(number, entry, row, index.rows_for(row, pinned=entry.pinned))

    def _write_lines(self, lines: list[_Line], percent: float) -> None:
        game = self.campaign.game
        span = f"lines {lines[0].number} to {lines[-1].number}"
        with self.batches.write(percent):
            Entry.objects.bulk_create(line.row for line in lines)
            with _at(f"{fmt.LOG}, the `roll` numbers of {span}"):
                rolls = roll_ledger.add_rolls(line.row for line in lines)
            PostRow.objects.bulk_create(post for line in lines for post in line.posts)
            for line in lines:
                for earlier in line.entry.earlier:
                    self._earlier_text(line.row, earlier)
                for note in line.entry.roll_notes:
                    with _at(f"{fmt.LOG}, line {line.number}, roll_notes"):
                        self._roll_note(line.row, note)
        self.entries.update((line.row.number, line.row.pk) for line in lines)
        game.rolls = max([game.rolls, *(roll.number for roll in rolls)])

    def _earlier_text(self, row: Entry, earlier: fmt.EarlierText) -> None:
        text = EarlierText.objects.create(entry=row, place=earlier.place, text=earlier.text)
        EarlierText.objects.filter(pk=text.pk).update(replaced_at=earlier.replaced_at)

    def _roll_note(self, row: Entry, note: fmt.RollNote) -> None:
        roll = Roll.objects.filter(game=self.game_id, number=note.roll).first()
        if roll is None:
            raise Refusal(f"there is no roll {note.roll} before it.")
        roll_ledger.add_note(row, roll, note.kind, self._keys(note.audience))

    def _told(self, told: fmt.Told) -> dict[str, Any]:
        self.pictures.add(picture_in(told.event))
        stored: dict[str, Any] = told.model_dump(exclude_none=True) | {"event": told.event}
        for name in ("to", "unless"):
            if name in stored:
                stored[name] = self._keys(stored[name])
        return stored

    def _entry(self, entry: fmt.Entry) -> Entry:
        told = [self._told(part) for part in entry.told]
        fields = entry.model_dump(exclude={"person", "told", "pinned", "roll_notes", "earlier"})
        return Entry(
            game_id=self.game_id,
            revision=0,
            person_id=self._person(entry.person, "person"),
            told=told,
            **fields,
        )

    def _entity(self, entity: fmt.Entity) -> None:
        store = stores.row_stores()[entity.kind]
        export = store.export
        data = entity.data
        columns: dict[str, Any] = {}
        if export.sheet:
            if entity.sheet is None:
                raise KeyError("sheet")
            columns = entity.sheet.model_dump(exclude={"player"})
            columns["player_id"] = self._person(entity.sheet.player, "sheet.player")
        if export.person:
            data = data | {export.person: self._person(data[export.person], export.person)}
        if export.audiences:
            data = fmt.rewritten(data, self._key)
        loaded = store.parse(data | {"handle": columns["handle"]} if columns else data)
        if unknown := data.keys() - store.dump(loaded).keys():
            raise Refusal(f"There is no field `{min(unknown)[:40]}`.")
        if not _UUID.fullmatch(loaded.id):
            raise Refusal("Its id is no UUID.")
        if isinstance(loaded, Timer) and loaded.runs and entity.standing == "live":
            self.timers_due[loaded.id] = loaded.due
        store.rows.create(
            id=loaded.id,
            game_id=self.game_id,
            standing=entity.standing,
            began_id=self._entry_id(entity.began, "began"),
            data=data,
            **columns,
        )
        self.pictures.add(export.picture(entity.fields))

    def _record(self, line: fmt.RecordLine) -> None:
        if not OperatorRow.objects.filter(game_id=self.game_id, pk=line.operator).exists():
            raise Refusal("`operator` is the id of no Operator in `entities`.")
        held = _HELD.validate_python(line.data)
        if held.key not in DISTORTIONS:
            raise Refusal(f"`data.key` must be one of: {', '.join(DISTORTIONS)}.")
        if held.key == "insight" and held.choice not in ("", *INSIGHT_CHOICES):
            raise Refusal(f"`data.choice` must be one of: {', '.join(INSIGHT_CHOICES)}.")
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
            played_scenes.tie_by_name(row)
