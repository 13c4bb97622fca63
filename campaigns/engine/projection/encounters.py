"""A fight as one viewer may see it, and Control's preparations, which only Control may."""

from dataclasses import dataclass

from campaigns.engine.projection.pace import OrdersView, project_orders
from rulebook.board.actions import Option, options
from rulebook.board.encounter import Combatant, Encounter
from rulebook.board.scene_maps import known_map, map_in
from rulebook.combat.attack import attack_cost
from rulebook.combat.initiative import cannot_reroll
from rulebook.combat.prepared import Prepared
from rulebook.combat.templates import Template, every_starter, starters_of
from rulebook.figures import Figure, Npc
from rulebook.maps.grid import Grid, Square
from rulebook.pace.orders import all_orders
from rulebook.seat import Seat
from rulebook.secrecy import knows_of
from rulebook.state import State

_CONDITIONS = {
    "cover": "In cover",
    "full_defense": "Full Defense",
    "knocked_down": "Knocked down",
    "jammed": "Jammed",
    "rattled": "Rattled",
}


@dataclass(frozen=True, kw_only=True)
class CombatantView:
    id: str
    handle: str
    npc: bool
    square: Square | None
    initiative: int
    rank: str
    """The initiative as the board shows it."""
    ap: int
    attack_ap: int
    done: bool
    can_reroll: bool
    conditions: tuple[str, ...]
    cover: bool
    full_defense: bool
    handed_in: bool
    orders: OrdersView | None
    """Only for those who can act for them."""


@dataclass(frozen=True, kw_only=True)
class EncounterView:
    id: str
    scene: str
    pace: str
    next_pace: str | None
    held: bool
    round: int
    turn: int
    active: str | None
    """To players, a hidden NPC's turn is nobody's."""
    combatants: tuple[CombatantView, ...]
    """In initiative order."""
    haunted: tuple[str, ...]
    grid: Grid | None
    quick_skills: tuple[str, ...]
    options: tuple[Option, ...]
    """What the active combatant can do, if the viewer can act for them."""

    @property
    def as_turns(self) -> object:
        order = [(place.id, place.done, place.can_reroll) for place in self.combatants]
        return self.id, self.round, self.turn, self.active, self.haunted, order


def project_encounter(
    state: State, encounter: Encounter, seat: Seat, *, rehearsed_from: State | None = None
) -> EncounterView:
    """Of a rehearsal, orders are still judged from the board on which they would begin."""
    known = {
        figure.id: figure for figure in encounter.figures(state) if knows_of(state, seat, figure)
    }
    active = known.get(encounter.active or "")
    acts = active and (seat.is_control or active.is_played_by(seat))
    return EncounterView(
        id=encounter.id,
        scene=encounter.scene,
        pace=encounter.pace,
        next_pace=encounter.next_pace,
        held=encounter.held,
        round=encounter.round,
        turn=encounter.turn,
        active=active.id if active else None,
        combatants=tuple(
            _combatant(state, encounter, place, known[place.id], seat, rehearsed_from or state)
            for place in encounter.order(state)
            if place.id in known
        ),
        haunted=encounter.haunted,
        grid=_grid(state, encounter, seat),
        quick_skills=encounter.quick_skills,
        options=tuple(options(state, active)) if active and acts else (),
    )


def _grid(state: State, encounter: Encounter, seat: Seat) -> Grid | None:
    shown = map_in(state, encounter.scene)
    if shown is None:
        return None
    return shown.grid if seat.is_control else known_map(state, shown).grid


def _combatant(
    state: State, encounter: Encounter, place: Combatant, figure: Figure, seat: Seat, actual: State
) -> CombatantView:
    orders = all_orders(state, encounter).get(place.id)
    yours = seat.is_control or figure.is_played_by(seat)
    return CombatantView(
        handed_in=bool(orders and orders.handed_in and (yours or not isinstance(figure, Npc))),
        orders=project_orders(actual, orders) if orders and yours else None,
        id=place.id,
        handle=figure.handle,
        npc=isinstance(figure, Npc),
        square=place.square,
        initiative=place.initiative,
        rank=state.settings.system.rank(place.initiative),
        ap=place.ap,
        attack_ap=attack_cost(state, place.id),
        done=place.done and place.id != encounter.active,
        can_reroll=not cannot_reroll(state, figure),
        conditions=tuple(name for key, name in _CONDITIONS.items() if getattr(place, key)),
        cover=place.cover,
        full_defense=place.full_defense,
    )


def project_templates(state: State, seat: Seat) -> tuple[Template, ...]:
    """Another game's starter is kept for as long as a prepared encounter has it."""
    if not seat.is_control:
        return ()
    own = sorted(state.all(Template), key=lambda template: template.profile.name.casefold())
    starters = starters_of(state.settings)
    placed = {npc.template for prepared in state.all(Prepared) for npc in prepared.npcs}
    kept = (one for key, one in every_starter().items() if key in placed and key not in starters)
    return (*own, *starters.values(), *kept)


def project_prepared(state: State, seat: Seat) -> tuple[Prepared, ...]:
    prepared = sorted(state.all(Prepared), key=lambda prepared: prepared.name.casefold())
    return tuple(prepared) if seat.is_control else ()
