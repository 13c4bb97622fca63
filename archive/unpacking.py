"""Making a new campaign from an archive: all of it, or nothing.

It is written in batches, and gets its first member and its running timers only with the last.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import IO, Annotated, Any, TypeVar
from uuid import UUID, uuid4

from django.db import models, transaction
from django.utils import timezone
from pydantic import Field, TypeAdapter

from accounts.models import User
from archive import cleanup, world_format, world_unpacking
from archive import format as fmt
from archive.batches import Batches, in_batches, sized_batches
from archive.log_unpacking import LOG_PERCENT, LogUnpacker
from archive.models import UnfinishedImport
from archive.names import UUID_PATTERN, Names
from archive.reading import at, parsed, require_format, validated
from archive.unzipping import Contents, opened
from archive.validation import check_ledger, check_state
from campaigns import uploads
from campaigns.engine import games, stores
from campaigns.engine.models import Game, TimerRow
from campaigns.models import Campaign, MissionRow, SceneRow
from economy import ledger
from economy.models import LedgerLine
from missions import played_scenes
from missions.models import Plan, PlannedScene
from operators.models import DistortionRecord, OperatorRow
from rulebook.figures import HeldDistortion
from rulebook.nerve.traits import DISTORTIONS
from rulebook.refusal import Refusal
from rulebook.seat import Role
from rulebook.settings import Settings
from rulebook.squad.old_distortions import INSIGHT_CHOICES
from rulebook.state import Calendar, Timer

T = TypeVar("T")
PARTS_IN_A_BATCH = 20
INVITED_FOR = timedelta(days=365)
_MANIFEST = TypeAdapter(fmt.Manifest)
_OF_THE_WORLD: TypeAdapter[world_format.Row] = TypeAdapter(
    Annotated[world_format.Row, Field(discriminator="row")]
)
_HELD = TypeAdapter(HeldDistortion)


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


class _Unpacker:
    def __init__(self, contents: Contents, owner: User, game_id: UUID) -> None:
        self.contents = contents
        self.owner = owner
        self.game_id = game_id
        self.batches = Batches(game_id)
        self.timers_due: dict[str, datetime] = {}
        self.names = Names(game_id)
        data = parsed(contents.manifest(), fmt.MANIFEST)
        require_format(data, fmt.KIND, fmt.FORMAT, fmt.MANIFEST)
        self.manifest = validated(_MANIFEST, fmt.rewritten(data, self.names.new_id), fmt.MANIFEST)

    def unpack(self) -> Imported:
        self._begin()
        self._people()
        LogUnpacker(self.campaign.game, self.batches, self.names).unpack(self.contents)
        self._parts("boundaries", self.manifest.boundaries, self._boundary)
        self._parts("entities", self.manifest.entities, self._entity)
        self._parts("distortions", self.manifest.distortions, self._record)
        self._parts("plans", self.manifest.plans, self._plan)
        self._ledger()
        with at(f"{fmt.MANIFEST}, entities"):
            state = stores.load(self.game_id)
            check_state(state)
        if self.manifest.ledger is not None:
            with at(f"{fmt.MANIFEST}, ledger"):
                check_ledger(self.manifest.ledger, state)
        self._world()
        self._pictures()
        self._finish()
        missing = sorted(f"{fmt.UPLOADS}/{name}.webp" for name in self.names.pictures if name)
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
            self.campaign.game.entries = max(self.names.entries, default=0)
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
                    with at(where):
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
                entry_id=self.names.entry_id(line.entry, "entry"),
                audience=self.names.keys(line.audience),
                **line.model_dump(exclude={"entry", "audience"}),
            )

        self._parts("ledger", self.manifest.ledger, write)

    def _world(self) -> None:
        settings = TypeAdapter(Settings).validate_python(self.manifest.settings)
        world = world_unpacking.WorldUnpacker(
            self.game_id,
            settings,
            self.names.keys,
            self.names.person,
            self.names.entry_id,
            self.names.pictures,
        )
        for batch in sized_batches(self.contents.world(), lambda line: len(line[1])):
            rows: list[models.Model] = []
            for number, text, _ in batch:
                where = f"{fmt.WORLD}, line {number}"
                line = validated(
                    _OF_THE_WORLD, fmt.rewritten(parsed(text, where), self.names.new_id), where
                )
                with at(where):
                    rows += world.rows_for(line)
            with (
                at(f"{fmt.WORLD}, lines {batch[0][0]} to {batch[-1][0]}"),
                self.batches.write(LOG_PERCENT),
            ):
                world_unpacking.save(rows)
            world.forget_texts(rows)
        with at(fmt.WORLD):
            world.check()

    def _pictures(self) -> None:
        names = self.contents.picture_names
        for done, name in enumerate(names, 1):
            uploads.restore(self.game_id, name, self.contents.picture(name))
            with self.batches.write(LOG_PERCENT + (99 - LOG_PERCENT) * done / len(names)):
                self.names.pictures.discard(name)

    def _boundary(self, boundary: fmt.Boundary) -> None:
        self.campaign.boundaries.create(kind=boundary.kind, text=boundary.text)

    def _people(self) -> None:
        with at(f"{fmt.MANIFEST}, people"):
            for batch in in_batches(self.manifest.people, PARTS_IN_A_BATCH):
                with self.batches.write(percent=0):
                    for person in batch:
                        self._admit(person)
                    self.unfinished.save(update_fields=["stand_ins"])
            self.names.person(self.manifest.owner, "owner")

    def _admit(self, person: fmt.Person) -> None:
        """Each but the owner gets a stand-in, and a link by which to take its place."""
        if person.number in self.names.people:
            raise Refusal(f"Two have the `number` {person.number}.")
        if person.number == self.manifest.owner:
            self.names.people[person.number] = self.owner.pk
            return
        stand_in = User.objects.create_user(
            f"imported-{secrets.token_hex(8)}", is_active=False, shown_as=person.name
        )
        self.names.people[person.number] = stand_in.pk
        self.unfinished.stand_ins.append(stand_in.pk)
        if person.role:
            self.campaign.invitations.create(
                role=person.role,
                reclaims=stand_in,
                made_by=self.owner,
                expires_at=timezone.now() + INVITED_FOR,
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
            columns["player_id"] = self.names.person(entity.sheet.player, "sheet.player")
        if export.person:
            data = data | {export.person: self.names.person(data[export.person], export.person)}
        if export.audiences:
            data = fmt.rewritten(data, self.names.key)
        loaded = store.parse(data | {"handle": columns["handle"]} if columns else data)
        if unknown := data.keys() - store.dump(loaded).keys():
            raise Refusal(f"There is no field `{min(unknown)[:40]}`.")
        if not UUID_PATTERN.fullmatch(loaded.id):
            raise Refusal("Its id is no UUID.")
        if isinstance(loaded, Timer) and loaded.runs and entity.standing == "live":
            self.timers_due[loaded.id] = loaded.due
        store.rows.create(
            id=loaded.id,
            game_id=self.game_id,
            standing=entity.standing,
            began_id=self.names.entry_id(entity.began, "began"),
            data=data,
            **columns,
        )
        self.names.pictures.add(export.picture(entity.fields))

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
            entry_id=self.names.entry_id(line.entry, "entry"),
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
