"""Forecasts of fights, in the JSON API."""

from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import TypeAdapter

from campaigns.engine.projection.viewer import Viewer
from combat.forecasts import jobs
from combat.forecasts.jobs import Asked, FightForecast
from combat.models import ForecastJob
from play.api_requests import gives, read, takes, viewer_of
from rulebook.tagged import Json

router = Router()
FORECASTS = "/campaigns/{campaign_id}/forecasts"
_ONE = FORECASTS + "/{uuid:job_id}"
_GIVES_ONE = gives(FightForecast, can_be_forbidden=True)
_FORECAST = TypeAdapter(FightForecast)


def _as_json(viewer: Viewer, job: ForecastJob) -> Json:
    reply: Json = _FORECAST.dump_python(jobs.read(viewer, job), mode="json")
    return reply


@router.post(FORECASTS, url_name="forecasts", openapi_extra=takes(Asked, FightForecast))
def ask_for_a_forecast(request: HttpRequest, campaign_id: str) -> Json:
    """Start the forecast of a running fight or a prepared encounter. It is for Control."""
    viewer = viewer_of(request, campaign_id)
    jobs.require_control(viewer)
    return _as_json(viewer, jobs.ask(viewer, read(request, Asked)))


@router.get(_ONE, url_name="forecast", openapi_extra=_GIVES_ONE)
def forecast(request: HttpRequest, campaign_id: str, job_id: UUID) -> Json:
    """A forecast, with its figures so far."""
    viewer = viewer_of(request, campaign_id)
    return _as_json(viewer, jobs.job_or_404(viewer, job_id))


@router.delete(_ONE, url_name="forecast", openapi_extra=_GIVES_ONE)
def cancel_a_forecast(request: HttpRequest, campaign_id: str, job_id: UUID) -> Json:
    """Stop a forecast, which keeps the figures that it has."""
    viewer = viewer_of(request, campaign_id)
    job = jobs.job_or_404(viewer, job_id)
    jobs.cancel(job)
    return _as_json(viewer, job)
