"""Starting an encounter: with whoever is in the Scene, or as it was prepared."""

from collections import Counter, defaultdict
from typing import Annotated

from pydantic import Field

from rulebook import hooks
from rulebook.board.encounter import Encounter, Pace, encounter_in
from rulebook.combat.encounters import enlist, require_free_to_fight
from rulebook.combat.hiding import make_an_entrance
from rulebook.combat.npcs import announce_arrival, spawn
from rulebook.combat.prepared import Prepared
from rulebook.combat.templates import template_of
from rulebook.combat.turns import begin_round
from rulebook.figures import Figure, Npc, Operator
from rulebook.limits import MOST_NPCS, MOST_OPERATORS, Id
from rulebook.maps.grid import Drawing, Grid, Square, require_floor
from rulebook.refusal import Refusal
from rulebook.secrecy import in_sight
from rulebook.state import Scene, State
from rulebook.table import Command, Table


class StartEncounter(Command, tag="start_encounter"):
    """Starts a fight in a Scene, and rolls initiative.

    A list that is left out means all who are in the Scene. `places` maps ids to squares.
    """

    scene: Id | None = None
    operators: Annotated[tuple[Id, ...], Field(max_length=MOST_OPERATORS)] | None = None
    """Left out, every living Operator in the Scene."""
    npcs: Annotated[tuple[Id, ...], Field(max_length=MOST_NPCS)] | None = None
    """Left out, every living NPC in the Scene."""
    pace: Pace = "live"
    prepared: Id | None = None
    map: Drawing | None = None
    places: Annotated[dict[Id, Square], Field(max_length=MOST_OPERATORS + MOST_NPCS)] = {}  # noqa: RUF012

    def _present(self, state: State, scene: Scene) -> list[Figure]:
        figures: list[Figure] = []
        if self.operators is None:
            figures += [operator for operator in state.cast(scene.id) if not operator.dead]
        figures += [
            state.get(Operator, operator_id) for operator_id in dict.fromkeys(self.operators or ())
        ]
        if self.npcs is None:
            figures += [npc for npc in state.all(Npc) if npc.scene == scene.id and not npc.dead]
        figures += [state.get(Npc, npc_id) for npc_id in dict.fromkeys(self.npcs or ())]
        for figure in figures:
            require_free_to_fight(state, figure, scene)
        return figures

    def _grid(self, prepared: Prepared | None, figures: list[Figure]) -> Grid | None:
        grid = Grid(self.map) if self.map else prepared.grid if prepared else None
        for figure_id, square in self.places.items():
            if all(figure.id != figure_id for figure in figures):
                raise Refusal("Only those in the fight can be placed.", field="places")
            require_floor(grid, square, "places")
        return grid

    def apply(self, table: Table) -> None:
        scene = table.state.scene(self.scene)
        if encounter_in(table.state, scene.id):
            raise Refusal(f"{scene.title} already has an encounter. End it first.")
        prepared = table.state.get(Prepared, self.prepared) if self.prepared else None
        figures = self._present(table.state, scene)
        places = dict(self.places)
        grid = self._grid(prepared, figures)
        table.head("starts an encounter")
        table.set_in(scene.id)
        kinds = _bring_on(table, scene, prepared, places) if prepared else []
        figures += sorted((npc for npcs in kinds for npc in npcs), key=lambda npc: npc.number)
        if not figures:
            raise Refusal("Choose who is in the fight.", field="operators")
        encounter = table.put(
            Encounter(id=table.new_id(), scene=scene.id, grid=grid, pace=self.pace)
        )
        enlist(table, encounter, figures, places)
        begin_round(table, table.state.get(Encounter, encounter.id))
        for npcs in kinds:
            if in_sight(table.state, npcs[0]):
                make_an_entrance(table, npcs)
        for figure in figures:
            hooks.fight_faced(table, figure)


def _bring_on(
    table: Table, scene: Scene, prepared: Prepared, places: dict[str, Square]
) -> list[list[Npc]]:
    """Returns the NPCs by kind. Hidden ones are made last, so that they leave no gap in numbers."""
    kinds: dict[tuple[str, bool], list[Npc]] = defaultdict(list)
    in_sight = Counter(placement.template for placement in prepared.npcs if not placement.hidden)
    for placement in sorted(prepared.npcs, key=lambda placement: placement.hidden):
        template = template_of(table.state, placement.template)
        npc = spawn(
            table,
            scene,
            template.profile,
            template.look,
            numbered=in_sight[placement.template] > 1,
            hidden=placement.hidden,
        )
        kinds[placement.template, placement.hidden].append(npc)
        if placement.square:
            places[npc.id] = placement.square
    for npcs in kinds.values():
        announce_arrival(table, npcs)
    return list(kinds.values())
