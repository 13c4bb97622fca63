"""Who takes part in an encounter, and its end."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from rulebook import hooks
from rulebook.board.encounter import (
    Combatant,
    Encounter,
    Precedence,
    change_combatant,
    combatant_of,
    encounter_in,
    encounter_of,
)
from rulebook.board.positions import find_room, squares_in
from rulebook.board.scene_maps import situation_in
from rulebook.combat.aftermath import tell_aftermath
from rulebook.combat.heat import bank_heat
from rulebook.combat.turns import pass_turn
from rulebook.events import Fact, Line
from rulebook.exploring.sight import look_around
from rulebook.figures import Figure
from rulebook.harm import die, stabilize
from rulebook.limits import Id
from rulebook.maps.grid import Square
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.state import Scene, State
from rulebook.table import Command, Question, Table
from rulebook.tolls import entrance_of


def require_free_to_fight(state: State, figure: Figure, scene: Scene) -> None:
    if figure.dead:
        raise Refusal(f"{figure.handle} is dead.")
    if encounter_of(state, figure.id):
        raise Refusal(f"{figure.handle} is already in an encounter.")
    if figure.scene != scene.id:
        raise Refusal(f"{figure.handle} is not in {scene.title}. Move them there first.")


def running(table: Table, scene_id: str | None) -> Encounter:
    scene = table.state.scene(scene_id)
    table.set_in(scene.id)
    encounter = encounter_in(table.state, scene.id)
    if encounter is None:
        raise Refusal(f"There is no encounter in {scene.title}.")
    return encounter


def enlist(
    table: Table, encounter: Encounter, figures: list[Figure], places: Mapping[str, Square]
) -> None:
    """Whoever is on the Scene's map stays where they stand, unless they are given a place."""
    standing = squares_in(table.state, encounter.scene)
    newcomers = (Combatant(id=figure.id, square=standing.get(figure.id)) for figure in figures)
    been_in = {entrance.id for entrance in encounter.entrances}
    table.change(
        encounter,
        combatants=(*encounter.combatants, *newcomers),
        entrances=(
            *encounter.entrances,
            *(entrance_of(figure) for figure in figures if figure.id not in been_in),
        ),
    )
    for figure in sorted(figures, key=lambda figure: figure.id not in places):
        table.touched.add(figure.id)
        if figure.id in places or figure.id not in standing:
            find_room(table, figure, places.get(figure.id))
    look_around(table, encounter.scene)


def _stay_on_the_map(table: Table, encounter: Encounter, combatants: Iterable[Combatant]) -> None:
    if situation := situation_in(table.state, encounter.scene):
        squares = {one.id: one.square for one in combatants if one.square}
        table.change(situation, tokens={**situation.tokens, **squares})


def join(
    table: Table, encounter: Encounter, figures: list[Figure], near: Square | None = None
) -> None:
    """Latecomers roll at once, and act this round only if their place has not passed."""
    enlist(table, encounter, figures, {figure.id: near for figure in figures if near})
    table.settings.system.roll_initiative(table, figures, encounter.round, late=True)
    reached = encounter.lowest_reached(table.state) if encounter.active else None
    for figure in figures:
        hooks.fight_faced(table, figure)
        if reached and Precedence.of(table.state, combatant_of(table.state, figure.id)) > reached:
            change_combatant(table, figure.id, done=True)


class LeftEncounter(Fact, tag="left_encounter"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} is out of the fight.")


def leave(table: Table, figure: Figure) -> None:
    encounter = encounter_of(table.state, figure.id)
    if encounter is None:
        return
    _stay_on_the_map(table, encounter, [combatant_of(table.state, figure.id)])
    rest = tuple(combatant for combatant in encounter.combatants if combatant.id != figure.id)
    encounter = table.change(encounter, combatants=rest)
    table.tell(LeftEncounter(who=figure.ref))
    _ask_if_bleeding(table, figure.id)
    if not rest:
        end_encounter(table, encounter)
    elif encounter.active == figure.id:
        pass_turn(table, encounter)


class EncounterEnded(Fact, tag="encounter_ended"):
    encounter: str
    round: int

    @property
    def subject(self) -> str:
        return self.encounter

    def line(self) -> Line:
        return Line(verdict="Aftermath", text=f"The fight ends in round {self.round}.")


def end_encounter(table: Table, encounter: Encounter) -> None:
    _stay_on_the_map(table, encounter, table.state.get(Encounter, encounter.id).combatants)
    table.remove(encounter)
    bank_heat(table, encounter)
    with table.within(table.state.readers(encounter.scene)):
        table.tell(EncounterEnded(encounter=encounter.id, round=encounter.round))
        tell_aftermath(table, encounter)
    for combatant in encounter.combatants:
        table.touched.add(combatant.id)
        _ask_if_bleeding(table, combatant.id)


def _ask_if_bleeding(table: Table, figure_id: str) -> None:
    """Outside a fight there are no rounds to bleed in, so Control says how it ends."""
    if table.figure(figure_id).bleeding:
        table.ask_once(StableOrDead(operator=figure_id))


class JoinEncounter(Command, tag="join_encounter"):
    """Brings someone into their Scene’s fight. They roll initiative at once."""

    combatant: Id

    def apply(self, table: Table) -> None:
        figure = table.figure(self.combatant)
        encounter = running(table, figure.scene)
        require_free_to_fight(table.state, figure, table.state.scene(encounter.scene))
        table.head("joins the fight", figure)
        join(table, encounter, [figure])


class LeaveEncounter(Command, tag="leave_encounter"):
    """Takes someone out of a fight. They stay in the Scene."""

    combatant: Id

    def apply(self, table: Table) -> None:
        figure = table.figure(self.combatant)
        if not encounter_of(table.state, figure.id):
            raise Refusal(f"{figure.handle} is not in an encounter.")
        table.head("", figure)
        leave(table, figure)


class NextRound(Command, tag="next_round"):
    """Moves on from a round in which nobody could act."""

    scene: Id | None = None

    def apply(self, table: Table) -> None:
        encounter = running(table, self.scene)
        if encounter.pace == "orders":
            raise Refusal("This fight runs by orders. Run the round instead.")
        if encounter.active:
            raise Refusal(f"It is {table.figure(encounter.active).handle}’s turn. End it first.")
        pass_turn(table, encounter)


class EndEncounter(Command, tag="end_encounter"):
    """Ends a Scene’s fight, and tells its aftermath."""

    scene: Id | None = None

    def apply(self, table: Table) -> None:
        table.head("ends the fight")
        end_encounter(table, running(table, self.scene))


class StableOrDead(Question, tag="stable_or_dead"):
    for_control: ClassVar[bool] = True
    keeps_audience: ClassVar[bool] = False  # Everyone can see on the sheet that they are bleeding.

    def text(self, state: State) -> str:
        return f"{state.get(Figure, self.operator).handle} is still bleeding."

    @property
    def topic(self) -> str:
        return "Still bleeding"

    def choices(self, state: State) -> dict[str, str]:
        return {"stable": "Stable", "dead": "Dead"}

    def answer(self, table: Table, choice: str) -> None:
        figure = table.figure(self.operator)
        if choice == "dead":
            die(table, figure.id)
        else:
            stabilize(table, figure)

    def is_moot(self, state: State) -> bool:
        figure = state.find(Figure, self.operator)
        return figure is None or not figure.bleeding
