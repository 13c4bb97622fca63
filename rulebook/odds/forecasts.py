"""The odds of a command, as the person who would give it may know them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from rulebook.checks.degrees import CheckKind, Degree
from rulebook.checks.roll_command import RollCommand
from rulebook.checks.skill_checks import SkillCheck
from rulebook.checks.skill_dice import usual_kind
from rulebook.checks.sources import PRACTICE
from rulebook.combat.attack import Attack, UnderScore, attack_rules
from rulebook.combat.exchanges import Blow, defense_pool
from rulebook.combat.programs import Deploy, firewall
from rulebook.dice.edges import Pool
from rulebook.dice.sums import Sum
from rulebook.figures import Figure, Operator
from rulebook.nerve.panic import PANIC_DIE, PanicCheck, row_for
from rulebook.nerve.stats_and_saves import Check
from rulebook.nerve.traits import Outcome
from rulebook.odds import chances, notation
from rulebook.odds.histogram import Bar, histogram
from rulebook.refusal import Refusal
from rulebook.seat import Seat
from rulebook.secrecy import in_sight, knows_numbers
from rulebook.state import State
from rulebook.table import Command
from rulebook.talk import FreeRoll

LABELS = {
    "success": "success",
    "critical_success": "Critical Success",
    "critical_failure": "Critical Failure",
    "strong_success": "strong or better",
    "exceptional_success": "exceptional",
    "calamity": "Calamity",
    "hit": "to hit",
    "critical_hit": "Critical Hit",
    "doubles": "doubles",
    "panic": "to Panic",
    "distortion": "a Distortion",
}


@dataclass(frozen=True, kw_only=True)
class Forecast:
    dice: str
    against: str = ""
    sources: tuple[str, ...] = ()
    chances: Mapping[str, float]
    """By the keys of `LABELS`, the main one first."""
    mean: float | None = None
    histogram: tuple[Bar, ...]
    axis: str = "total"
    caveat: str = ""


def forecast(state: State, command: Command, seat: Seat) -> Forecast:
    command.authorize(state, seat)
    command.refuse_what_is_off(state.settings.has)
    match command:
        case Check():
            return _check(state, command, seat)
        case SkillCheck():
            return _skill_check(state, command, seat)
        case Attack():
            return _attack(state, command, seat)
        case Deploy():
            return _deploy(state, command, seat)
        case RollCommand() if tn := command.tn(state):
            _refuse_if_not_allowed(state, command)
            return against_a_tn(state, command.pool(state), tn, usual_kind(state.settings))
        case PanicCheck():
            return _panic_check(state.get(Operator, command.operator))
        case FreeRoll():
            return of_expression(command.expression)
    raise Refusal("Odds are for a roll, an attack, a program, first aid and the checks.")


def of_expression(text: str) -> Forecast:
    die = notation.distribution(text)
    bars = histogram(notation.chances_of(die))
    return Forecast(dice=text, chances={}, mean=float(die.mean()), histogram=bars)


def _refuse_if_not_allowed(state: State, command: RollCommand) -> None:
    for field, objection in command.objections(state).items():
        raise Refusal(objection, field=field)


def _of_pool(pool: Pool, found: Mapping[str, Fraction | int], **rest: object) -> Forecast:
    return Forecast(
        dice=str(pool),
        sources=(*map(str, pool.modifiers), *pool.notes),
        chances={key: float(chance) for key, chance in found.items()},
        **rest,  # type: ignore[arg-type]
    )


def _check(state: State, command: Check, seat: Seat) -> Forecast:
    command, request, _ = command.in_context(state, seat)
    _refuse_if_not_allowed(state, command)
    pool = command.pool(state, request.imposed if request else ())
    goal = command.goal(state)
    odds = chances.of_d100(pool, goal.value)
    success = sum(chance for outcome, chance in odds.outcomes.items() if outcome.passed)
    found = {
        "success": success,
        "critical_success": odds.outcomes.get(Outcome.CRITICAL_SUCCESS, 0),
        "critical_failure": odds.outcomes.get(Outcome.CRITICAL_FAILURE, 0),
    }
    working = f" ({command.score.label} {goal})" if goal.parts else ""
    return _of_pool(
        pool,
        found | ({"distortion": 1 - success} if command.burn else {}),
        against=f"under {goal.value}" + working,
        histogram=histogram(odds.totals, goal.value, low_passes=True),
    )


def _skill_check(state: State, command: SkillCheck, seat: Seat) -> Forecast:
    command, request, _ = command.in_context(state, seat)
    _refuse_if_not_allowed(state, command)
    pool = command.pool(state, request.imposed if request else ())
    kind = command.kind
    hidden = command.hidden and not seat.is_control
    goal = None if hidden else command.goal(state)
    value = goal.value if goal else None
    odds = chances.of_skill(pool, kind, value, state.settings.calamity_on)

    def at_least(degree: Degree) -> Fraction | int:
        return sum(
            chance for reached, chance in odds.outcomes.items() if reached and reached >= degree
        )

    found = {"success": at_least(Degree.SUCCESS)} if goal else {}
    if goal and kind is not CheckKind.CORE:
        found["strong_success"] = at_least(Degree.STRONG_SUCCESS)
        found["exceptional_success"] = at_least(Degree.EXCEPTIONAL_SUCCESS)
    is_practice = request is None and command.mark(state, seat) == PRACTICE
    if kind is not CheckKind.CORE and not is_practice:
        found["calamity"] = odds.outcomes[Degree.CALAMITY]
    caveats = []
    if hidden:
        caveats.append(f"The {kind.target} is hidden, so the chance of success is too.")
    if kind is CheckKind.SOCIAL:
        caveats.append("These are the odds of the dice, before any bluff.")
    return _of_pool(
        pool,
        found,
        against=f"against {kind.target} {goal}" if goal else "",
        mean=sum(total * chance for total, chance in odds.totals.items()),
        histogram=histogram(odds.totals, value),
        caveat=" ".join(caveats),
    )


def against_a_tn(state: State, pool: Pool, tn: int, kind: CheckKind = CheckKind.CORE) -> Forecast:
    if kind is CheckKind.D100:
        return _under(UnderScore(pool, Sum(tn), "", is_a_save=False), "success")
    odds = chances.of_skill(pool, kind, tn, state.settings.calamity_on)
    success = sum(chance for degree, chance in odds.outcomes.items() if degree and degree.passed)
    against = f"against {kind.target} {tn}"
    return _of_pool(
        pool, {"success": success}, against=against, histogram=histogram(odds.totals, tn)
    )


def _under(roll: UnderScore, what: str) -> Forecast:
    """A Save is the target's, so the attack comes off if it fails."""
    goal = roll.goal.value
    odds = chances.of_d100(roll.pool, goal)
    passes = sum(chance for outcome, chance in odds.outcomes.items() if outcome.passed)
    found = {what: 1 - passes if roll.is_a_save else passes}
    if what == "hit" and not roll.is_a_save:
        found["critical_hit"] = odds.outcomes.get(Outcome.CRITICAL_SUCCESS, 0)
    return _of_pool(
        roll.pool,
        found,
        against=" ".join(filter(None, ("under", roll.name, str(goal)))),
        histogram=histogram(odds.totals, goal, low_passes=True),
    )


