"""A Mission as one viewer may read it: its brief, its debrief, and for Control its plan."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaigns.engine.models import Standing
from campaigns.engine.projection.log import EntryView, entries_of, project_entry
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import MissionRow, SceneRow
from missions.models import Plan, PlannedScene
from rulebook.calendar.missions import EndMission
from rulebook.combat.prepared import Prepared
from rulebook.talk import Posted

PLAYED = (Standing.LIVE, Standing.ENDED)


def played(viewer: Viewer) -> QuerySet[MissionRow]:
    rows = MissionRow.objects.filter(game_id=viewer.game_id, standing__in=PLAYED)
    return rows.select_related("began").order_by("-began")


@dataclass(frozen=True)
class Dossier:
    viewer: Viewer
    row: MissionRow

    @property
    def title(self) -> str:
        return f"Mission {self.row.data['number']}: {self.row.data['name']}"

    @cached_property
    def _plan(self) -> Plan | None:
        return Plan.objects.filter(mission=self.row).first()

    @property
    def plan(self) -> Plan | None:
        return self._plan if self.viewer.is_control else None

    @property
    def brief(self) -> str:
        return self._plan.brief if self._plan else ""

    @property
    def opening(self) -> Posted | None:
        """What was posted as it started, which stands in for a brief."""
        entry = project_entry(self.row.began, self.viewer)
        return entry.post if entry and entry.post and not entry.post.deleted else None

    @cached_property
    def ending(self) -> EntryView | None:
        if self.row.standing == Standing.LIVE:
            return None
        later = entries_of(self.viewer.game_id).filter(number__gt=self.row.began.number)
        entry = later.filter(command=EndMission.tag, undone=False).order_by("number").first()
        return project_entry(entry, self.viewer) if entry else None

    @property
    def debrief(self) -> list[object]:
        """The lines from the Mission's end on. Before them, its Scenes and fights were closed."""
        events = self.ending.events if self.ending else ()
        kinds = [getattr(each.event, "what", "") for each in events]
        return [each.line for each in events[kinds.index("mission_ended") + 1 :]] if events else []

    @property
    def scenes(self) -> list[tuple[PlannedScene, str, Prepared | None]]:
        """Each planned Scene, how far it has got, and its encounter."""
        if self.plan is None:
            return []
        rows = SceneRow.objects.filter(
            game_id=self.viewer.game_id, standing__in=PLAYED, began__gte=self.row.began_id
        )
        if self.ending:
            rows = rows.filter(began__number__lt=self.ending.number)
        standings = {
            data["name"]: standing
            for data, standing in rows.order_by("began").values_list("data", "standing")
        }
        prepared = {each.id: each for each in self.viewer.table.prepared}
        return [
            (each, standings.get(each.name, ""), prepared.get(str(each.encounter)))
            for each in self.plan.scenes.all()
        ]


def unstarted(viewer: Viewer) -> QuerySet[Plan]:
    plans = Plan.objects.filter(campaign=viewer.game_id).exclude(mission__standing__in=PLAYED)
    return plans.prefetch_related("scenes").order_by("name")


def plans_context(viewer: Viewer, argument: str) -> dict[str, object]:
    latest = played(viewer).first()
    return {
        "dossier": latest and Dossier(viewer, latest),
        "plans": unstarted(viewer),
        "fought_in": {each.scene for each in viewer.table.encounters},
    }
