"""Starting an encounter, or showing a map with no fight: as the Scene is, or as it was prepared."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook import hooks
from rulebook.board.encounter import Encounter, Pace, encounter_in
from rulebook.board.positions import find_room
from rulebook.board.scene_maps import map_in, put_up
from rulebook.combat.encounters import enlist, require_free_to_fight
from rulebook.combat.npcs import announce_arrival, spawn
from rulebook.combat.people import (
    PersonAbsent,
    StatBlockTaken,
    as_the_person,
    is_dead,
    person_in,
    template_for,
)
from rulebook.combat.prepared import Placement, Prepared
from rulebook.combat.templates import template_of
from rulebook.combat.turns import begin_round
from rulebook.events import Fact, Line
from rulebook.exploring.hiding import make_an_entrance
from rulebook.exploring.sight import npcs_in
from rulebook.figures import Figure, Npc, Operator
from rulebook.limits import MOST_NPCS, MOST_OPERATORS, Id
from rulebook.maps.grid import Drawing, Grid, Square, require_floor
from rulebook.maps.layout import BARE, Layout
from rulebook.pages import PageFacts, npc_of
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.state import Scene, State
from rulebook.table import Command, Question, Table
from rulebook.tagged import added

Places = Annotated[dict[Id, Square], Field(max_length=MOST_OPERATORS + MOST_NPCS)]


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
    places: Places = {}  # noqa: RUF012
    keep_map: bool = added(False)
    """The Scene keeps a plain grid after the fight, as it does any map with more on it."""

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

    def _own_grid(
        self, table: Table, scene: Scene, prepared: Prepared | None, figures: list[Figure]
    ) -> Grid | None:
        """The fight's own grid, if the map that it brings is not put up for the whole Scene."""
        layout = Layout(grid=Grid(self.map)) if self.map else prepared.layout if prepared else None
        if layout is None:
            return None
        if self.keep_map or layout.fittings != BARE or map_in(table.state, scene.id):
            _change_the_map(table, scene, layout, [figure.id for figure in figures])
            return None
        return layout.grid

    def apply(self, table: Table) -> None:
        scene = table.state.scene(self.scene)
        if encounter_in(table.state, scene.id):
            raise Refusal(f"{scene.title} already has an encounter. End it first.")
        prepared = table.state.get(Prepared, self.prepared) if self.prepared else None
        figures = self._present(table.state, scene)
        grid = self._own_grid(table, scene, prepared, figures)
        shown = map_in(table.state, scene.id)
        places = dict(self.places)
        for figure_id, square in places.items():
            if all(figure.id != figure_id for figure in figures):
                raise Refusal("Only those in the fight can be placed.", field="places")
            require_floor(shown.ground if shown else grid, square, "places")
        if self.pace == "orders" and not table.has.attacks:
            raise Refusal("A fight whose rolls are given by hand takes no orders.", field="pace")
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
        _make_their_entrances(table, kinds)
        for figure in figures:
            hooks.fight_faced(table, figure)


class MapShown(Fact, tag="map_shown"):
    def line(self) -> Line:
        return Line(text="The map is on the table.")


class ShowMap(Command, tag="show_map"):
    """Gives a Scene its own copy of a prepared map, with its NPCs, and starts no fight.

    `places` maps ids to squares. Whoever has none goes to a starting square. The NPCs of a map
    that it replaces leave the Scene, unless they are allies or are given a place.
    """

    prepared: Id
    scene: Id | None = None
    places: Places = {}  # noqa: RUF012

    def apply(self, table: Table) -> None:
        scene = table.state.scene(self.scene)
        prepared = table.state.get(Prepared, self.prepared)
        if prepared.layout is None:
            raise Refusal(f"{prepared.name} has no map.", field="prepared")
        if encounter_in(table.state, scene.id):
            raise Refusal(f"{scene.title} has a fight. End it first.")
        places = dict(self.places)
        for figure_id, square in places.items():
            if table.figure(figure_id).scene != scene.id:
                raise Refusal(f"Only those in {scene.title} can be placed.", field="places")
            require_floor(prepared.ground, square, "places")
        table.head("shows a map")
        table.set_in(scene.id)
        _change_the_map(table, scene, prepared.layout, places)
        table.tell(MapShown())
        kinds = _bring_on(table, scene, prepared, places)
        for figure_id, square in places.items():
            find_room(table, table.figure(figure_id), square)
        _make_their_entrances(table, kinds)


