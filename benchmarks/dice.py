"""`make bench`: notation against the d20 package, and odds against plain icepool.

d20 needs an old lark under the same import name as ours, so it has an interpreter of its own.
Every figure is the best of several rounds, and the odds start from cold caches in a new process.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import SystemRandom

import icepool

from benchmarks import timing
from rulebook.dice.notation.parser import parse
from rulebook.dice.notation.roller import roll
from rulebook.dice.source import Dice
from rulebook.figures import Operator
from rulebook.odds import notation, work
from rulebook.odds.forecasts import forecast
from rulebook.parsing import parse_command
from rulebook.refusal import Refusal
from rulebook.seat import CLOCK
from rulebook.sheet.terms import Score
from rulebook.state import State

ROUNDS = 5
DC = 245
GROWING = (
    *("{}d6", "{}d20", "{}d100", "{}d1000 adv4", "{}d2", "{}d6!", "{}d100ro1", "1d20+boon({})"),
    *("{}d6kh3", "{}d20kh1", "{}d100kl2", "{0}d6dl1", "{0}d20dl1", "4d{}kh3", "1d{0}*1d{0}"),
    *("1d{0}*1d{0}+1d{0}", "1d{0}!/1d{0}"),
)


def rolling(d20_python: str) -> None:
    chance = SystemRandom()
    ours = []
    theirs = []
    for first in range(10, 10 + ROUNDS * timing.ROLLS, timing.ROLLS):
        ours.append(timing.microseconds(lambda text: roll(parse(text), Dice(chance)).total, first))
        theirs.append(
            json.loads(subprocess.check_output([d20_python, timing.__file__, str(first)]))
        )
    for name in ours[0]:
        mine, other = (min(times[name] for times in rounds) for rounds in (ours, theirs))
        print(f"Parse and roll, {name}: {mine:.0f} µs; d20 {other:.0f} µs; {mine / other:.2f} x")


def largest_by_us() -> float:
    operator = Operator(
        id="a",
        number=1,
        handle="A",
        hp=20,
        max_hp=20,
        strength=40,
        speed=40,
        intellect=40,
        combat=40,
        sanity_save=30,
        fear_save=30,
        body_save=30,
        prime_save=Score.FEAR_SAVE,
        rank=10,
        core_broken=(10,) * 4,
        organization_skills=("tech",),
    )
    extras = {"boons": 99, "advantage": 3, "wild": [12] * 4, "core": [12] * 2 + [10] * 8}
    check = {"type": "skill_check", "operator": "a", "skill": "tech", "difficulty": DC, **extras}
    return forecast(State.of(operator), parse_command(check), CLOCK).chances["success"]


def largest_by_icepool() -> float:
    d10 = icepool.d(10)
    d12 = icepool.d(12)
    attempt = 11 @ d10 + 21 @ d12 + 4 @ d12.explode(depth=7)
    return float(attempt.highest(4).probability(">=", DC))


def mean_of(text: str) -> float:
    return float(notation.distribution(text).mean())


def _timed(job: Callable[[], float]) -> tuple[float, float]:
    parse("1")
    start = time.perf_counter()
    result = job()
    return time.perf_counter() - start, result


def cold(job: Callable[[], float], rounds: int = ROUNDS) -> tuple[float, float]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        return min(processes.map(_timed, [job] * rounds))


def largest_roll() -> None:
    mine, chance = cold(largest_by_us)
    other, expected = cold(largest_by_icepool)
    if abs(chance - expected) > 1e-6:
        raise SystemExit(f"The two disagree: {chance} and {expected}")
    print(f"Largest odds: {mine * 1e3:.0f} ms; icepool {other * 1e3:.0f} ms; {mine / other:.2f} x")


def dearest_allowed() -> None:
    """Grow each shape until the estimate declines it, and time the last that got through."""
    times = []
    for shape in GROWING:
        allowed = ""
        for size in range(4, 1001):
            try:
                if work.of_expression(parse(shape.format(size))) > notation.BUDGET:
                    break
            except Refusal:
                break
            allowed = shape.format(size)
        if allowed:
            times.append((cold(partial(mean_of, allowed), rounds=1)[0], allowed))
    slowest = ", ".join(f"{text} {seconds * 1e3:.0f} ms" for seconds, text in sorted(times)[:-4:-1])
    print(f"Dearest odds that the estimate allows: {slowest}")


def command_line() -> None:
    command = [sys.executable, str(Path(__file__).parents[1] / "manage.py"), "odds", "100d100"]
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        subprocess.run(command, capture_output=True, check=False)
        times.append(time.perf_counter() - start)
    print(f"manage.py odds 100d100, start to refusal: {min(times) * 1e3:.0f} ms")


if __name__ == "__main__":
    rolling(sys.argv[1])
    largest_roll()
    dearest_allowed()
    command_line()
