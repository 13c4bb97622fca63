"""How nerve answers what happens in the other parts."""

from collections.abc import Iterable, Iterator

from rulebook import hooks
from rulebook.dice.edges import Edge, Kind
from rulebook.dice.sums import Sum
from rulebook.figures import Figure, Operator
from rulebook.harm import DEADLY_DAMAGE
from rulebook.hooks import Meeting
from rulebook.nerve.compelling import lift_spent_compulsions
from rulebook.nerve.conviction import extend_trails, stress
from rulebook.nerve.effects import end_effect
from rulebook.nerve.panic import trigger_panic
from rulebook.nerve.scores import combat_bonus, in_play
from rulebook.nerve.traits import Trait, effects_of, traits_of
from rulebook.parts import Parts
from rulebook.sheet.terms import Score
from rulebook.state import State
from rulebook.table import Table
from rulebook.trials import Trial


def _awake(table: Table, operator: Operator) -> Iterable[Trait]:
    """Without nerve they keep their effects and Distortions, which do nothing."""
    return traits_of(operator) if table.has.nerve else ()


@hooks.score_in_play.listen
def _give_the_score(operator: Operator, score: Score) -> Iterator[Sum]:
    yield in_play(operator, score)


@hooks.survived_harm.listen
def _panic_at_a_deadly_hit(table: Table, figure: Figure, lost: int) -> None:
    if isinstance(figure, Operator) and lost >= DEADLY_DAMAGE:
        trigger_panic(table, figure.id, f"losing {lost} {table.settings.words.hp} to one hit")


@hooks.died.listen
def _panic_at_an_allys_death(table: Table, figure: Figure) -> None:
    if isinstance(figure, Operator):
        for ally in table.state.allies(figure):
            trigger_panic(table, ally.id, f"seeing {figure.handle} die")


@hooks.stressed.listen
def _take_stress(table: Table, operator: Operator, points: int, cause: str) -> None:
    stress(table, operator.id, points, cause)


@hooks.joined.listen
def _react_to_company(table: Table, operator: Operator, name: str) -> None:
    for trait in _awake(table, operator):
        trait.on_arrival(table, operator, name)


@hooks.met.listen
def _react_to_a_meeting(table: Table, operator: Operator, meeting: Meeting) -> None:
    if meeting.horror:
        trigger_panic(table, operator.id, f"meeting {meeting.name}")
    for trait in _awake(table, operator):
        trait.on_meeting(table, table.operator(operator.id), meeting)


@hooks.roll_edges.listen
def _edges_of_traits(has: Parts, operator: Operator, trial: Trial) -> Iterator[Edge]:
    for trait in traits_of(operator) if has.nerve else ():
        yield from trait.edges(operator, trial)


@hooks.attack_edges.listen
def _count_combat(state: State, operator: Operator) -> Iterator[Edge]:
    if state.settings.combat_counts and state.settings.nerve:
        yield Edge(Kind.FLAT, "Combat", combat_bonus(operator))


@hooks.roll_made.listen
def _use_up_effects(table: Table, figure: Figure, trial: Trial) -> None:
    if isinstance(figure, Operator) and table.has.nerve:
        for row in effects_of(figure):
            if row.is_used_by(trial):
                end_effect(table, figure.id, row)


@hooks.calamity.listen
def _react_to_an_allys_calamity(table: Table, figure: Figure) -> None:
    if isinstance(figure, Operator):
        for ally in table.state.allies(figure):
            for trait in _awake(table, ally):
                trait.after_allys_calamity(table, table.operator(ally.id))


@hooks.fight_faced.listen
def _react_to_a_fight(table: Table, figure: Figure) -> None:
    if isinstance(figure, Operator) and figure.conscious:
        for trait in _awake(table, figure):
            trait.on_fight(table, figure)


@hooks.attack_landed.listen
def _react_to_their_own_hit(table: Table, attacker: Figure, target: Figure, lost: int) -> None:
    if isinstance(attacker, Operator):
        for trait in _awake(table, table.operator(attacker.id)):
            trait.after_attack(table, table.operator(attacker.id), target, lost)


@hooks.command_ended.listen
def _tidy_up(table: Table, before: State) -> None:
    lift_spent_compulsions(table)
    extend_trails(table, before)
