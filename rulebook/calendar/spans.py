"""Lengths of real time."""

from datetime import timedelta
from itertools import pairwise
from typing import Annotated

from pydantic import Field

UNITS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
LONGEST_DAYS = 365

Seconds = Annotated[int, Field(ge=1, le=LONGEST_DAYS * UNITS["day"])]


def span(seconds: int) -> str:
    parts = []
    for unit, size in UNITS.items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"1 {unit}" if count == 1 else f"{count} {unit}s")
    return " ".join(parts)


def roughly(length: timedelta) -> int:
    """In seconds, to two units: nobody needs the seconds of something that takes days."""
    seconds = max(1, round(length.total_seconds()))
    step = next((small for large, small in pairwise(UNITS.values()) if seconds >= large), 1)
    return round(seconds / step) * step
