"""How the parts of the rules meet without importing each other.

A part calls a hook to say what has happened. Other parts listen to it in their `listeners.py`, and
are called in the order of `catalog.PARTS`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, ParamSpec, TypeVar

from rulebook.dice.edges import Edge
from rulebook.dice.sums import Sum
from rulebook.figures import Figure, Npc, Operator
from rulebook.parts import Parts
from rulebook.sheet.terms import Score
from rulebook.state import State, Timer
from rulebook.table import Command, Table
from rulebook.trials import Trial

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


class Hook(Generic[Arguments]):
    """A moment to which any part can react."""

    def __init__(self) -> None:
        self._listeners: list[Callable[Arguments, None]] = []

    def listen(self, listener: Callable[Arguments, None]) -> Callable[Arguments, None]:
        self._listeners.append(listener)
        return listener

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        for listener in self._listeners:
            listener(*args, **kwargs)


class Query(Generic[Arguments, T]):
    """A list to which any part can add."""

    def __init__(self) -> None:
        self._listeners: list[Callable[Arguments, Iterable[T]]] = []

    def listen(
        self, listener: Callable[Arguments, Iterable[T]]
    ) -> Callable[Arguments, Iterable[T]]:
        self._listeners.append(listener)
        return listener

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> list[T]:
        return [item for listener in self._listeners for item in listener(*args, **kwargs)]


@dataclass(frozen=True, kw_only=True)
class Meeting:
    name: str
    npcs: tuple[str, ...]
    """Those who came together. It is empty if Control gave them no numbers."""
    stranger: bool
    horror: bool
    nemesis_of: tuple[str, ...]


survived_harm: Hook[[Table, Figure, int]] = Hook()
"""A figure has lost so many HP and lives. It is given as it was before."""

died: Hook[[Table, Figure]] = Hook()

stressed: Hook[[Table, Operator, int, str]] = Hook()
"""Something gives an Operator so many points of Stress, for this cause."""

joined: Hook[[Table, Operator, str]] = Hook()
"""Someone of this name has joined or rejoined a conscious Operator's group."""

met: Hook[[Table, Operator, Meeting]] = Hook()

roll_edges: Query[[Parts, Operator, Trial], Edge] = Query()
"""What helps or hinders an Operator's roll, beside what is written on the sheet."""

score_in_play: Query[[Operator, Score], Sum] = Query()
"""A Stat or a Save as it now stands. Nerve alone answers."""

attack_edges: Query[[State, Operator], Edge] = Query()
"""What an Operator's attacks get from the house rules."""

roll_made: Hook[[Table, Figure, Trial]] = Hook()
"""An attack or a check that counts has been rolled, and is yet to be judged."""

calamity: Hook[[Table, Figure]] = Hook()

fight_faced: Hook[[Table, Figure]] = Hook()
"""A figure has joined a fight, or their turn in one has begun."""

weapon_used: Hook[[Table, Figure, str]] = Hook()
"""A figure has attacked with the weapon of this key."""

attack_landed: Hook[[Table, Figure, Figure, int]] = Hook()
"""An attacker has hit a target, who is given as it left them, and has taken so many HP."""

lashed_out: Hook[[Table, Operator]] = Hook()
"""An Operator must make the attack that they are compelled to, at once and at no cost."""

round_passed: Hook[[Table, str]] = Hook()
"""The fight in this Scene has gone on to a new round."""

day_began: Hook[[Table]] = Hook()

clock_struck: Hook[[Table, str, int]] = Hook()
"""A roll has earned the clock with this id so many ticks."""

spotted: Hook[[Table, Operator, Npc]] = Hook()
"""An Operator has failed to slip past an NPC, which is now alert."""

command_applied: Hook[[Table, Command]] = Hook()
"""A command has been applied and its consequences are queued. A listener can still refuse it."""

command_ended: Hook[[Table, State]] = Hook()
"""A command and its consequences are over. The state is the one from before the command."""

undone: Hook[[Table, list[tuple[Timer, datetime]]]] = Hook()
"""An undo has put entities back. Each timer that is among them comes with the time that it went."""

faults: Query[[State], str] = Query()
"""What does not hang together in a state."""
