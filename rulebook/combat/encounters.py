"""Starting and ending an encounter, and who takes part in it."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rulebook.combat.board import (
    Combatant,
    Encounter,
    change_combatant,
    encounter_in,
    encounter_of,
)
from rulebook.combat.harm import die
from rulebook.combat.turns import begin_round, face_the_fight, pass_turn, roll_initiative
from rulebook.events import Tone
from rulebook.figures import Figure, Npc
from rulebook.limits import MOST_NPCS, MOST_OPERATORS, Id
from rulebook.refusal import Refusal
from rulebook.state import Scene, State
from rulebook.table import Command, Question, Table


def _require_free_to_fight(table: Table, figure: Figure, scene: Scene) -> None:
    if figure.dead:
        raise Refusal(f"{figure.handle} is dead.")
    if encounter_of(table.state, figure.id):
        raise Refusal(f"{figure.handle} is already in an encounter.")
    if figure.scene != scene.id:
        raise Refusal(f"{figure.handle} is not in {scene.title}. Move them there first.")


def _running(table: Table, scene_id: str | None) -> Encounter:
    scene = table.state.scene(scene_id)
    table.set_in(scene.id)
    encounter = encounter_in(table.state, scene.id)
    if encounter is None:
        raise Refusal(f"There is no encounter in {scene.title}.")
    return encounter


class StartEncounter(Command, tag="start_encounter"):
    scene: Id | None = None
    operators: Annotated[tuple[Id, ...], Field(max_length=MOST_OPERATORS)] | None = None
    """Left out, every living Operator in the Scene."""
    npcs: Annotated[tuple[Id, ...], Field(max_length=MOST_NPCS)] | None = None
    """Left out, every living NPC in the Scene."""
    pace: Literal["live", "orders"] = "live"

    def apply(self, table: Table) -> None:
        state = table.state
        scene = state.scene(self.scene)
        if self.pace != "live":
            raise Refusal("Encounters run at the live pace only.", field="pace")
        if encounter_in(state, scene.id):
            raise Refusal(f"{scene.title} already has an encounter. End it first.")
        figures: list[Figure] = []
        if self.operators is None:
            figures += [each for each in state.cast(scene.id) if not each.dead]
        figures += [table.operator(each) for each in dict.fromkeys(self.operators or ())]
        if self.npcs is None:
            figures += [each for each in state.all(Npc) if each.scene == scene.id and not each.dead]
        figures += [state.get(Npc, each) for each in dict.fromkeys(self.npcs or ())]
        for figure in figures:
            _require_free_to_fight(table, figure, scene)
        if not figures:
            raise Refusal("Choose who is in the fight.", field="operators")
        table.head("starts an encounter")
        table.set_in(scene.id)
        table.touched.update(figure.id for figure in figures)
        combatants = tuple(Combatant(id=figure.id) for figure in figures)
        begin_round(
            table, table.put(Encounter(id=table.new_id(), scene=scene.id, combatants=combatants))
        )
        for figure in figures:
            face_the_fight(table, figure)


def join(table: Table, encounter: Encounter, figures: list[Figure]) -> None:
    """Latecomers roll at once, and act this round only if their place has not passed."""
    newcomers = [Combatant(id=figure.id) for figure in figures]
    table.change(encounter, combatants=(*encounter.combatants, *newcomers))
    roll_initiative(table, encounter, figures)
    order = [each.id for each in table.state.get(Encounter, encounter.id).order(table.state)]
    for figure in figures:
        face_the_fight(table, figure)
        if encounter.active and order.index(figure.id) < order.index(encounter.active):
            change_combatant(table, figure.id, done=True)


def leave(table: Table, figure: Figure) -> None:
    encounter = encounter_of(table.state, figure.id)
    if encounter is None:
        return
    rest = tuple(each for each in encounter.combatants if each.id != figure.id)
    encounter = table.change(encounter, combatants=rest)
    table.announce("left_encounter", f"{figure.handle} is out of the fight.", about=figure)
    if not rest:
        end_encounter(table, encounter)
    elif encounter.active == figure.id:
        pass_turn(table, encounter)


def end_encounter(table: Table, encounter: Encounter) -> None:
    table.remove(encounter)
    table.announce("encounter_ended", f"The fight ends in round {encounter.round}.")
    for combatant in encounter.combatants:
        table.touched.add(combatant.id)
        if table.figure(combatant.id).bleeding:
            table.ask(StableOrDead(operator=combatant.id))


class JoinEncounter(Command, tag="join_encounter"):
    combatant: Id

    def apply(self, table: Table) -> None:
        figure = table.figure(self.combatant)
        encounter = _running(table, figure.scene)
        _require_free_to_fight(table, figure, table.state.scene(encounter.scene))
        table.head("joins the fight", figure)
        join(table, encounter, [figure])


class LeaveEncounter(Command, tag="leave_encounter"):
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
        encounter = _running(table, self.scene)
        if encounter.active:
            raise Refusal(f"It is {table.figure(encounter.active).handle}’s turn. End it first.")
        pass_turn(table, encounter)


class EndEncounter(Command, tag="end_encounter"):
    scene: Id | None = None

    def apply(self, table: Table) -> None:
        end_encounter(table, _running(table, self.scene))


class StableOrDead(Question, tag="stable_or_dead"):
    for_control: ClassVar[bool] = True

    def text(self, state: State) -> str:
        return f"{state.get(Figure, self.operator).handle} is still bleeding."

    def choices(self, state: State) -> dict[str, str]:
        return {"stable": "Stable", "dead": "Dead"}

    def answer(self, table: Table, choice: str) -> None:
        figure = table.figure(self.operator)
        if choice == "dead":
            die(table, figure.id)
        else:
            table.change(figure, stable=True)
            table.announce("stable", f"{figure.handle} is stable.", about=figure, tone=Tone.GOOD)

    def is_moot(self, state: State) -> bool:
        figure = state.find(Figure, self.operator)
        return figure is None or not figure.bleeding
