"""What comes of an attack in CHROME's combat, once its one roll stands."""

from typing import ClassVar

from pydantic import BaseModel

from rulebook import hooks
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Figure
from rulebook.harm import hurt
from rulebook.nerve.stats_and_saves import Sequel
from rulebook.nerve.traits import Outcome
from rulebook.state import State
from rulebook.table import Question, Table


class BlowTold(Fact, tag="blow"):
    hits: bool
    is_doubled: bool = False

    def line(self) -> Line:
        if not self.hits:
            return Line(verdict="Miss")
        return Line(verdict="Hit", text="for double" if self.is_doubled else "", tone=Tone.HARM)


class Blow(BaseModel):
    attacker: str
    target: str | None
    damage: int
    others: tuple[str, ...]
    splash: int
    """What each of the others in a blast takes."""

    def land(self, table: Table, *, times: int = 1) -> None:
        table.tell(BlowTold(hits=True, is_doubled=times > 1))
        for victim_id in (self.target, *self.others):
            victim = table.state.find(Figure, victim_id)
            if victim and not victim.dead:
                self._wound(
                    table,
                    victim,
                    times * (self.damage if victim.id == self.target else self.splash),
                )

    def _wound(self, table: Table, victim: Figure, damage: int) -> None:
        through = max(1, damage - victim.dr)
        hurt(table, victim.id, through, absorbed=damage - through)
        struck = table.figure(victim.id)
        if attacker := table.state.find(Figure, self.attacker):
            hooks.attack_landed(table, attacker, struck, victim.hp - struck.hp)


class CombatChecked(Sequel, tag="combat_checked"):
    blow: Blow

    def run(self, table: Table) -> None:
        if self.outcome.passed:
            self.blow.land(table, times=2 if self.outcome is Outcome.CRITICAL_SUCCESS else 1)
        else:
            table.tell(BlowTold(hits=False))


class SaveMade(Sequel, tag="saved_against_a_blow"):
    blow: Blow

    def run(self, table: Table) -> None:
        if self.outcome.passed:
            table.tell(BlowTold(hits=False))
        else:
            self.blow.land(table)


class HitOrMiss(Question, tag="hit_or_miss"):
    """It holds nothing up, so that a round of orders does not decide it for Control."""

    for_control: ClassVar[bool] = True

    blow: Blow

    def text(self, state: State) -> str:
        target = state.find(Figure, self.blow.target)
        attacker = state.get(Figure, self.operator)
        return f"Does {attacker.handle} hit{f' {target.handle}' if target else ''}?"

    def choices(self, state: State) -> dict[str, str]:
        return {"hit": "It hits", "miss": "It misses"}

    def answer(self, table: Table, choice: str) -> None:
        with table.felt_from(table.figure(self.operator)):
            if choice == "hit":
                self.blow.land(table)
            else:
                table.tell(BlowTold(hits=False))

    def is_moot(self, state: State) -> bool:
        target = state.find(Figure, self.blow.target)
        is_gone = self.blow.target and (target is None or target.dead)
        return bool(is_gone or state.find(Figure, self.operator) is None)
