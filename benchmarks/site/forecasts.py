"""How fast fights are played, against the first release, and what a forecast costs the table."""

import os
import statistics
import subprocess
import sys
import time
from itertools import takewhile
from tempfile import TemporaryDirectory

from django.conf import settings

from benchmarks import engine_fights
from benchmarks.site.fights import Fight
from benchmarks.site.rig import Server, milliseconds, report
from combat.models import ForecastJob
from rulebook.board.encounter import Encounter
from rulebook.forecast.matchups import matchup_of
from rulebook.forecast.tallies import outcomes

FIRST_RELEASE = "6ca6f2f"
TRIES = 5


def _by_commands(folder: str, has_a_map: bool) -> float:
    command = [sys.executable, engine_fights.__file__, "map" if has_a_map else "none"]
    return float(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": folder}))


def _in_a_forecast(has_a_map: bool) -> float:
    fights = outcomes(matchup_of(*engine_fights.four_against_four(has_a_map)), seed=0)
    start = time.perf_counter()
    played = list(takewhile(lambda _: time.perf_counter() - start < engine_fights.SECONDS, fights))
    return (len(played) + 1) / (time.perf_counter() - start)


def fight_rates(server: Server) -> None:
    here = str(settings.BASE_DIR)
    with TemporaryDirectory() as then:
        packed = subprocess.check_output(["git", "archive", FIRST_RELEASE, "rulebook"], cwd=here)
        subprocess.run(["tar", "x", "-C", then], input=packed, check=True)
        for has_a_map in (True, False):
            tries = [
                (
                    _by_commands(then, has_a_map),
                    _by_commands(here, has_a_map),
                    _in_a_forecast(has_a_map),
                )
                for _ in range(TRIES)
            ]
            old, new, forecast = (statistics.median(rates) for rates in zip(*tries, strict=True))
            report(
                f"Fights a second, four against four, {'on 20 by 14' if has_a_map else 'no map'}",
                f"{old:.1f} in the first release; {new:.1f} by the same commands, "
                f"{new / old:.1f} x; {forecast:.1f} in a forecast, {forecast / old:.1f} x",
            )


def during_a_forecast(server: Server) -> None:
    """Quiet and busy spells take turns. The guards' 999 HP keep a forecast going."""
    fight = Fight(server)
    subject = fight.state.all(Encounter)[0].id
    quiet: list[float] = []
    busy: list[float] = []
    for _ in range(4):
        quiet += [milliseconds(attack) for _, attack in fight.turns(15)]
        fight.control.submit(f"forecast/{subject}/results/").raise_for_status()
        job = ForecastJob.objects.filter(game=fight.id).latest("asked_at")
        while job.prospects is None:
            assert not job.fault, job.fault
            time.sleep(0.1)
            job.refresh_from_db()
        busy += [milliseconds(attack) for _, attack in fight.turns(15)]
        job.refresh_from_db()
        assert job.status == ForecastJob.Status.RUNNING
        fight.control.submit(f"forecasts/{job.pk}/cancel/").raise_for_status()
        time.sleep(2)
    ratio = statistics.median(busy) / statistics.median(quiet)
    report("An attack during a forecast", f"{ratio:.2f} x its quiet time")
