"""How a worker shows every process that it is still making its rounds."""

import time
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from campaigns.engine.models import Heartbeat

BEAT_EVERY = timedelta(seconds=5)
FIRST_BEAT_SECONDS = 10


@dataclass(frozen=True)
class Pulse:
    row: int
    alive_for: timedelta

    def beat(self) -> None:
        if not self._has_beaten_within(BEAT_EVERY):
            Heartbeat.objects.update_or_create(pk=self.row, defaults={"at": timezone.now()})

    def is_alive(self) -> bool:
        return self._has_beaten_within(self.alive_for)

    def await_beat(self) -> bool:
        """Says whether it came in time."""
        give_up = time.monotonic() + FIRST_BEAT_SECONDS
        while not (alive := self.is_alive()) and time.monotonic() < give_up:
            time.sleep(0.05)
        return alive

    def _has_beaten_within(self, span: timedelta) -> bool:
        """A beat from far in the future was made before the clock was set back."""
        now = timezone.now()
        return Heartbeat.objects.filter(pk=self.row, at__range=(now - span, now + span)).exists()
