"""A Mission as one viewer may read it: its brief, its debrief, and for Control its plan."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaigns.engine.models import Standing
from campaigns.engine.projection.log import EntryView, entries_of, project_entry
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import MissionRow
from missions.models import Plan, PlannedScene
from rulebook.calendar.missions import EndMission, MissionEnded
from rulebook.combat.prepared import Prepared
from rulebook.markup.syntax import Dialect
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
    def brief(self) -> Posted | None:
        """The plan's, with its rolls as they fell, or else what was posted as the Mission began."""
        entry = project_entry(self.row.began, self.viewer)
        posted = entry.post if entry and entry.post and not entry.post.deleted else None
        if self._plan is None or not self._plan.brief:
            return posted
        if posted:
            brief = posted.model_copy(update={"text": self._plan.brief})
            rolls = brief.parsed.rolls
            if rolls == posted.parsed.rolls[: len(rolls)]:
                return brief
        return Posted(text=self._plan.brief, mentions=(), dialect=Dialect.CURRENT)

    @property
    def recap(self) -> str:
        return self._plan.recap if self._plan else ""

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
        kinds = [event.what for event in events]
        return (
            [event.line for event in events[kinds.index(MissionEnded.tag) + 1 :]] if events else []
        )

    @property
    def scenes(self) -> list[tuple[PlannedScene, str, Prepared | None]]:
        return planned_scenes(self.viewer, self.plan) if self.plan else []


def planned_scenes(viewer: Viewer, plan: Plan) -> list[tuple[PlannedScene, str, Prepared | None]]:
    """Each with how far it has got, and its encounter."""
    prepared = {encounter.id: encounter for encounter in viewer.table.prepared}
    return [
        (scene, _standing(scene), prepared.get(str(scene.encounter)))
        for scene in plan.scenes.select_related("played_as")
    ]


def _standing(scene: PlannedScene) -> str:
    played_as = scene.played_as
    return played_as.standing if played_as and played_as.standing in PLAYED else ""


def unstarted(viewer: Viewer) -> QuerySet[Plan]:
    plans = Plan.objects.filter(campaign=viewer.game_id).exclude(mission__standing__in=PLAYED)
    return plans.prefetch_related("scenes").order_by("name")


def plans_context(viewer: Viewer, argument: str) -> dict[str, object]:
    return {"plans": unstarted(viewer)}


def running_plan_context(viewer: Viewer, argument: str) -> dict[str, object]:
    latest = played(viewer).first()
    return {
        "dossier": latest and Dossier(viewer, latest),
        "fought_in": viewer.table.scenes_with_fights,
        "mapped": viewer.table.scenes_with_maps,
    }
