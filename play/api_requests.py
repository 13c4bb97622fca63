"""What every operation of the API does with its request."""

import json
from uuid import UUID

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest

from campaigns.access import member_or_404
from campaigns.engine.projection.viewer import Viewer
from play import replies
from rulebook.refusal import Refusal
from rulebook.tagged import Json


def gives(reply: type, *, can_be_forbidden: bool = False) -> Json:
    return {"responses": replies.responses(reply, can_be_forbidden=can_be_forbidden)}


def viewer_of(request: HttpRequest, campaign_id: str) -> Viewer:
    try:
        member = member_or_404(request.auth, UUID(campaign_id))  # type: ignore[attr-defined]
    except ValueError:
        raise Http404 from None
    return Viewer(member.campaign.game, member.seat)


def body_of(request: HttpRequest) -> object:
    try:
        return json.loads(request.body)
    except RequestDataTooBig:
        raise Refusal("The body is too large: a command can be 2.5 MB at most.") from None
    except (ValueError, RecursionError) as fault:
        raise Refusal(f"The body is not JSON: {fault}.") from None
