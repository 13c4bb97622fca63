"""Parse-and-roll timing. It runs in two interpreters, so it imports nothing of the project's."""

import json
import sys
import time
from collections.abc import Callable

SHAPES = ("1d20+{}", "4d6kh3+{}", "(1d8+{})*2", "8d6+2d4+{}", "2d6ro1+{} [fire]")
ROLLS = 2_000


def microseconds(roll: Callable[[str], object], first: int) -> dict[str, float]:
    """For each roll: of expressions never seen before, and of the same five again and again."""
    batches = {
        "uncached": [SHAPES[n % len(SHAPES)].format(first + n) for n in range(ROLLS)],
        "repeated": [SHAPES[n % len(SHAPES)].format(5) for n in range(ROLLS)],
    }
    for shape in SHAPES:
        roll(shape.format(5))
    results = {}
    for name, batch in batches.items():
        start = time.perf_counter()
        for text in batch:
            roll(text)
        results[name] = (time.perf_counter() - start) / ROLLS * 1e6
    return results


if __name__ == "__main__":
    import d20

    print(json.dumps(microseconds(lambda text: d20.roll(text).total, int(sys.argv[1]))))
