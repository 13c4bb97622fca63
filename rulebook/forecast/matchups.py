"""The state from which a forecast's fights start: one Scene, with all that hid in it laid open."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import count
from random import Random

from rulebook.board.encounter import Encounter, encounter_in
from rulebook.board.positions import find_room, square_of
from rulebook.board.scene_maps import SceneMap, Situation, put_up
from rulebook.combat.encounters import leave
from rulebook.combat.npcs import spawn
from rulebook.combat.people import as_the_person, is_dead, person_in, template_for
from rulebook.combat.prepared import Placement, Prepared
from rulebook.dice.source import Dice
from rulebook.figures import Figure, Npc, Operator, an_operator_stands
from rulebook.maps.grid import Square
from rulebook.pages import PageFacts, PageFinder, no_page
from rulebook.refusal import Refusal
from rulebook.seat import CLOCK
from rulebook.standing_orders import StandingOrders
from rulebook.state import Entity, Mission, Prompt, Scene, State
from rulebook.table import Occasion, Question, Table

NO_FORECAST = "A fight whose rolls and damage are given by hand has no forecast."
IN_WORDS = (
    "Enemies follow their stances. Fog is lifted, the hidden are revealed, and doors stand open.",
    "In a prepared encounter everyone is alert. In a running fight the unaware stay out of it "
    "until something rouses them.",
    "Every Panic trigger is rolled, unless the campaign has them off.",
)


@dataclass(frozen=True)
class Matchup:
    state: State
    scene: str
    extra: str | None = None
    """The id of one more enemy, who joins as each fight begins."""
    beside: Square | None = None


def unread_occasion(prefix: str) -> Occasion:
    ids = count()
    now = datetime(2000, 1, 1, tzinfo=UTC)
    return Occasion(CLOCK, now, lambda: f"{prefix}-{next(ids)}", is_logged=False)


def is_a_foe(figure: Figure) -> bool:
    return isinstance(figure, Npc) and figure.conscious and not figure.friendly


def _placed(
    state: State, prepared: Prepared, find_page: PageFinder
) -> list[tuple[Placement, PageFacts | None]]:
    """Each with the person who it is, if any. The dead do not come."""
    placed = ((placement, person_in(placement, find_page)) for placement in prepared.npcs)
    return [(one, person) for one, person in placed if not (person and is_dead(state, person))]


def enemies_of(state: State, subject: str, find_page: PageFinder = no_page) -> dict[str, str]:
    """The names of those who can be `more` or `fewer`, by id."""
    if fight := state.find(Encounter, subject):
        return {npc.id: npc.handle for npc in fight.figures(state) if is_a_foe(npc)}
    placed = _placed(state, state.get(Prepared, subject), find_page)
    return {one.id: template_for(state, one, person).profile.name for one, person in placed}


def matchup_of(
    state: State, subject: str, *, more: str = "", fewer: str = "", find_page: PageFinder = no_page
) -> Matchup:
    """`subject` is the id of a running fight or of a prepared encounter.

    `more` is the id of an enemy of whom there is to be a second, and `fewer` of one to leave out.
    """
    if not state.settings.has.attacks:
        raise Refusal(NO_FORECAST)
    if fight := state.find(Encounter, subject):
        scene = fight.scene
        table = _as_it_stands(state, fight)
    elif prepared := state.find(Prepared, subject):
        scene = prepared.id
        table = _as_prepared(state, prepared, find_page)
    else:
        raise Refusal("There is no such fight or prepared encounter. It may be over.", field="of")
    for field, npc_id in (("more", more), ("fewer", fewer)):
        if npc_id and npc_id not in enemies_of(state, subject, find_page):
            raise Refusal("That enemy is not standing in this fight.", field=field)
    extra = _copy(table, table.state.get(Npc, more)) if more else None
    beside = square_of(table.state, more)
    if fewer:
        npc = table.state.get(Npc, fewer)
        leave(table, npc)
        table.remove(npc)
    fight = encounter_in(table.state, scene)
    figures = fight.figures(table.state) if fight else table.state.all(Figure)
    if not (extra or any(map(is_a_foe, figures))):
        raise Refusal("That leaves no enemy to fight." if fewer else "It has no enemy standing.")
    if not an_operator_stands(figures):
        raise Refusal("There is no Operator standing to fight it.")
    return Matchup(table.state, scene, extra, beside)


def _workbench(state: State, kept: list[Entity]) -> Table:
    """A table with only what a fight needs, so that nothing else takes time or gets in the way."""
    settings = replace(state.settings, deadline_hours=0)
    if settings.panic_triggers == "ask":
        settings = replace(settings, panic_triggers="auto")
    orders = [replace(one, away=False) for one in state.all(StandingOrders)]
    bare = State.of(settings, state.calendar, *orders, *kept)
    table = Table(bare, Dice(Random(0)), unread_occasion("set-up"), override=False)
    table.open_to_all()
    return table


def _as_it_stands(state: State, fight: Encounter) -> Table:
    figures = [figure for figure in state.all(Figure) if figure.scene == fight.scene]
    ids = {figure.id for figure in figures}
    prompts = [one for one in state.all(Prompt) if Question.load(one.question).operator in ids]
    maps = [one for one in state.all(SceneMap) if one.scene == fight.scene]
    situations = [one for one in state.all(Situation) if one.scene == fight.scene]
    live = replace(fight, pace="live", next_pace=None)
    if fight.pace == "orders":  # Its round has been rolled for, and nobody has had a turn.
        live = replace(live, active=None)
    story: list[Entity] = [*state.all(Mission), state.scene(fight.scene)]
    table = _workbench(state, [*story, *figures, *prompts, *maps, *situations, live])
    _lay_open(table)
    foes = [npc for npc in state.all(Npc) if fight.combatant(npc.id) and is_a_foe(npc)]
    if all(npc.unaware for npc in foes):
        for npc in foes:
            table.change(npc, unaware=False)
    return table


def _as_prepared(state: State, prepared: Prepared, find_page: PageFinder) -> Table:
    """Its Scene has its id, and each of its NPCs the id of their placement."""
    mission = state.mission or Mission(id="forecast", number=1, name=prepared.name)
    scene = Scene(id=prepared.id, mission=mission.id, number=1, name=prepared.name)
    squad = [replace(one, scene=scene.id) for one in state.all(Operator) if not one.dead]
    table = _workbench(state, [mission, scene, *squad])
    if prepared.layout:
        put_up(table, scene.id, prepared.layout)
        _lay_open(table)
    for placement, person in _placed(state, prepared, find_page):
        template = template_for(state, placement, person)
        npc = spawn(table, scene, template.profile, template.look, numbered=True, hidden=True)
        table.remove(npc)
        if person:
            npc = as_the_person(state, npc, person)
        find_room(table, table.put(replace(npc, id=placement.id)), placement.square)
    for operator in squad:
        find_room(table, operator)
    return table


def _lay_open(table: Table) -> None:
    for shown in table.state.all(SceneMap):
        doors = tuple(replace(door, open=True, secret=False) for door in shown.fittings.doors)
        table.change(shown, fittings=replace(shown.fittings, fog=False, doors=doors, pins=()))


def _copy(table: Table, npc: Npc) -> str:
    """Returns the id of an unhurt one of the same kind."""
    fresh = replace(npc, hp=npc.max_hp, dr=npc.max_dr, stacks=(), next_roll=(), unaware=False)
    number = table.state.next_number(Npc)
    return table.put(replace(fresh, id=f"like-{npc.id}", number=number, page=None)).id
