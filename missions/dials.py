"""A clock as a dial of wedges, and what drives it in words."""

from dataclasses import dataclass
from functools import cache
from math import cos, sin, tau

from campaigns.engine.projection.clocks import ClockView
from campaigns.engine.projection.viewer import Viewer
from rulebook.calendar.spans import span

_DRIVES = {"day": "each day", "round": "each round", "heat": "the Mission’s Heat"}
_SPANS = {"scene": "this Scene", "mission": "this Mission"}


@cache
def _wedges(count: int) -> list[str]:
    """On a circle of radius 20 around 0, 0, clockwise from the top."""
    rim = [
        f"{20 * sin(tau * n / count):.1f} {-20 * cos(tau * n / count):.1f}"
        for n in range(count + 1)
    ]
    return [f"M0 0L{rim[n]}A20 20 0 0 1 {rim[n + 1]}z" for n in range(count)]


@dataclass(frozen=True)
class Dial:
    clock: ClockView

    @property
    def wedges(self) -> list[tuple[str, bool]]:
        paths = enumerate(_wedges(self.clock.segments))
        return [(path, place < self.clock.filled) for place, path in paths]

    @property
    def facts(self) -> str:
        facts = [f"{self.clock.filled} of {self.clock.segments}"]
        if workings := self.clock.workings:
            facts += [
                "secret" if self.clock.secret else "",
                _DRIVES.get(workings.ticks, ""),
                f"every {span(workings.every_seconds)}" if workings.every_seconds else "",
                "alarm" if workings.alarm_of else "",
                _SPANS.get(workings.lasts, ""),
            ]
        return " · ".join(filter(None, facts))


def clocks_context(viewer: Viewer, argument: str) -> dict[str, object]:
    return {"dials": list(map(Dial, viewer.table.clocks))}
