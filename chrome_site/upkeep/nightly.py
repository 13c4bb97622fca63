"""The backups that the site takes by itself. They have a folder that nothing else writes to."""

import shutil
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo
from pathlib import Path

from django.conf import settings

from chrome_site.backups import files

HOUR = time(4)
DAILY = 7
WEEKLY = 4
SPARE_BYTES = 200 * 2**20
_NAME = "%Y-%m-%d-%H%M%S-nightly.zip"


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups" / "nightly"


def taken(now: datetime) -> dict[datetime, Path]:
    """Oldest first. Any from the future were taken by a wrong clock, and do not count."""
    found = {}
    for path in sorted(folder().glob("*.zip")):
        with suppress(ValueError):
            found[datetime.strptime(path.name, _NAME).replace(tzinfo=UTC)] = path
    return {moment: path for moment, path in found.items() if moment <= now}


def last_night(now: datetime, zone: tzinfo) -> datetime:
    today = now.astimezone(zone).date()
    nights = (datetime.combine(day, HOUR, zone) for day in (today, today - timedelta(days=1)))
    return next(night for night in nights if night <= now)


def to_keep(moments: list[datetime]) -> set[datetime]:
    """The latest few, and of those before them, the first of each of the latest weeks."""
    firsts: dict[tuple[int, int], datetime] = {}
    for moment in moments[:-DAILY]:
        year, week, _ = moment.isocalendar()
        firsts.setdefault((year, week), moment)
    return {*moments[-DAILY:], *list(firsts.values())[-WEEKLY:]}


def take(now: datetime) -> None:
    """Old ones go only once the new one is whole."""
    folder().parent.mkdir(mode=0o700, exist_ok=True)
    folder().mkdir(mode=0o700, exist_ok=True)
    for cut_short in folder().glob("tmp*.part"):
        cut_short.unlink()
    size = max((path.stat().st_size for path in taken(now).values()), default=0)
    if shutil.disk_usage(folder()).free < size + SPARE_BYTES:
        raise OSError(0, "it would leave too little of the disk for play")
    files.write(folder() / now.astimezone(UTC).strftime(_NAME))
    backups = taken(now)
    for moment in backups.keys() - to_keep(list(backups)):
        backups[moment].unlink()