def _as_known(target: Figure, seat: Seat) -> tuple[Figure, str]:
    """An ordinary defender stands in for one whose numbers are hidden, with a word to say so."""
    if knows_numbers(seat, target):
        return target, ""
    ordinary = replace(target, mind=Figure.mind, body=Figure.body, skills={})
    return ordinary, f"Against an ordinary defender: {target.handle}’s own numbers are hidden."


def _deploy(state: State, command: Deploy, seat: Seat) -> Forecast:
    _refuse_if_not_allowed(state, command)
    pool = command.pool(state)
    if tn := command.tn(state):
        return against_a_tn(state, pool, tn)
    target, caveat = _as_known(state.get(Figure, command.target), seat)
    defense = firewall(state, target) if target.conscious else None
    odds = chances.of_attack(pool, defense)
    return _of_pool(
        pool,
        {"success": 1 - odds.outcomes.get(Blow.MISS, 0)},
        against=f"against {defense or 'an unconscious target'}",
        histogram=histogram(odds.totals, 1 if defense else min(odds.totals)),
        axis="margin" if defense else "total",
        caveat=caveat if defense else "",
    )


def _attack(state: State, command: Attack, seat: Seat) -> Forecast:
    """Of a blast, the odds against its target, or else the first enemy whom it catches."""
    _refuse_if_not_allowed(state, command)
    seen = [victim for victim in command.victims(state) if in_sight(state, victim)]
    if not seen:
        raise Refusal("The blast would catch nobody in sight.")
    attacker = state.get(Figure, command.attacker)
    seen.sort(key=lambda victim: (victim.id != command.target, not attacker.opposes(victim)))
    if roll := attack_rules(state).decided_by(state, command, seen[0]):
        return _under(roll, "hit")
    target, caveat = _as_known(seen[0], seat)
    if len(seen) > 1:
        caveat = caveat or f"Against {target.handle}. Each in the blast defends."
    pool = command.pool(state)
    defense = defense_pool(state, target, command.arm(state)) if target.conscious else None
    odds = chances.of_attack(pool, defense)
    no_doubles = (1 - chances.of_doubles(pool)) * (
        1 - (chances.of_doubles(defense) if defense else 0)
    )
    found = {
        "hit": 1 - odds.outcomes.get(Blow.MISS, 0),
        "critical_hit": odds.outcomes.get(Blow.CRITICAL_HIT, 0),
        "doubles": 1 - no_doubles,
    }
    return _of_pool(
        pool,
        found,
        against=f"against {defense or 'an unconscious target'}",
        histogram=histogram(odds.totals, 1 if defense else min(odds.totals)),
        axis="margin" if defense else "total",
        caveat=caveat if defense else "",
    )


def _panic_check(operator: Operator) -> Forecast:
    faces = range(1, PANIC_DIE + 1)
    rows = [row_for(face) for face in faces if face >= operator.conviction]
    return Forecast(
        dice=f"1d{PANIC_DIE}",
        against=f"holds under Conviction {operator.conviction}",
        chances={
            "panic": len(rows) / PANIC_DIE,
            "distortion": sum(row.distorts for row in rows) / PANIC_DIE,
        },
        histogram=histogram(
            dict.fromkeys(faces, 1 / PANIC_DIE), operator.conviction, low_passes=True
        ),
    )
