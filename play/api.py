"""The JSON API. It reads through the same projection, and writes through the same `execute()`."""

from dataclasses import asdict
from typing import Annotated, Any, cast

from django.http import HttpRequest, HttpResponse
from ninja import File, Form, NinjaAPI, Query, UploadedFile
from ninja.errors import ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.security import HttpBearer
from pydantic import TypeAdapter
from pydantic_core import ErrorDetails

from accounts.models import ApiToken, User
from campaigns.engine.commands import execute
from campaigns.engine.projection.log import entries_after, project_entry
from campaigns.engine.projection.rolls import roll_page
from campaigns.engine.projection.table import TableView
from campaigns.engine.projection.viewer import Viewer
from campaigns.replies import status_of
from combat.maps.importing import Imported, Openings, import_map
from economy.statements import statements
from play import forecast_api, page_api, plan_api, replies
from play.api_requests import body_of, gives, viewer_of
from play.openapi import REFS, command_schemas
from rulebook.invalid import in_words
from rulebook.limits import OptionalRemark
from rulebook.odds.forecasts import Forecast
from rulebook.parsing import parse_command
from rulebook.refusal import Refusal
from rulebook.table import Command
from rulebook.tagged import Json

LOG_PAGE = 200
_TABLE = TypeAdapter(TableView)


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return ApiToken.holder(token)


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """The rulebook reads commands and writes events, so Ninja must be told their shapes."""
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"] |= command_schemas() | replies.reply_schemas()
        return schema


api = Api(title="Chrome Table", version="1", auth=Bearer(), urls_namespace="api", docs_url=None)
api.add_router("", page_api.router)
api.add_router("", forecast_api.router)
api.add_router("", plan_api.router)


def _takes_a_command_and_gives(reply: type) -> Json:
    body = {"application/json": {"schema": {"$ref": f"{REFS}Command"}}}
    return {
        "requestBody": {"required": True, "content": body},
        **gives(reply, can_be_forbidden=True),
    }


_TAKES_A_MAP = gives(Imported, can_be_forbidden=True)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    body = {"detail": refusal.message, "field": refusal.field, "overridable": refusal.overridable}
    return api.create_response(request, body, status=status_of(refusal))


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, fault: ValidationError) -> HttpResponse:
    error = fault.errors[0]
    return refused(
        request,
        Refusal(
            f"{error['loc'][-1]}: {in_words(cast(ErrorDetails, error))}.", field=error["loc"][-1]
        ),
    )


@api.get("/campaigns/{campaign_id}", url_name="campaign", openapi_extra=gives(TableView))
def campaign(request: HttpRequest, campaign_id: str) -> Json:
    """The campaign as you may see it: Scenes, Operators, NPCs, encounters, prompts and waits."""
    table: Json = _TABLE.dump_python(viewer_of(request, campaign_id).table, mode="json")
    return table


@api.get("/campaigns/{campaign_id}/log", url_name="log", openapi_extra=gives(replies.LogPage))
def log(
    request: HttpRequest,
    campaign_id: str,
    after: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> Json:
    """Up to 200 log entries after a number, oldest first."""
    entries, more = entries_after(viewer_of(request, campaign_id), after, LOG_PAGE)
    return {"entries": [entry.as_json() for entry in entries], "more": more}


@api.get("/campaigns/{campaign_id}/rolls", url_name="rolls", openapi_extra=gives(replies.RollPage))
def rolls(
    request: HttpRequest,
    campaign_id: str,
    before: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    person: OptionalRemark = "",
) -> Json:
    """50 rolls, latest first."""
    page, more = roll_page(viewer_of(request, campaign_id), before=before, person=person)
    return {"rolls": [numbered.as_json() for numbered in page], "more": more}


@api.get("/campaigns/{campaign_id}/ledger", url_name="ledger", openapi_extra=gives(replies.Ledger))
def ledger(request: HttpRequest, campaign_id: str) -> Json:
    """Every line of the ledger, oldest first."""
    lines = list(statements(viewer_of(request, campaign_id)))
    return replies.Ledger(lines=lines).model_dump(mode="json")


@api.get(
    "/campaigns/{campaign_id}/catalogue",
    url_name="catalogue",
    openapi_extra=gives(replies.Catalogue),
)
def catalogue(request: HttpRequest, campaign_id: str) -> Json:
    """What the shop sells. Control also gets what is hidden."""
    wares = viewer_of(request, campaign_id).catalogue()
    return replies.Catalogue(items=wares).model_dump(mode="json")


@api.post("/campaigns/{campaign_id}/maps", url_name="maps", openapi_extra=_TAKES_A_MAP)
def maps(
    request: HttpRequest,
    campaign_id: str,
    file: File[UploadedFile],
    name: Form[str] = "",
    openings: Form[Openings] = "doors",
) -> Json:
    """Prepare a map from a Universal VTT file, with fog on, or from a plain picture."""
    viewer = viewer_of(request, campaign_id)
    return asdict(import_map(viewer.game_id, viewer.seat, file, name=name, openings=openings))


def _command(request: HttpRequest, viewer: Viewer) -> Command:
    return parse_command(body_of(request), settings=viewer.settings)


@api.post(
    "/campaigns/{campaign_id}/odds",
    url_name="odds",
    openapi_extra=_takes_a_command_and_gives(Forecast),
)
def odds(request: HttpRequest, campaign_id: str) -> Json:
    """The odds of a command that rolls. Nothing is rolled."""
    viewer = viewer_of(request, campaign_id)
    return asdict(viewer.forecast(_command(request, viewer)))


@api.post(
    "/campaigns/{campaign_id}/commands",
    url_name="commands",
    openapi_extra=_takes_a_command_and_gives(replies.CommandDone),
)
def commands(request: HttpRequest, campaign_id: str) -> Json:
    """Carry out a command and get its log entry. An Idempotency-Key header makes a retry safe."""
    viewer = viewer_of(request, campaign_id)
    key = request.headers.get("Idempotency-Key", "")
    entry = execute(viewer.game_id, viewer.seat, _command(request, viewer), key=key)
    shown = project_entry(entry, viewer)
    return {"entry": shown.as_json() if shown else None}
