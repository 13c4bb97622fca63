"""The forecast's dialog, which asks for its figures again for as long as they are firming up."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from campaigns.access import Visit, for_members
from combat.forecasts import jobs
from combat.forecasts.wording import percent, points
from combat.models import ForecastJob
from rulebook.forecast import matchups, squad_play
from rulebook.forecast.fights import MOST_ROUNDS
from rulebook.forecast.tallies import Length, Prospects
from rulebook.invalid import refusal_for
from rulebook.refusal import Refusal

MOST_SHOWN = 4
CHART_HEIGHT = 100


@dataclass(frozen=True)
class Bar:
    """Its heights are in the chart's own units."""

    length: Length
    tallest: float

    @property
    def won(self) -> int:
        return round(CHART_HEIGHT * self.length.won / self.tallest)

    @property
    def not_won(self) -> int:
        return round(CHART_HEIGHT * self.length.not_won / self.tallest)

    @property
    def words(self) -> str:
        won, not_won = percent(self.length.won), percent(self.length.not_won)
        return f"Round {self.length.rounds}: won {won}, not won {not_won}"


@dataclass(frozen=True)
class Figures:
    """What the dialog shows of some prospects."""

    prospects: Prospects
    has_nerve: bool

    @property
    def margin(self) -> int:
        return points(self.prospects.margin)

    @property
    def wins(self) -> str:
        return percent(self.prospects.squad_wins)

    @property
    def undecided(self) -> str:
        return percent(self.prospects.undecided) if self.prospects.undecided else ""

    @property
    def risks(self) -> list[tuple[str, list[tuple[float, str]]]]:
        """A row for anyone at all and one for each Operator, with the columns that the game has."""
        every = self.prospects
        rows = [("Anyone", (every.any_down, every.any_dead, every.any_panic, every.any_distortion))]
        rows += [
            (risk.handle, (risk.down, risk.dead, risk.panic, risk.distortion))
            for risk in every.operators
        ]
        columns = 4 if self.has_nerve else 2
        return [(name, [(one, percent(one)) for one in row[:columns]]) for name, row in rows]

    @cached_property
    def bars(self) -> list[Bar]:
        lengths = self.prospects.lengths
        tallest = max(length.won + length.not_won for length in lengths)
        return [Bar(length, tallest) for length in lengths]

    @property
    def likely_rounds(self) -> str:
        """The range that holds the middle four fifths of the fights."""
        likely = []
        so_far = 0.0
        for length in self.prospects.lengths:
            before = so_far
            so_far += length.won + length.not_won
            if so_far > 0.1 and before < 0.9:
                likely.append(length.rounds)
        if len(likely) == 1:
            return "1 round" if likely == [1] else f"{likely[0]} rounds"
        return f"{likely[0]} to {likely[-1]} rounds"


def _results(visit: Visit, subject: UUID) -> dict[str, object]:
    """The latest of each variant, with the last one that was asked for first."""
    viewer = visit.viewer
    latest: dict[str, ForecastJob] = {}
    for job in reversed(jobs.jobs_of(viewer).filter(subject=str(subject))):
        latest[job.title] = job
    ordered = sorted(latest.values(), key=lambda job: job.asked_at, reverse=True)
    forecasts = [jobs.read(viewer, job) for job in ordered[:MOST_SHOWN]]
    has_nerve = viewer.settings.has.nerve
    return {
        "subject": subject,
        "results": [
            (one, Figures(one.prospects, has_nerve) if one.prospects else None) for one in forecasts
        ],
        "is_unfinished": any(one.is_unfinished for one in forecasts),
        "is_asked": any(one.is_current and not one.fault for one in forecasts),
        "most_rounds": MOST_ROUNDS,
    }


def _render_results(visit: Visit, subject: UUID, fault: str = "") -> HttpResponse:
    context = _results(visit, subject)
    status = 422 if fault else 200
    return visit.render("combat/forecast.html#results", status=status, fault=fault, **context)


@for_members
def forecast(visit: Visit, subject: UUID) -> HttpResponse:
    visit.require_control()
    try:
        names = visit.viewer.enemies_to_forecast(str(subject))
    except Refusal as refusal:
        return visit.render_dialog("combat/forecast.html", why_not=refusal.message)
    enemies = {name: key for key, name in names.items()}
    return visit.render_dialog(
        "combat/forecast.html",
        enemies=enemies.items(),
        ways=(*squad_play.IN_WORDS, *matchups.IN_WORDS),
        most_fights=jobs.MOST_FIGHTS,
        most_seconds=jobs.MOST_SECONDS,
        **_results(visit, subject),
    )


@for_members
def results(visit: Visit, subject: UUID) -> HttpResponse:
    """A POST asks for another, with its `enemy` as the one `more` or `fewer`."""
    visit.require_control()
    given = visit.request.POST
    if visit.request.method != "POST":
        return _render_results(visit, subject)
    fields = {"of": str(subject), "seed": given.get("seed", "").strip() or 0}
    if (change := given.get("change")) in ("more", "fewer"):
        fields[change] = given.get("enemy", "")
    try:
        jobs.ask(visit.viewer, jobs.Asked.model_validate(fields), stops_the_others=True)
    except ValidationError as invalid:
        return _render_results(visit, subject, refusal_for(invalid).message)
    except Refusal as refusal:
        return _render_results(visit, subject, refusal.message)
    return _render_results(visit, subject)


@require_POST
@for_members
def cancel(visit: Visit, job_id: UUID) -> HttpResponse:
    visit.require_control()
    job = jobs.job_or_404(visit.viewer, job_id)
    jobs.cancel(job)
    return _render_results(visit, UUID(job.subject))
