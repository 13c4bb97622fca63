"""What the choices for a new Operator would do to their rolls."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from random import Random

from rulebook import hooks
from rulebook.checks.degrees import CheckKind, Degree
from rulebook.checks.sources import own_edges, training
from rulebook.checks.stacks import CHALLENGING
from rulebook.combat.exchanges import Blow
from rulebook.dice.edges import Pool
from rulebook.dice.source import Dice
from rulebook.figures import Operator
from rulebook.nerve.scores import in_play
from rulebook.odds import chances
from rulebook.seat import CLOCK
from rulebook.settings import Settings
from rulebook.sheet.terms import Score, skill_label
from rulebook.sheet.weapons import UNARMED, Weapon
from rulebook.squad.creation import CreateOperator
from rulebook.state import State
from rulebook.table import Occasion, Table
from rulebook.trials import Trial


@dataclass(frozen=True)
class Prospect:
    """Each chance is in whole percent, beside its name."""

    operator: Operator
    scores: list[tuple[str, int]]
    skills: list[tuple[str, int]]
    """Against a challenging check, for each Skill that anything helps with."""
    untrained: int
    attacks: list[tuple[str, str, int]]
    """Each weapon, its damage, and the chance to hit an ordinary guard."""


def _skill_chance(state: State, operator: Operator, skill: str) -> int:
    edges = [*training(operator, skill, state.settings), *own_edges(operator, Trial(skill=skill))]
    return _to_pass(state, Pool.of(2, 10, edges))


def _to_pass(state: State, pool: Pool) -> int:
    odds = chances.of_skill(pool, CheckKind.CORE, CHALLENGING, state.settings.calamity_on)
    passing = (
        chance for degree, chance in odds.outcomes.items() if degree and degree >= Degree.SUCCESS
    )
    return round(100 * sum(passing))


def _hit_chance(state: State, operator: Operator, weapon: Weapon) -> int:
    trial = Trial(score=Score.COMBAT, skill=weapon.skill, weapon=weapon.key)
    edges = [
        *training(operator, weapon.skill, state.settings),
        *own_edges(operator, trial),
        *hooks.attack_edges(state, operator),
    ]
    odds = chances.of_attack(Pool.of(2, 10, edges), Pool.of(2, 10))
    return round(100 * (1 - odds.outcomes.get(Blow.MISS, 0)))


def prospect_of(command: CreateOperator, settings: Settings) -> Prospect:
    """They are made at an empty table, by the very rules that will make them."""
    ids = map(str, count())
    occasion = Occasion(CLOCK, datetime.min.replace(tzinfo=UTC), new_id=ids.__next__)
    table = Table(State.of(settings), Dice(Random()), occasion, override=False)
    operator = command.join(table)
    state = table.state
    helped = [
        skill
        for skill in settings.skills
        if skill in operator.skills
        or any(edge.amount for edge in own_edges(operator, Trial(skill=skill)))
    ]
    skills = [(skill_label(skill), _skill_chance(state, operator, skill)) for skill in helped]
    return Prospect(
        operator=operator,
        scores=[(score.label, in_play(operator, score).value) for score in Score],
        skills=sorted(skills, key=lambda pair: -pair[1]),
        untrained=_to_pass(state, Pool.of(2, 10)),
        attacks=[
            (weapon.name, weapon.damage, _hit_chance(state, operator, weapon))
            for weapon in operator.arms
            if weapon is not UNARMED
        ],
    )
