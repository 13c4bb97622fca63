"""Conditions written with a +, which pile up by margin and are shaken off one at a time."""

from dataclasses import replace
from typing import ClassVar

from rulebook.dice.edges import Edge, Kind
from rulebook.events import Changed, Fact, Line
from rulebook.figures import Figure, Stack
from rulebook.limits import MOST_ITEMS, Condition, Count, Difficulty, Id
from rulebook.parts import Needs
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.table import Command, Table

MARGIN_PER_STACK = 5
MOST_STACKS = 99
CHALLENGING = 14
EDGES = {f"{kind.title()}+": kind for kind in (Kind.BOON, Kind.BANE, Kind.BOOST, Kind.BOTHER)}


def stack_edges(figure: Figure) -> list[Edge]:
    return [
        Edge(EDGES[stack.name], stack.name, stack.count)
        for stack in figure.stacks
        if stack.name in EDGES
    ]


def stack_of(figure: Figure, name: str) -> Stack | None:
    return next(
        (stack for stack in figure.stacks if stack.name.casefold() == name.casefold()), None
    )


class TooManyConditions(Fact, tag="too_many_conditions"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} can take no more conditions.")


def _set(table: Table, figure: Figure, stack: Stack, cause: str) -> None:
    old = stack_of(figure, stack.name)
    if old is None and len(figure.stacks) >= MOST_ITEMS:
        table.tell(TooManyConditions(who=figure.ref))
        return
    stack = replace(
        stack, name=old.name if old else stack.name, count=min(stack.count, MOST_STACKS)
    )
    stacks = [stack if held is old else held for held in figure.stacks]
    if old is None:
        stacks.append(stack)
    table.change(figure, stacks=tuple(held for held in stacks if held.count))
    table.tell(
        Changed.of(figure, "stacks", stack.name, old.count if old else 0, stack.count, cause)
    )


def inflict(table: Table, target_id: str, applied: Stack, margin: int) -> None:
    target = table.state.find(Figure, target_id)
    if target and not target.dead and table.has.edge_dice:
        old = stack_of(target, applied.name)
        gained = 1 + max(0, margin) // MARGIN_PER_STACK
        _set(table, target, replace(applied, count=gained + (old.count if old else 0)), "")


def shake_off(table: Table, figure_id: str, name: str) -> None:
    figure = table.figure(figure_id)
    if stack := stack_of(figure, name):
        _set(table, figure, replace(stack, count=stack.count - 1), "shaken off")


class SetStacks(Command, tag="set_stacks"):
    """Sets how many stacks of a condition someone has. A count of 0 ends it."""

    needs: ClassVar[Needs] = ("edge_dice",)

    operator: Id
    """An Operator or an NPC."""
    condition: Condition
    count: Count
    difficulty: Difficulty = CHALLENGING
    """Of a Skill check to shake one off."""

    def apply(self, table: Table) -> None:
        figure = table.figure(self.operator)
        if not (self.count or stack_of(figure, self.condition)):
            raise Refusal(f"{figure.handle} has no {self.condition}.", field="condition")
        table.head("", figure)
        _set(
            table,
            figure,
            Stack(name=self.condition, count=self.count, difficulty=self.difficulty),
            "",
        )
