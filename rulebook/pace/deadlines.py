"""Time on a deadline's clock, which may stand still over the campaign's weekends.

Spans are real time, worked out in UTC, so a day is 24 hours across a change of the clocks too.
"""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from rulebook.settings import Settings

SATURDAY = 5


def _running_stretches(start: datetime, settings: Settings) -> Iterator[tuple[datetime, datetime]]:
    zone = ZoneInfo(settings.time_zone)
    day = start.astimezone(zone).date()
    while True:
        following = day + timedelta(days=1)
        end = datetime.combine(following, time(), zone).astimezone(UTC)
        if not (settings.skip_weekends and day.weekday() >= SATURDAY):
            yield start, end
        day = following
        start = end


def later_by(span: timedelta, start: datetime, settings: Settings) -> datetime:
    stretches = _running_stretches(start.astimezone(UTC), settings)
    while True:
        begins, ends = next(stretches)
        if span <= ends - begins:
            return begins + span
        span -= ends - begins


def time_between(start: datetime, end: datetime, settings: Settings) -> timedelta:
    total = timedelta(0)
    stretches = _running_stretches(start.astimezone(UTC), settings)
    while (stretch := next(stretches))[0] < end:
        total += min(stretch[1], end) - stretch[0]
    return total
