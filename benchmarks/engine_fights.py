"""Whole fights by released commands alone, so that it runs on the first release's rulebook too.

Four Operators, who attack by standing order, meet four guards. It prints fights a second.
"""

import sys
import time
from datetime import UTC, datetime
from itertools import count
from random import Random

from rulebook.dice.source import Dice
from rulebook.figures import Npc, Operator
from rulebook.parsing import parse_command
from rulebook.resolution import resolve
from rulebook.seat import Role, Seat
from rulebook.state import State
from rulebook.table import Occasion

MAP = ["." * 20] * 4 + ["..@@@@..++..##......"] + ["." * 20] * 9
SECONDS = 3
_SCORES = {"strength": 40, "speed": 40, "intellect": 40, "combat": 40}
_SHEET = {**_SCORES, "mind": 5, "body": 5, "soul": 5, "prime_save": "fear_save", "max_hp": 20}


class Game:
    def __init__(self, state: State, seed: int) -> None:
        self.state = state
        self._dice = Dice(Random(seed))
        ids = count()
        now = datetime(2030, 1, 1, tzinfo=UTC)
        self._occasion = Occasion(Seat(Role.CONTROL, 1), now, lambda: f"{seed}-{next(ids)}")

    def do(self, tag: str, **fields: object) -> None:
        command = parse_command({"type": tag, **fields})
        self.state = resolve(self.state, command, self._dice, self._occasion).state


def four_against_four(has_a_map: bool) -> tuple[State, str]:
    """A fight that is about to begin, and its id."""
    game = Game(State.of(), -1)
    game.do("change_settings", set={"panic_triggers": "auto"})
    for handle in "ABCD":
        game.do("create_operator", handle=handle, sheet={**_SHEET, "weapons": ["heavy_pistol"]})
    for operator in game.state.all(Operator):
        game.do("set_standing_orders", operator=operator.id, turn="attack")
    game.do("start_mission", name="Benchmark")
    game.do("add_npc", name="Guard", hp=10, count=4, weapons=["heavy_pistol"])
    game.do("start_encounter", **({"map": MAP} if has_a_map else {}))
    # The class of a fight is in one module now and was in another then.
    fights = (one for one in game.state.entities.values() if hasattr(one, "combatants"))
    return game.state, next(fights).id


def fights_a_second(has_a_map: bool) -> float:
    state, fight = four_against_four(has_a_map)
    start = time.perf_counter()
    fights = 0
    while time.perf_counter() - start < SECONDS:
        game = Game(state, fights)
        while all(any(one.conscious for one in game.state.all(side)) for side in (Operator, Npc)):
            game.do("default_turn", encounter=fight)
        fights += 1
    return fights / (time.perf_counter() - start)


if __name__ == "__main__":
    print(fights_a_second(sys.argv[1] == "map"))
