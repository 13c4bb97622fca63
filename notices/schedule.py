"""When a person can be told. Their hours are wall-clock hours, whatever daylight saving does."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from notices.models import Reach


def _next(hour: int, after: datetime, zone: ZoneInfo) -> datetime:
    today = after.astimezone(zone).date()
    days = (today, today + timedelta(days=1))
    moments = (datetime.combine(day, time(hour), zone).astimezone(UTC) for day in days)
    return next(moment for moment in moments if moment > after)


def after_the_quiet(moment: datetime, reach: Reach, zone: ZoneInfo) -> datetime:
    start = reach.quiet_from
    end = reach.quiet_until
    hour = moment.astimezone(zone).hour
    if start is None or end is None or (hour - start) % 24 >= (end - start) % 24:
        return moment
    return _next(end, moment, zone)


def mail_time(moment: datetime, reach: Reach, zone: ZoneInfo) -> datetime:
    """When to mail a notice that arises at this moment."""
    if reach.mail == Reach.Mail.DAILY:
        moment = _next(reach.digest_hour, moment, zone)
    return after_the_quiet(moment, reach, zone)
