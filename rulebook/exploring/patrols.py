"""An unaware NPC walks its round, one leg at a time."""

from itertools import takewhile
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.board.positions import blockers, in_the_way, routes_of, square_of, ways_of
from rulebook.board.scene_maps import require_map
from rulebook.events import Fact, Line
from rulebook.exploring.sight import npcs_in
from rulebook.exploring.walks import Gait, walk
from rulebook.figures import Npc
from rulebook.limits import Id
from rulebook.maps.grid import Square, require_floor
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.state import State
from rulebook.table import Command, Table

MOST_WAYPOINTS = 20

Patrol = Annotated[tuple[Square, ...], Field(max_length=MOST_WAYPOINTS)]


def on_patrol(state: State, scene_id: str) -> list[Npc]:
    return [npc for npc in npcs_in(state, scene_id) if npc.unaware and npc.patrol and npc.conscious]


class PatrolBlocked(Fact, tag="patrol_blocked"):
    who: Ref
    square: Square

    def line(self) -> Line:
        return Line(text=f"{self.who} finds no way to {self.square}, and skips it.")


def _walk_a_leg(table: Table, npc: Npc) -> None:
    leg = npc.leg % len(npc.patrol)
    if npc.patrol[leg] == square_of(table.state, npc.id):
        leg = (leg + 1) % len(npc.patrol)
    goal = npc.patrol[leg]
    table.change(npc, leg=(leg + 1) % len(npc.patrol))
    routes = routes_of(table.state, npc, goal=goal)
    if goal not in routes.steps:
        # Whoever stands in the only way is walked up to, and has to slip past like anyone else.
        where = ways_of(table.state, npc)
        routes = where[0].routes([where[1]], goal=goal) if where else routes
    if goal not in routes.steps:
        table.tell(PatrolBlocked(who=npc.ref, square=goal), to=CONTROL)
        return
    barred, taken = blockers(table.state, npc), in_the_way(table.state, npc)
    path = list(takewhile(lambda square: square not in barred, routes.path(goal)))
    while len(path) > 1 and path[-1] in taken:
        path.pop()
    if len(path) > 1:
        with table.within(table.room_of(npc)):
            walk(table, npc, path, Gait())


def advance_patrols(table: Table, scene_id: str) -> None:
    for npc in on_patrol(table.state, scene_id):
        _walk_a_leg(table, table.state.get(Npc, npc.id))


class AdvancePatrols(Command, tag="advance_patrols"):
    """Each unaware NPC with a patrol walks its next leg. The end of a round does this too."""

    is_routine: ClassVar[bool] = True

    scene: Id | None = None

    def apply(self, table: Table) -> None:
        shown = require_map(table.state, self.scene)
        if not on_patrol(table.state, shown.scene):
            raise Refusal("Nobody is on patrol. Give an NPC one, and mark it as unaware.")
        table.head("advances the patrols")
        table.set_in(shown.scene)
        advance_patrols(table, shown.scene)


class PatrolSet(Fact, tag="patrol_set"):
    who: Ref
    patrol: tuple[Square, ...]

    def line(self) -> Line:
        if not self.patrol:
            return Line(text=f"{self.who} keeps its post.")
        return Line(text=f"{self.who} patrols {', '.join(map(str, self.patrol))}.")


class SetPatrol(Command, tag="set_patrol"):
    """Gives an NPC the squares that it walks to in turn while it is unaware, round and round."""

    in_stories: ClassVar[bool] = False

    npc: Id
    patrol: Patrol = ()

    def apply(self, table: Table) -> None:
        npc = table.state.get(Npc, self.npc)
        for square in self.patrol:
            require_floor(require_map(table.state, npc.scene).passable, square, "patrol")
        table.change(npc, patrol=self.patrol, leg=0)
        table.set_in(npc.scene)
        table.tell(PatrolSet(who=npc.ref, patrol=self.patrol), to=CONTROL)
