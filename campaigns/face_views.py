from functools import lru_cache
from uuid import UUID

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control

from accounts.guards import signed_in
from accounts.models import User
from campaigns import uploads
from campaigns.access import Visit, for_members
from campaigns.engine.page_source import pages
from campaigns.engine.projection.faces import Face, face_of_template
from campaigns.engine.projection.log import has_spoken
from campaigns.engine.projection.viewer import Viewer
from campaigns.face_drawing import drawing_of
from campaigns.face_fields import FacePicker
from rulebook.limits import MOST_SEED

A_YEAR = 365 * 24 * 3600


@lru_cache(maxsize=4096)
def address_of(face: Face, campaign_id: UUID | None) -> str:
    if face.picture:
        return reverse("face", args=[campaign_id, face.of, face.picture])
    return reverse("drawn_face", args=[face.seed])


@cache_control(public=True, max_age=A_YEAR, immutable=True)
def drawn_face(request: HttpRequest, seed: int) -> HttpResponse:
    if seed > MOST_SEED:
        raise Http404
    return HttpResponse(drawing_of(seed), content_type="image/svg+xml")


def _known_face(viewer: Viewer, owner_id: str) -> Face | None:
    """The face of someone whom the viewer knows of, or whose words they have read."""
    for template in viewer.table.templates:
        if template.id == owner_id:
            return face_of_template(template)
    if (
        owner_id in viewer.table.figures
        or pages().may_read(viewer.game_id, viewer.keys, owner_id)
        or has_spoken(viewer, owner_id)
    ):
        return viewer.faces([owner_id]).get(owner_id)
    return None


@for_members
def portrait(visit: Visit, owner_id: UUID, name: str) -> FileResponse:
    face = _known_face(visit.viewer, str(owner_id))
    if face is None or face.picture != name:
        raise Http404
    return uploads.response(visit.campaign.pk, name)


@signed_in
def face_choices(request: HttpRequest, user: User) -> HttpResponse:
    """Another handful for the picker."""
    return HttpResponse(FacePicker().render("seed", ""))
