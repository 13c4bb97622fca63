"""What every operation of the API does with its request."""

import json
from typing import TypeVar
from uuid import UUID

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest
from pydantic import BaseModel, ValidationError

from campaigns.access import member_or_404
from campaigns.engine.projection.viewer import Viewer
from play import replies
from rulebook.invalid import refusal_for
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


B = TypeVar("B", bound=BaseModel)


def read(request: HttpRequest, kind: type[B]) -> B:
    try:
        return kind.model_validate_json(json.dumps(body_of(request)))
    except ValidationError as invalid:
        raise refusal_for(invalid) from None


def takes(kind: type[BaseModel], reply: type) -> Json:
    schema = kind.model_json_schema()
    for field in schema["properties"].values():
        for choice in field.get("anyOf", [field]):
            if name := choice.pop("$ref", "").rpartition("/")[2]:
                choice |= schema["$defs"][name]
    schema.pop("$defs", None)
    body = {"required": True, "content": {"application/json": {"schema": schema}}}
    return {"requestBody": body, **gives(reply, can_be_forbidden=True)}
