from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import Visit, for_members
from campaigns.replies import serve
from missions.dialogs.missions import PlanForm, RecapForm, SceneForm
from missions.dossiers import Dossier, planned_scenes, played, unstarted
from missions.models import Plan, PlannedScene


def dossier_or_404(visit: Visit, mission_id: UUID) -> Dossier:
    return Dossier(visit.viewer, get_object_or_404(played(visit.viewer), pk=mission_id))


@for_members
def mission(visit: Visit, mission_id: UUID) -> HttpResponse:
    return visit.render("missions/mission.html", dossier=dossier_or_404(visit, mission_id))


@for_members
def recap(visit: Visit, mission_id: UUID) -> HttpResponse:
    visit.require_control()
    row = dossier_or_404(visit, mission_id).row
    return serve(
        RecapForm(visit, Plan(campaign=visit.campaign, mission=row, name=row.data["name"]))
    )


@for_members
def new_plan(visit: Visit) -> HttpResponse:
    """With `?running`, it is for the Mission that was started without one."""
    visit.require_control()
    plan = Plan(campaign=visit.campaign)
    running = visit.viewer.table.mission
    if running and "running" in visit.request.GET:
        plan = Plan.objects.filter(mission=UUID(running.id)).first() or plan
        plan.name = running.name
        plan.mission_id = UUID(running.id)
    return serve(PlanForm(visit, plan))


@for_members
def edit_plan(visit: Visit, plan_id: UUID) -> HttpResponse:
    visit.require_control()
    return serve(PlanForm(visit, get_object_or_404(Plan, campaign=visit.campaign, pk=plan_id)))


@for_members
def plan_scene(visit: Visit, plan_id: UUID, scene_id: int = 0) -> HttpResponse:
    visit.require_control()
    plan = get_object_or_404(Plan, campaign=visit.campaign, pk=plan_id)
    scene = get_object_or_404(plan.scenes, pk=scene_id) if scene_id else PlannedScene(plan=plan)
    return serve(SceneForm(visit, scene))


@for_members
def read_plan(visit: Visit, plan_id: UUID) -> HttpResponse:
    visit.require_control()
    plan = get_object_or_404(Plan, campaign=visit.campaign, pk=plan_id)
    is_unstarted = unstarted(visit.viewer).filter(pk=plan.pk).exists()
    scenes = planned_scenes(visit.viewer, plan)
    return visit.render("missions/plan.html", plan=plan, scenes=scenes, is_unstarted=is_unstarted)
