"""Plans of Missions as files, in the JSON API."""

from uuid import UUID

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from ninja import File, Form, Router, UploadedFile
from pydantic import TypeAdapter

from archive.missions import exporting, importing
from archive.missions.importing import MissionAdded
from archive.missions.views import as_a_file
from campaigns.engine.projection.viewer import Viewer
from missions.models import Plan
from play import replies
from play.api_requests import gives, viewer_of
from rulebook.refusal import NotYours, Refusal
from rulebook.tagged import Json

router = Router()
PLANS = "/campaigns/{campaign_id}/plans"
_ADDED = TypeAdapter(MissionAdded)
_GIVES_A_ZIP = gives(replies.PlanList, can_be_forbidden=True)
_GIVES_A_ZIP["responses"][200] = {"description": "OK", "content": {"application/zip": {}}}


def _control(request: HttpRequest, campaign_id: str) -> Viewer:
    viewer = viewer_of(request, campaign_id)
    if not viewer.is_control:
        raise NotYours("Plans are for Control.")
    return viewer


@router.get(PLANS, url_name="plans", openapi_extra=gives(replies.PlanList, can_be_forbidden=True))
def plans(request: HttpRequest, campaign_id: str) -> Json:
    """Control’s plans of Missions, played or not."""
    rows = Plan.objects.filter(campaign=_control(request, campaign_id).game_id).order_by("name")
    return {"plans": list(rows.values("id", "name"))}


@router.post(PLANS, url_name="plans", openapi_extra=gives(MissionAdded, can_be_forbidden=True))
def add_a_mission(
    request: HttpRequest,
    campaign_id: str,
    file: File[UploadedFile | None] = None,
    starter: Form[bool] = False,
) -> Json:
    """Add a Mission from its file, or else the starter Mission."""
    viewer = _control(request, campaign_id)
    if starter == bool(file):
        raise Refusal("Give either a `file` or `starter`.", field="file")
    added = importing.read(viewer, file) if file else importing.add_the_starter(viewer)
    reply: Json = _ADDED.dump_python(added, mode="json")
    return reply


@router.get(PLANS + "/{uuid:plan_id}", url_name="plan", openapi_extra=_GIVES_A_ZIP)
def mission_file(request: HttpRequest, campaign_id: str, plan_id: UUID) -> HttpResponseBase:
    """A Mission’s file, with every page that it links to."""
    plan = get_object_or_404(Plan, campaign=_control(request, campaign_id).game_id, pk=plan_id)
    return as_a_file(plan, exporting.linked_pages(plan))
