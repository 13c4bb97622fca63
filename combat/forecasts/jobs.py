"""Asking for a forecast, cancelling it, and reading how far it has come."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Annotated
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.tasks import wake_worker
from combat.models import ForecastJob
from rulebook.forecast.tallies import Prospects
from rulebook.limits import Id
from rulebook.refusal import NotYours, Refusal

TASK = "chrome_table.forecast"
MOST_FIGHTS = 1_000
MOST_SECONDS = 60
MOST_UNFINISHED = 3
MOST_KEPT = 20
TAKEN_WITHIN = timedelta(seconds=5)
MOVING_WITHIN = timedelta(seconds=MOST_SECONDS)
PROSPECTS = TypeAdapter(Prospects)

Status = ForecastJob.Status
UNFINISHED = (Status.WAITING, Status.RUNNING)
NO_WORKER = (
    "No worker takes forecasts on this site. Whoever runs it can start one: "
    "celery -A chrome_site worker --pool solo --queues forecasts"
)
CUT_OFF = "It was cut off, perhaps by a restart. Ask for it again."


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid")

    of: Id
    """The id of a running fight or of a prepared encounter."""
    more: Id | None = None
    """The id of an enemy of whom there is to be another."""
    fewer: Id | None = None
    """The id of an enemy to leave out."""
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    fights: Annotated[int, Field(ge=1, le=MOST_FIGHTS)] = MOST_FIGHTS


@dataclass(frozen=True, kw_only=True)
class FightForecast:
    id: UUID
    title: str
    status: Status
    seed: int
    most_fights: int
    is_current: bool
    """Nothing has happened in the campaign since it began."""
    fault: str
    prospects: Prospects | None

    @property
    def is_unfinished(self) -> bool:
        return self.status in UNFINISHED


def require_control(viewer: Viewer) -> None:
    if not viewer.is_control:
        raise NotYours("Only Control sees a forecast.")


def jobs_of(viewer: Viewer) -> QuerySet[ForecastJob]:
    require_control(viewer)
    return ForecastJob.objects.filter(game=viewer.game_id).order_by("-asked_at")


def job_or_404(viewer: Viewer, job_id: UUID) -> ForecastJob:
    job = jobs_of(viewer).filter(pk=job_id).first()
    if job is None:
        raise Http404
    return job


def ask(viewer: Viewer, asked: Asked, *, stops_the_others: bool = False) -> ForecastJob:
    """The same one is not played twice, unless the game has moved on. It then replaces it."""
    jobs = jobs_of(viewer)
    more = asked.more or ""
    fewer = asked.fewer or ""
    names = viewer.enemies_to_forecast(asked.of, more=more, fewer=fewer)
    changes = [f"One more: {names[more]}"] if more else []
    changes += [f"One fewer: {names[fewer]}"] if fewer else []
    variant = {"game_id": viewer.game_id, "subject": asked.of, "more": more, "fewer": fewer}
    same = variant | {"seed": asked.seed, "most_fights": asked.fights, "revision": viewer.revision}
    now = timezone.now()
    with transaction.atomic():
        _give_up_on_the_stuck(jobs)
        job = jobs.filter(status__in=(*UNFINISHED, Status.DONE), **same).first()
        if job is None:
            outdated = jobs.filter(**variant, revision__lt=viewer.revision)
            stopped = jobs if stops_the_others else outdated
            stopped.filter(status__in=UNFINISHED).update(status=Status.CANCELLED)
            title = " · ".join(changes) or "As it is"
            job = ForecastJob.objects.create(**same, title=title, asked_at=now, moved_at=now)
            _make_room(jobs)
        elif job.status == Status.DONE:
            jobs.filter(pk=job.pk).update(asked_at=now)
        transaction.on_commit(partial(wake_worker, TASK), robust=True)
    return job


def _give_up_on_the_stuck(jobs: QuerySet[ForecastJob]) -> None:
    stuck = jobs.filter(status=Status.RUNNING, moved_at__lt=timezone.now() - MOVING_WITHIN)
    stuck.update(status=Status.FAILED, fault=CUT_OFF)


def _make_room(jobs: QuerySet[ForecastJob]) -> None:
    """The site has one queue, so no campaign may hold more than a few places in it."""
    if jobs.filter(status__in=UNFINISHED).count() > MOST_UNFINISHED:
        raise Refusal(f"{MOST_UNFINISHED} forecasts are under way. Wait for one, or stop it.")
    old = list(jobs.values_list("pk", flat=True)[MOST_KEPT:])
    jobs.filter(pk__in=old).delete()


def cancel(job: ForecastJob) -> None:
    """It keeps the figures that it has."""
    ForecastJob.objects.filter(pk=job.pk, status__in=UNFINISHED).update(status=Status.CANCELLED)
    job.refresh_from_db()


def _is_left_waiting(job: ForecastJob) -> bool:
    now = timezone.now()
    if job.status != Status.WAITING or now - job.asked_at < TAKEN_WITHIN:
        return False
    others = ForecastJob.objects.exclude(status=Status.WAITING)
    is_busy = others.filter(status=Status.RUNNING, moved_at__gt=now - MOVING_WITHIN).exists()
    return not (is_busy or others.filter(moved_at__gt=now - TAKEN_WITHIN).exists())


def read(viewer: Viewer, job: ForecastJob) -> FightForecast:
    status = Status(job.status)
    fault = job.fault
    if status is Status.RUNNING and timezone.now() - job.moved_at > MOVING_WITHIN:
        status = Status.FAILED
        fault = CUT_OFF
    elif _is_left_waiting(job):
        fault = NO_WORKER if settings.REDIS_URL else CUT_OFF
    return FightForecast(
        id=job.pk,
        title=job.title,
        status=status,
        seed=job.seed,
        most_fights=job.most_fights,
        is_current=job.revision == viewer.revision,
        fault=fault,
        prospects=PROSPECTS.validate_python(job.prospects) if job.prospects else None,
    )