class FightOffered(Question, tag="fight_offered"):
    for_control: ClassVar[bool] = True

    scene: str

    def text(self, state: State) -> str:
        return f"The squad is spotted in {state.scene(self.scene).title}. Is it a fight?"

    def choices(self, state: State) -> dict[str, str]:
        orders = {"orders": "Fight, by orders"} if state.settings.has.attacks else {}
        return {"live": "Fight, turn by turn", **orders, "no": "Not yet"}

    def answer(self, table: Table, choice: str) -> None:
        if choice != "no":
            pace: Pace = "orders" if choice == "orders" else "live"
            StartEncounter(scene=self.scene, pace=pace).apply(table)

    def is_moot(self, state: State) -> bool:
        return not state.find(Scene, self.scene) or encounter_in(state, self.scene) is not None


def _change_the_map(table: Table, scene: Scene, layout: Layout, coming: Collection[str]) -> None:
    if map_in(table.state, scene.id):
        for npc in npcs_in(table.state, scene.id):
            if npc.friendly or npc.id in coming:
                table.change(npc, patrol=())
            else:
                table.remove(npc)
    put_up(table, scene.id, layout)


def _make_their_entrances(table: Table, kinds: list[list[Npc]]) -> None:
    """Those who came on in fog are met as they come into sight."""
    for npcs in kinds:
        if not npcs[0].unseen:
            make_an_entrance(table, npcs)


def _bring_on(
    table: Table, scene: Scene, prepared: Prepared, places: dict[str, Square]
) -> list[list[Npc]]:
    """Returns the NPCs by kind. Hidden ones are made last, so that they leave no gap in numbers."""
    kinds: dict[tuple[str, bool], list[Npc]] = defaultdict(list)
    people = {placement.id: person_in(placement, table.find_page) for placement in prepared.npcs}
    in_sight = Counter(one.template for one in prepared.npcs if not (one.hidden or people[one.id]))
    for placement in sorted(prepared.npcs, key=lambda placement: placement.hidden):
        person = people[placement.id]
        if person and not _is_free_to_come(table, scene, person, placement.square, places):
            continue
        template = template_for(table.state, placement, person)
        npc = spawn(
            table,
            scene,
            template.profile,
            template.look,
            numbered=person is None and in_sight[placement.template] > 1,
            hidden=placement.hidden,
        )
        if person:
            npc = _make_the_person(table, npc, person, placement)
        if placement.unaware or placement.patrol:
            npc = table.change(npc, unaware=placement.unaware, patrol=placement.patrol)
        kinds[person.id if person else placement.template, placement.hidden].append(npc)
        if placement.square:
            places[npc.id] = placement.square
    for npcs in kinds.values():
        announce_arrival(table, npcs)
    return list(kinds.values())


def _is_free_to_come(
    table: Table, scene: Scene, person: PageFacts, square: Square | None, places: dict[str, Square]
) -> bool:
    """One who is already in this Scene is only given the square, unless they are with the squad."""
    npc = npc_of(table.state, person.id)
    if is_dead(table.state, person):
        table.tell(PersonAbsent(page=person.ref, scene=None), to=CONTROL)
    elif npc is None:
        return True
    elif npc.scene != scene.id:
        elsewhere = table.state.scene(npc.scene)
        table.tell(PersonAbsent(page=person.ref, scene=elsewhere.ref), to=CONTROL)
    elif square and not npc.friendly:
        places.setdefault(npc.id, square)
    return False


def _make_the_person(table: Table, npc: Npc, person: PageFacts, placement: Placement) -> Npc:
    table.touched.add(person.id)
    npc = table.put(as_the_person(table.state, npc, person))
    if person.stats is None:
        name = template_of(table.state, placement.template).profile.name
        table.tell(StatBlockTaken(who=npc.ref, page=person.ref, template=name), to=CONTROL)
    return npc
