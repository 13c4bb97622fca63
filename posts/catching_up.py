"""“Since you were here”: what happened since someone last looked, and where it left them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.engine.live.log_pages import LEAD_IN
from campaigns.engine.live.moments import STAGED, moment_of
from campaigns.engine.projection.figures import OperatorView
from campaigns.engine.projection.log import EntryView, EventView, entries_before
from campaigns.engine.projection.table import TableView
from campaigns.engine.projection.threads import STORY, Thread
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from posts.models import LastVisit
from rulebook.calendar.downtime import DowntimeCompleted, DowntimeStarted
from rulebook.calendar.missions import MissionEnded, MissionStarted, SceneStarted
from rulebook.combat.encounters import EncounterEnded
from rulebook.combat.starting import StartEncounter
from rulebook.events import Line
from rulebook.figures import Wound
from rulebook.harm import Hurt
from rulebook.tagged import Json

ABSENCE = timedelta(minutes=15)
PRESENCE = timedelta(minutes=2)
MOST_MISSED = 200
_TURNING_POINTS = frozenset(
    kind.tag
    for kind in (
        MissionEnded,
        SceneStarted,
        EncounterEnded,
        DowntimeStarted,
        DowntimeCompleted,
    )
)


@dataclass(frozen=True)
class Happening:
    number: int
    """Of its entry."""
    line: Line


@dataclass(frozen=True)
class News:
    since: datetime
    missed: list[EntryView]
    there_is_more: bool
    """They missed more than `MOST_MISSED` entries, and these are the latest."""
    happenings: list[Happening]
    changes: list[tuple[str, str]]
    """Each of their Operators' handles, and the net change."""

    @property
    def posts(self) -> int:
        return sum(len(entry.posts) for entry in self.missed)

    @property
    def reaching_back(self) -> int:
        """How many entries the log must hold for them to read on from where they stopped."""
        return len(self.missed) + LEAD_IN


def _snapshot(table: TableView, operator: OperatorView) -> Json:
    scene = table.scene(operator.scene)
    return {
        "values": {
            table.settings.words.hp: operator.hp,
            "wounds": operator.condition,
            "Conviction": operator.conviction,
            table.settings.words.dr: operator.dr,
            "Luck": operator.luck,
            "Scene": scene.title if scene else "none",
        },
        "marks": [effect.name for effect in operator.effects]
        + [f"◆ {distortion.name}" for distortion in operator.distortions],
    }


def note_visit(member: Member, table: TableView) -> None:
    operators = {
        operator.id: _snapshot(table, operator) for operator in table.operators if operator.mine
    }
    LastVisit.objects.update_or_create(
        member=member, defaults={"at": timezone.now(), "operators": operators}
    )


def is_here(member: Member) -> bool:
    return LastVisit.objects.filter(member=member, at__gt=timezone.now() - PRESENCE).exists()


def _changes(old: Json, new: Json) -> Iterator[str]:
    for name, value in new["values"].items():
        if (was := old["values"].get(name, value)) != value:
            yield f"{name} {was} → {value}" if isinstance(value, int) else f"{was} → {value}"
    yield from (f"gained {mark}" for mark in new["marks"] if mark not in old["marks"])
    yield from (f"{mark} ended" for mark in old["marks"] if mark not in new["marks"])


def _line_worth_telling(view: EventView, table: TableView) -> Line | None:
    if view.what == MissionStarted.tag:
        return Line(verdict=view.line.verdict, text="begins.")
    if view.what in _TURNING_POINTS:
        return view.line
    if view.what in STAGED and (moment := moment_of(view, {})):
        return Line(verdict=moment.title, note=moment.kicker, tone=view.line.tone)
    if view.what == Hurt.tag and (operator := table.operator(view.stored["subject"])):
        matters = operator.mine or view.stored["wound"] == Wound.DOWN
        return view.line if matters else None
    return None


def _happenings(entries: list[EntryView], table: TableView) -> Iterator[Happening]:
    for entry in entries:
        if entry.undone:
            continue
        if entry.command == StartEncounter.tag:
            yield Happening(entry.number, Line(verdict="A fight", text="begins."))
        for view in entry.events:
            if line := _line_worth_telling(view, table):
                yield Happening(entry.number, line)


def _net_changes(visit: LastVisit, table: TableView) -> Iterator[tuple[str, str]]:
    for operator in table.operators:
        if operator.mine and operator.id in visit.operators:
            changes = _changes(visit.operators[operator.id], _snapshot(table, operator))
            if words := " · ".join(changes):
                yield operator.handle, words


def news_for(member: Member, viewer: Viewer) -> News | None:
    visit = LastVisit.objects.filter(member=member, at__lt=timezone.now() - ABSENCE).first()
    if visit is None:
        return None
    latest, has_earlier = entries_before(viewer, limit=MOST_MISSED, thread=Thread(STORY))
    missed = [entry for entry in latest if entry.at >= visit.at]
    if not missed:
        return None
    return News(
        since=visit.at,
        missed=missed,
        there_is_more=has_earlier and len(missed) == len(latest),
        happenings=list(_happenings(missed, viewer.table)),
        changes=list(_net_changes(visit, viewer.table)),
    )
