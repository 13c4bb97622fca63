"""Who joins the group, and who or what is met: the moments that several effects hang on."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated

from pydantic import BaseModel, Field

from rulebook import hooks
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Npc, Operator
from rulebook.hooks import Meeting
from rulebook.limits import MOST_OPERATORS, Id, OptionalName
from rulebook.refusal import Refusal
from rulebook.secrecy import in_sight
from rulebook.table import Command, Table


class Tags(BaseModel):
    """What Control says that a newcomer is."""

    joins: bool = False
    """It joins the squad's group, as an ally or a hanger-on."""
    stranger: bool = False
    """A stranger or a known enemy."""
    horror: bool = False
    """A biomechanical horror, or a powerful thing of Voidspace."""
    nemesis_of: Annotated[tuple[Id, ...], Field(max_length=MOST_OPERATORS)] = ()

    def require_nemeses(self, table: Table) -> None:
        for operator in map(table.operator, self.nemesis_of):
            if not operator.has("nemesis"):
                raise Refusal(f"{operator.handle} has no Nemesis.", field="nemesis_of")


def _awake(table: Table, operators: Iterable[Operator]) -> list[Operator]:
    return [now for operator in operators if (now := table.operator(operator.id)).conscious]


def someone_joins(table: Table, group: Iterable[Operator], name: str) -> None:
    for operator in _awake(table, group):
        hooks.joined(table, operator, name)


def meet(table: Table, witnesses: Iterable[Operator], meeting: Meeting) -> None:
    for operator in _awake(table, witnesses):
        hooks.met(table, operator, meeting)


def meeting_of(*npcs: Npc) -> Meeting:
    """NPCs of one kind who come together are one meeting."""
    first = npcs[0]
    return Meeting(
        name=", ".join(npc.handle for npc in npcs),
        npcs=tuple(npc.id for npc in npcs),
        stranger=first.stranger,
        horror=first.horror,
        nemesis_of=first.nemesis_of,
    )


def arrive(table: Table, arrivals: list[Operator], scene_id: str | None) -> None:
    """Operators have entered a Scene. Each side gains company, and they meet whatever is there."""
    coming = {operator.id for operator in arrivals}
    there = [
        operator
        for operator in table.state.cast(scene_id)
        if operator.id not in coming and not operator.dead
    ]
    living = [operator for operator in arrivals if not operator.dead]
    if there and living:
        someone_joins(table, there, ", ".join(operator.handle for operator in living))
        someone_joins(table, living, ", ".join(operator.handle for operator in there))
    kinds: dict[object, list[Npc]] = defaultdict(list)
    for npc in table.state.all(Npc):
        if npc.scene == scene_id and not npc.dead and in_sight(table.state, npc):
            kinds[npc.stranger, npc.horror, npc.nemesis_of].append(npc)
    for npcs in kinds.values():
        meet(table, living, meeting_of(*npcs))


class Appeared(Fact, tag="appeared"):
    name: str
    npc: str | None
    joins: bool
    horror: bool

    def line(self) -> Line:
        if self.joins:
            text = "joins the group."
        elif self.horror and self.npc:
            text = "is a horror."
        else:
            text = "appears."
        tone = Tone.VOID if self.horror else Tone.PLAIN
        return Line(verdict=self.name[0].upper() + self.name[1:], text=text, tone=tone)


class Appear(Command, Tags, tag="appear"):
    """Someone shows up, or is revealed for what they are. They need no NPC's numbers.

    It takes a `scene` or an `npc`.
    """

    scene: Id | None = None
    npc: Id | None = None
    name: OptionalName = ""

    def apply(self, table: Table) -> None:
        if not (self.joins or self.stranger or self.horror or self.nemesis_of):
            raise Refusal("Say what they are: one who joins, a stranger, a horror or a Nemesis.")
        self.require_nemeses(table)
        name = self.name or ("a horror" if self.horror else "someone")
        if self.npc:
            npc = table.state.get(Npc, self.npc)
            if npc.dead:
                raise Refusal(f"{npc.handle} is dead.", field="npc")
            table.change(
                npc,
                hidden=False,
                friendly=npc.friendly or self.joins,
                stranger=npc.stranger or self.stranger,
                horror=npc.horror or self.horror,
                nemesis_of=tuple(dict.fromkeys(npc.nemesis_of + self.nemesis_of)),
            )
            if npc.out_of_sight:
                raise Refusal(f"The fog hides {npc.handle}. Place it in sight first.", field="npc")
            name = npc.handle
            scene = npc.scene
        else:
            scene = table.state.scene(self.scene).id if table.state.mission else None
        table.set_in(scene)
        table.tell(Appeared(name=name, npc=self.npc, joins=self.joins, horror=self.horror))
        if self.joins:
            someone_joins(table, table.state.cast(scene), name)
        meeting = Meeting(
            name=name,
            npcs=(self.npc,) if self.npc else (),
            stranger=self.stranger,
            horror=self.horror,
            nemesis_of=self.nemesis_of,
        )
        meet(table, table.state.cast(scene), meeting)
