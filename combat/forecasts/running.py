"""Playing a job's fights. A worker starts a process for it, so that no page waits on them."""

import logging
import os
import subprocess
import sys
import time
from itertools import islice
from uuid import UUID

from django.utils import timezone

from campaigns.engine import games
from campaigns.engine.page_source import finder_for
from combat.forecasts.jobs import MOST_SECONDS, PROSPECTS, Status
from combat.models import ForecastJob
from rulebook.forecast.fights import Outcome
from rulebook.forecast.matchups import matchup_of
from rulebook.forecast.tallies import outcomes, prospects_of
from rulebook.refusal import Refusal

logger = logging.getLogger(__name__)

REPORT_EVERY_SECONDS = 0.5
GRACE_SECONDS = 30
"""Past the budget, for starting up and for the fight that is being played."""
NICENESS = 6
"""On a core that they share, play gets four fifths of the time, and a forecast still moves."""


def _move(job_id: UUID, was: Status, **changes: object) -> bool:
    """Says whether it still had that status. It has not, once it is cancelled or taken."""
    found = ForecastJob.objects.filter(pk=job_id, status=was)
    return bool(found.update(moved_at=timezone.now(), **changes))


def run_all_that_wait() -> None:
    waiting = ForecastJob.objects.filter(status=Status.WAITING).order_by("asked_at")
    while job := waiting.first():
        if _move(job.pk, Status.WAITING, status=Status.RUNNING):
            fault = _run_apart(job.pk)
            _move(job.pk, Status.RUNNING, status=Status.FAILED, fault=fault)


def _run_apart(job_id: UUID) -> str:
    """Returns what to say if the process has left the job unfinished."""
    command = [sys.executable, "-P", "-m", "django", "run_forecast", str(job_id)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL) as process:
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, process.pid, max(NICENESS, os.nice(0)))
        try:
            if status := process.wait(MOST_SECONDS + GRACE_SECONDS):
                logger.error("A forecast's process ended with status %s", status)
        except subprocess.TimeoutExpired:
            process.kill()
            return "It ran out of time in the middle of a fight."
    return "It broke off. The site’s log says why."


def play(job_id: UUID) -> None:
    job = ForecastJob.objects.select_related("game").filter(pk=job_id).first()
    if job is None:
        return
    state = games.state_of(job.game)
    try:
        matchup = matchup_of(
            state, job.subject, more=job.more, fewer=job.fewer, find_page=finder_for(job.game_id)
        )
    except Refusal as refusal:
        _move(job.pk, Status.RUNNING, status=Status.FAILED, fault=refusal.message)
        return
    played: list[Outcome] = []
    began = reported = time.monotonic()
    for outcome in islice(outcomes(matchup, job.seed), job.most_fights):
        played.append(outcome)
        now = time.monotonic()
        is_over = len(played) == job.most_fights or now - began >= MOST_SECONDS
        if is_over or now - reported >= REPORT_EVERY_SECONDS:
            reported = now
            is_wanted = _move(
                job.pk,
                Status.RUNNING,
                status=Status.DONE if is_over else Status.RUNNING,
                prospects=PROSPECTS.dump_python(prospects_of(matchup, played), mode="json"),
                revision=job.game.revision,
            )
            if is_over or not is_wanted:
                return
