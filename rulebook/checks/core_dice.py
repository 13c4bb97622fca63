"""Core dice: an organization's backing, held by Rank, broken small and spent on its Skills."""

from collections import Counter
from collections.abc import Iterable
from typing import ClassVar

from rulebook.dice.edges import LADDER, DieSize, Edge, Kind
from rulebook.events import Fact, Line
from rulebook.figures import Figure, Operator
from rulebook.limits import Id
from rulebook.parts import Needs
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.sheet.terms import Organization, skill_label
from rulebook.state import State
from rulebook.table import FigureCommand, Table

GIVES_ADVANTAGE = 10


def whole_dice(rank: int) -> tuple[int, int]:
    """How many dice a Rank holds, and their size."""
    return (1, LADDER[rank - 1]) if rank <= len(LADDER) else (rank - len(LADDER) + 1, LADDER[-1])


def pieces(sides: int, into: int) -> int:
    return 1 << (LADDER.index(sides) - LADDER.index(into))


def held(operator: Operator) -> Counter[int]:
    """The dice in hand, by size. Pieces are always smaller than whole dice, so size tells which."""
    count, sides = whole_dice(operator.rank)
    broken = [into for into in operator.core_broken if into < sides][:count]  # Rank can fall.
    dice = Counter({sides: count - len(broken)})
    for into in broken:
        dice[into] += pieces(sides, into)
    return dice - Counter(operator.core_spent)


def worded(dice: Iterable[int] | Counter[int]) -> str:
    counts = sorted(Counter(dice).items(), reverse=True)
    return " + ".join(f"{count}d{sides}" for sides, count in counts) or "none"


def objection(figure: Figure, skill: str | None, sizes: tuple[int, ...], used: int = 0) -> str:
    """Why these dice cannot go on this roll, or nothing if they can."""
    if not sizes:
        return ""
    if not isinstance(figure, Operator):
        raise Refusal("NPCs have no Core dice.", field="core")
    if skill not in figure.organization_skills:
        served = ", ".join(map(skill_label, figure.organization_skills)) or "none on the sheet"
        return f"Core dice serve only the organization’s Skills: {served}."
    if used + len(sizes) > figure.rank:
        return f"Rank {figure.rank} allows {figure.rank} of them on one roll."
    if Counter(sizes) - held(figure):
        return f"{figure.handle}’s Core dice are: {worded(held(figure))}."
    return ""


def comes_off(operator: Operator, skill: str | None) -> bool:
    """Whether the dice come off what is rolled against, instead of adding to the roll."""
    return (operator.organization is Organization.SYNDICATE) != (skill in operator.core_exceptions)


def core_edges(
    figure: Figure, skill: str | None, sizes: tuple[int, ...], *, late: bool = False
) -> list[Edge]:
    if not (sizes and isinstance(figure, Operator)):
        return []
    source = figure.organization_name or f"the {figure.organization.label}"
    kind = Kind.CORE_OFF if comes_off(figure, skill) else Kind.CORE
    edges = [Edge(kind, source, sides) for sides in sizes]
    if max(sizes) >= GIVES_ADVANTAGE and not late:
        edges.append(Edge(Kind.ADVANTAGE, "a large Core die"))
    return edges


class CoreSpent(Fact, tag="core_spent"):
    who: Ref
    spent: tuple[int, ...]
    left: tuple[int, ...]

    def line(self) -> Line:
        return Line(text=f"{self.who} spends {worded(self.spent)}; left: {worded(self.left)}.")


def spend(table: Table, operator_id: str, sizes: tuple[int, ...]) -> None:
    if sizes:
        operator = table.operator(operator_id)
        operator = table.change(operator, core_spent=(*operator.core_spent, *sizes))
        table.tell(CoreSpent(who=operator.ref, spent=sizes, left=tuple(held(operator).elements())))


def ways_to_break(operator: Operator) -> dict[int, int]:
    sides = whole_dice(operator.rank)[1]
    smaller = [size for size in reversed(LADDER) if size < sides]
    return {size: pieces(sides, size) for size in smaller} if held(operator)[sides] else {}


def may_break(state: State, operator: Operator) -> bool:
    return state.mission is None or operator.briefing


def end_briefing(table: Table, figure: Figure) -> None:
    if isinstance(figure, Operator) and figure.briefing:
        table.change(figure, briefing=False)


class CoreBroken(Fact, tag="core_broken"):
    who: Ref
    sides: int
    into: int
    held: tuple[int, ...]

    def line(self) -> Line:
        count = pieces(self.sides, self.into)
        return Line(text=f"1d{self.sides} into {count}d{self.into}; now {worded(self.held)}.")


class BreakCoreDie(FigureCommand, tag="break_core_die"):
    """Breaks a whole Core die into pieces with `into` sides, in Downtime or at the briefing."""

    needs: ClassVar[Needs] = ("edge_dice",)

    operator: Id
    into: DieSize

    @property
    def actor(self) -> str:
        return self.operator

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        sides = whole_dice(operator.rank)[1]
        table.head("breaks a Core die", operator)
        if not held(operator)[sides]:
            raise Refusal(
                f"{operator.handle} has no whole die left, and pieces do not break again."
            )
        if self.into >= sides:
            raise Refusal(f"A d{sides} breaks only into smaller dice.", field="into")
        table.require(
            may_break(table.state, operator),
            f"{operator.handle} has rolled in this Mission. Core dice break before that, "
            "or in Downtime.",
        )
        operator = table.change(operator, core_broken=(*operator.core_broken, self.into))
        in_hand = tuple(held(operator).elements())
        table.tell(CoreBroken(who=operator.ref, sides=sides, into=self.into, held=in_hand))
