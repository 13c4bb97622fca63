"""What the choices for a new Operator would do to their rolls."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import count
from random import Random

from rulebook.checks.skill_dice import SkillDice, usual_kind
from rulebook.checks.sources import own_edges
from rulebook.checks.stacks import CHALLENGING
from rulebook.combat.attack import Attack, arms_of
from rulebook.dice.edges import Edge
from rulebook.dice.source import Dice
from rulebook.figures import Figure, Npc, Operator
from rulebook.nerve.scores import in_play
from rulebook.odds.forecasts import Forecast, against_a_tn, forecast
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
    attacks: list[tuple[str, str, int | None]]
    """Each weapon, its damage, and the chance to hit an ordinary guard."""


def _to_pass(state: State, operator: Operator, skill: str, edges: list[Edge]) -> int:
    kind = usual_kind(state.settings)
    dice = SkillDice(state.settings, operator, skill, kind)
    return _percent(
        against_a_tn(state, dice.pool(edges), dice.goal(CHALLENGING).value, kind), "success"
    )


def _percent(odds: Forecast, outcome: str) -> int:
    return round(100 * odds.chances[outcome])


def _hit_chance(state: State, operator: Operator, weapon: Weapon) -> int:
    guard = Npc(id="guard", number=1, handle="Guard", hp=1, max_hp=1)
    attack = Attack(attacker=operator.id, target=guard.id, weapon=weapon.key)
    return _percent(forecast(state.including(guard), attack, CLOCK), "hit")


def prospect_of(command: CreateOperator, settings: Settings) -> Prospect:
    """They are made at an empty table, by the very rules that will make them."""
    ids = map(str, count())
    occasion = Occasion(CLOCK, datetime.min.replace(tzinfo=UTC), new_id=ids.__next__)
    table = Table(State.of(settings), Dice(Random()), occasion, override=False)
    operator = command.join(table)
    state = table.state
    has = settings.has
    edges = {skill: own_edges(has, operator, Trial(skill=skill)) for skill in settings.skills}
    skills = [
        (skill_label(skill), _to_pass(state, operator, skill, helps))
        for skill, helps in edges.items()
        if skill in operator.skills or any(edge.amount for edge in helps)
    ]
    ordinary = replace(operator, mind=Figure.mind, skills={})
    return Prospect(
        operator=operator,
        scores=[(score.label, in_play(operator, score).value) for score in Score if has.nerve],
        skills=sorted(skills, key=lambda pair: -pair[1]),
        untrained=_to_pass(state, ordinary, "tech", []),
        attacks=[
            (
                weapon.name,
                weapon.damage,
                _hit_chance(state, operator, weapon) if has.attacks else None,
            )
            for weapon in arms_of(state, operator)
            if weapon.key != UNARMED.key
        ],
    )
