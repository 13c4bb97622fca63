from functools import cache
from zoneinfo import available_timezones


@cache
def zone_names() -> list[str]:
    return sorted(name for name in available_timezones() if "/" in name or name == "UTC")


def zone_choices() -> list[tuple[str, str]]:
    return [("", "Follow each device"), *((name, name.replace("_", " ")) for name in zone_names())]
