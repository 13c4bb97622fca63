"""A duel whose odds are worked out here from the rules, with none of the engine."""

from collections import Counter
from functools import cache
from itertools import islice, product

import pytest

from rulebook.forecast.matchups import matchup_of
from rulebook.forecast.tallies import interval, outcomes, prospects_of
from tests.rulebook.scenario import Scenario

KIT_HP, GUARD_HP = 12, 9
KIT_SKILL = 2


def chances_of(count, sides):
    totals = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    return {total: ways / sides**count for total, ways in totals.items()}


def penalty(hp, most):
    return 3 if 4 * hp < most else 1 if 2 * hp < most else 0


@cache
def damage(edge):
    """Of a light melee weapon, 1d6+1, to someone whom the attacker's bonuses beat by `edge`."""
    dealt = Counter()
    for (attack, p), (defense, q) in product(chances_of(2, 10).items(), repeat=2):
        margin = attack + edge - defense
        if margin <= 0:
            dealt[0] += p * q
            continue
        for total, r in chances_of(2 if margin >= 5 else 1, 6).items():
            dealt[total + 1] += p * q * r
    return dealt


def kit_strikes(kit, guard):
    edge = KIT_SKILL - penalty(kit, KIT_HP) + penalty(guard, GUARD_HP)
    return [((kit, guard - lost), p) for lost, p in damage(edge).items()]


def guard_strikes(kit, guard):
    edge = penalty(kit, KIT_HP) - penalty(guard, GUARD_HP) - KIT_SKILL
    return [((kit - lost, guard), p) for lost, p in damage(edge).items()]


@cache
def exact(kit, guard):
    """The chance that Kit wins from the start of a round, and the mean number of rounds left."""
    if min(kit, guard) <= 0:
        return float(kit > 0), 0
    after = Counter()
    # Each rolls a d10 for initiative, and an Operator wins a tie.
    for share, first, second in (
        (0.55, kit_strikes, guard_strikes),
        (0.45, guard_strikes, kit_strikes),
    ):
        for middle, p in first(kit, guard):
            for end, q in second(*middle) if min(middle) > 0 else [(middle, 1)]:
                after[end] += share * p * q
    moves_on = 1 - after.pop((kit, guard))
    wins = sum(p * exact(*end)[0] for end, p in after.items())
    rounds = 1 + sum(p * exact(*end)[1] for end, p in after.items())
    return wins / moves_on, rounds / moves_on


@pytest.mark.long
def test_the_forecast_of_a_duel_agrees_with_its_exact_odds():
    game = Scenario("Kit")
    nothing = [{"name": "Nothing", "setback": "nothing"}] * 6
    game.do("change_settings", set={"panic_triggers": "off", "doubles": nothing})
    skills = {"melee": KIT_SKILL, "athletics": KIT_SKILL}
    game.given("Kit", hp=KIT_HP, max_hp=KIT_HP, weapons=("light_melee",), skills=skills)
    game.do("save_template", name="Guard", hp=GUARD_HP, weapons=["light_melee"])
    game.do("prepare_encounter", name="Duel")
    game.do("prepare_npc", prepared="id-2", template="id-1")

    matchup = matchup_of(game.state, "id-2")
    forecast = prospects_of(matchup, list(islice(outcomes(matchup, seed=0), 1500)))

    wins, rounds = exact(KIT_HP, GUARD_HP)
    low, high = interval(forecast.squad_wins, forecast.fights)
    assert low < wins < high
    assert high - low < 0.045
    assert forecast.any_down == pytest.approx(1 - forecast.squad_wins)
    assert forecast.rounds == pytest.approx(rounds, abs=0.1)
