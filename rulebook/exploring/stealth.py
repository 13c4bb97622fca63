"""Unaware NPCs: slipping past them, and what makes them alert."""

from dataclasses import dataclass
from typing import ClassVar

from rulebook import hooks
from rulebook.board.positions import squares_in
from rulebook.checks.late_core import judge_or_offer
from rulebook.checks.skill_checks import (
    Conclude,
    HiddenDifficulty,
    JudgeSkill,
    usual_check,
)
from rulebook.checks.skill_dice import throw_skill
from rulebook.checks.sources import attribute_bonus
from rulebook.dice.edges import Edge, Kind
from rulebook.events import Fact, Line, Tone
from rulebook.exploring.sight import npcs_in
from rulebook.figures import Figure, Npc, Operator
from rulebook.limits import Id
from rulebook.maps.grid import Grid, Square
from rulebook.refs import Ref
from rulebook.seat import CONTROL
from rulebook.secrecy import in_sight
from rulebook.state import State
from rulebook.table import Command, Table

WATCH = 8
EARSHOT = 10
BASE_TN = 11
STEALTH = "stealth"


def keenness(state: State, npc: Npc) -> int:
    """The TN of slipping past it."""
    return BASE_TN + attribute_bonus(npc.mind, state.settings) + npc.skills.get("investigation", 0)


def watches(npc: Npc, operator: Operator) -> bool:
    return npc.unaware and npc.conscious and operator.conscious and npc.opposes(operator)


def first_contact(ground: Grid, walked: list[Square], other: Square) -> int | None:
    """The place in a walk of its first step that is near the other, with a clear line."""
    steps = enumerate(walked[1:], start=1)
    near = ((place, square) for place, square in steps if square.distance(other) <= WATCH)
    return next((place for place, square in near if ground.is_clear(square, other)), None)


class Alerted(Fact, tag="alerted"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} is alert.", tone=Tone.WARN)


def alert(table: Table, npc: Npc) -> None:
    if table.state.get(Npc, npc.id).unaware:
        table.change(npc, unaware=False)
        table.tell(Alerted(who=npc.ref), to=table.state.readers(npc.scene))


def make_a_noise(table: Table, maker: Figure, *places: Square | None) -> None:
    """Walls do not muffle it. With no map, everyone in the Scene is near."""
    squares = squares_in(table.state, maker.scene)
    sources = [square for square in (squares.get(maker.id), *places) if square]
    for npc in npcs_in(table.state, maker.scene):
        here = squares.get(npc.id)
        is_near = not sources or (here and min(map(here.distance, sources)) <= EARSHOT)
        if npc.conscious and is_near:
            alert(table, npc)


class Spotted(Fact, tag="spotted"):
    who: Ref
    by: Ref | None

    def line(self) -> Line:
        text = f"{self.by or 'Someone'} sees through their Stealth."
        return Line(verdict=f"{self.who} is spotted", text=text, tone=Tone.HARM)


class SlippedPast(Fact, tag="slipped_past"):
    who: Ref

    def line(self) -> Line:
        return Line(verdict=f"{self.who}’s Stealth holds", tone=Tone.GOOD)


class JudgeStealth(JudgeSkill, tag="judge_stealth"):
    watcher: str

    def run(self, table: Table) -> None:
        super().run(table)
        operator = table.operator(self.concluding.check.operator)
        watcher = table.state.find(Npc, self.watcher)
        if self.passed:
            table.tell(SlippedPast(who=operator.ref))
        elif watcher:
            watcher = table.change(watcher, unaware=False)
            with table.within(table.state.readers(operator.scene)):
                unknown = Spotted(who=operator.ref, by=None)
                table.tell(Spotted(who=operator.ref, by=watcher.ref), cover=unknown)
                hooks.spotted(table, operator, watcher)


@dataclass(frozen=True)
class Sneak:
    """A Stealth check that is rolled before a walk, since it decides how far that goes."""

    judge: JudgeStealth
    watchers: tuple[str, ...]

    @classmethod
    def rolled(
        cls, table: Table, operator: Operator, watchers: list[Npc], *, by_cover: bool
    ) -> "Sneak":
        keenest = max(watchers, key=lambda npc: keenness(table.state, npc))
        tn = max(1, keenness(table.state, keenest))
        check = usual_check(table.state, operator.id, STEALTH, tn).model_copy(
            update={"hidden": True}
        )
        boon = (Edge(Kind.BOON, "Cover"),) if by_cover else ()
        judge = JudgeStealth(
            roll=throw_skill(table, check.pool(table.state, boon), check.kind),
            goal=check.goal(table.state),
            mark="",
            concluding=Conclude(check=check, counts=True),
            watcher=keenest.id,
        )
        return cls(judge, tuple(npc.id for npc in watchers))

    def tell(self, table: Table) -> None:
        """A roll would give unseen watchers away, so against those alone it is Control's secret."""
        check = self.judge.concluding.check
        operator = table.operator(check.operator)
        assert self.judge.goal is not None
        table.tell(HiddenDifficulty(kind=check.kind, goal=self.judge.goal), to=CONTROL)
        if not any(in_sight(table.state, table.figure(npc_id)) for npc_id in self.watchers):
            with table.within(CONTROL):
                self.judge.run(table)
            return
        with table.within(table.state.readers(operator.scene)):
            check.pay(table)
            if self.judge.passed:
                self.judge.run(table)
            else:
                judge_or_offer(table, self.judge, operator, STEALTH, 0)


class AwarenessSet(Fact, tag="awareness_set"):
    who: Ref
    unaware: bool

    def line(self) -> Line:
        return Line(text=f"{self.who} is {'unaware' if self.unaware else 'alert'}.")


class SetAwareness(Command, tag="set_awareness"):
    """Marks an NPC as unaware, or as alert."""

    in_stories: ClassVar[bool] = False

    npc: Id
    unaware: bool = True

    def apply(self, table: Table) -> None:
        npc = table.change(table.state.get(Npc, self.npc), unaware=self.unaware)
        table.set_in(npc.scene)
        table.tell(AwarenessSet(who=npc.ref, unaware=self.unaware))
