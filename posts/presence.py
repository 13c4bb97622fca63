"""Who is at the table, and who is writing. Pages tell each other."""

from collections.abc import Callable

from django.http import HttpResponse
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from campaigns.access import Visit, for_members
from campaigns.engine.live import bell
from campaigns.engine.projection.faces import face_named
from campaigns.face_views import address_of
from campaigns.models import Member

STATES = ("here", "writing", "gone", "unseen")
listeners: list[Callable[[Member, str, bool], None]] = []
"""Each is told who has a page in sight, which page, and whether they have just turned from it."""


@require_POST
@for_members
def presence(visit: Visit) -> HttpResponse:
    """Control is always “Control”, whoever they are writing as."""
    state = visit.request.POST.get("state")
    if state not in STATES:
        return HttpResponse(f"`state` is one of: {', '.join(STATES)}.", status=400)
    if page := slugify(visit.request.POST.get("page", "")[:50])[:50]:
        for listener in listeners:
            listener(visit.member, page, "left" in visit.request.POST)
    name = "Control" if visit.seat.is_control else str(visit.member)
    face = face_named(name)
    own = [operator for operator in visit.viewer.table.squad if operator.mine]
    if own and not visit.seat.is_control:
        name = own[-1].handle
        face = own[-1].face
    person = {"state": state, "asks": "asks" in visit.request.POST}
    # Someone who keeps their presence to themselves asks who is here without being named.
    if state != "unseen":
        address = address_of(face, visit.campaign.pk)
        person |= {"person": visit.seat.person, "name": name, "face": address}
    bell.signal(visit.campaign.pk, {"presence": person})
    return HttpResponse(status=204)
