from contextlib import suppress

import pytest

from rulebook.checks.degrees import Degree
from rulebook.combat.exchanges import Blow
from rulebook.dice.edges import Edge, Kind, Pool
from rulebook.dice.notation.parser import parse
from rulebook.dice.notation.roller import roll
from rulebook.dice.rolls import throw
from rulebook.nerve.traits import Outcome
from rulebook.odds import chances, notation
from rulebook.parsing import parse_command
from rulebook.refusal import NotYours, Refusal
from rulebook.sheet.terms import Organization
from rulebook.table import Occasion, Table
from tests.rulebook.odds.brute_force import every_way
from tests.rulebook.scenario import CONTROL, NOW


@pytest.mark.parametrize(
    "text",
    [
        *["2d6+3", "4d6dl1", "3d6kl2", "3d4dh", "2d20kl", "2d6ro<=2", "3d4ro1kh2", "(1d4-3)*1d6/2"],
        *[
            "-1d6/1d3",
            "1d8+1d4 adv",
            "1d6 dis4",
            "1d4+bane(6)+boost(2)",
            "1d6+boon(2)+bane(1) adv3",
        ],
    ],
)
def test_the_odds_of_an_expression_are_those_of_the_roller(text):
    die = notation.distribution(text)
    expected = every_way(lambda dice: roll(parse(text), dice).total)
    assert {total: die.probability(total) for total in die.outcomes()} == expected


@pytest.mark.parametrize("text", ["1d6!", "2d4!", "1d4+wild(d6)", "1d6rr1", "1d4! dis"])
def test_exploding_dice_are_within_a_millionth(text):
    found = notation.chances_of(notation.distribution(text))
    expected = every_way(
        lambda dice: roll(parse(text), dice).total, longest=7 if "rr" in text else 16
    )
    tolerance = 1e-6 + float(1 - sum(expected.values()))
    assert tolerance < 5e-6
    assert all(
        abs(found.get(total, 0) - expected[total]) < tolerance for total in {*found, *expected}
    )


def test_the_published_means():
    assert notation.distribution("1d20+4d12+1d6").mean() == 40
    assert round(float(notation.distribution("10d10 adv").mean()), 3) == 60.135
    assert abs(notation.distribution("1d6!").mean() - 4.2) < 1e-6


@pytest.mark.parametrize(
    "text", ["100d100", "1000d1000", "200d20kh100", "1d1000*1d1000*1d1000", "99d100!"]
)
def test_too_much_work_is_declined_before_it_is_begun(text, monkeypatch):
    monkeypatch.delattr(notation, "_die")
    with pytest.raises(Refusal, match="you can still roll it"):
        notation.distribution(text)


class _Told(Exception):
    pass


class _FirstRoll(Table):
    """Stops at the event with the outcome, before anything that follows from it is rolled."""

    def tell(self, event, to=None, cover=None):
        if event.tag in ("check_rolled", "skill_rolled"):
            self.outcome = event.outcome if event.tag == "check_rolled" else event.degree
            raise _Told


def outcomes(game, **fields):
    command, occasion = parse_command(fields), Occasion(CONTROL, NOW, str)

    def play(dice):
        table = _FirstRoll(game.state, dice, occasion, override=False)
        with suppress(_Told):
            command.apply(table)
        return table.outcome

    return every_way(play)


@pytest.mark.parametrize(
    "extras", [{}, {"boons": 1, "burn": 2}, {"banes": 2, "boosts": 1}, {"disadvantage": 1}]
)
@pytest.mark.long
def test_the_odds_of_a_stat_check_are_those_of_the_command(game, extras):
    check = {"operator": "Kit", "score": "speed", **extras}
    ways = outcomes(game, type="check", **check)
    success = ways[Outcome.SUCCESS] + ways[Outcome.CRITICAL_SUCCESS]
    assert game.odds("check", **check).chances == {
        "success": float(success),
        "critical_success": float(ways[Outcome.CRITICAL_SUCCESS]),
        "critical_failure": float(ways[Outcome.CRITICAL_FAILURE]),
        **({"distortion": float(1 - success)} if "burn" in extras else {}),
    }


@pytest.mark.parametrize("rule", ["highest", "kept"])
@pytest.mark.parametrize(
    "extras", [{"boosts": 6}, {"advantage": 1, "core": [4]}, {"disadvantage": 1, "banes": 1}]
)
@pytest.mark.long
def test_the_odds_of_a_d20_check_are_those_of_the_command(game, rule, extras):
    game.house(calamity_on=rule)
    game.given("Kit", hp=9, organization=Organization.SYNDICATE, organization_skills=("tech",))
    check = {"operator": "Kit", "skill": "tech", "kind": "d20", "difficulty": 3, **extras}
    ways = outcomes(game, type="skill_check", **check)
    assert game.odds("skill_check", **check).chances == {
        "success": float(sum(ways[each] for each in Degree if each.passed)),
        "strong_success": float(ways[Degree.STRONG_SUCCESS] + ways[Degree.EXCEPTIONAL_SUCCESS]),
        "exceptional_success": float(ways[Degree.EXCEPTIONAL_SUCCESS]),
        "calamity": float(ways[Degree.CALAMITY]),
    }


@pytest.mark.long
def test_the_odds_of_an_attack_and_of_doubles_are_those_of_the_roller():
    attack, defense = (
        Pool.of(2, 10, [Edge(Kind.CORE_OFF, "", 4)]),
        Pool.of(2, 10, [Edge(Kind.FLAT, "", 2)]),
    )
    blows = every_way(
        lambda dice: Blow.by(throw(attack, dice).attempt.net - throw(defense, dice).total)
    )
    assert chances.of_attack(attack, defense).outcomes == blows
    twice = Pool.of(2, 10, [Edge(Kind.DISADVANTAGE, "")])
    doubles = every_way(lambda dice: len(set(throw(twice, dice).attempt.naturals)) == 1)
    assert chances.of_doubles(twice) == doubles[True]


def test_the_worked_examples(game):
    game.given("Kit", mind=7, skills={"hacking": 2})
    core = game.odds("skill_check", operator="Kit", skill="hacking", difficulty=14)
    assert (core.chances, core.sources) == ({"success": 0.55}, ("+1 Mind", "+2 Hacking"))
    assert sum(bar.chance for bar in core.histogram if bar.passes) == pytest.approx(0.55)
    attack = game.odds("attack", attacker="Kit", target="Mox", weapon="smg").chances
    assert attack == {"hit": 0.4665, "critical_hit": 0.224, "doubles": 0.19}


@pytest.mark.parametrize(
    ("conviction", "panic", "distortion"),
    [(20, 0.05, 0), (3, 0.9, 0), (2, 0.95, 0.05), (0, 1, 0.1)],
)
def test_a_panic_check_shows_its_chance_of_a_distortion(game, conviction, panic, distortion):
    game.given("Kit", conviction=conviction)
    assert game.odds("panic_check", operator="Kit").chances == {
        "panic": panic,
        "distortion": distortion,
    }


def test_the_largest_roll_of_the_builder_has_odds(game):
    game.given("Kit", rank=10, core_broken=(10,) * 4, organization_skills=("tech",))
    extras = {"boons": 99, "advantage": 3, "wild": [12] * 4, "core": [12] * 2 + [10] * 8}
    odds = game.odds(
        "skill_check", operator="Kit", skill="tech", kind="d20", difficulty=240, **extras
    )
    assert 0 < odds.chances["success"] < 1


def test_a_hidden_difficulty_changes_nothing_in_a_players_odds(game):
    start, seen = game.state, []
    for difficulty in (3, 19):
        game.state = start
        game.do("request_roll", operators=["Kit"], skill="tech", difficulty=difficulty, hidden=True)
        seen.append(game.odds("skill_check", operator="Kit", skill="tech", by="Kit"))
    assert (seen[0], seen[0].chances) == (seen[1], {})


def test_an_npcs_numbers_change_nothing_in_a_players_odds_until_they_are_shown(game):
    game.npc("Guard")
    attack = {"attacker": "Kit", "target": "Guard", "weapon": "smg", "by": "Kit"}
    ordinary = game.odds("attack", **attack)
    game.given("Guard", body=10, skills={"athletics": 4})
    assert game.odds("attack", **attack) == ordinary
    game.do("show_npc", npc="Guard")
    assert game.odds("attack", **attack).chances["hit"] < ordinary.chances["hit"]


def test_nobody_gets_the_odds_of_anothers_roll(game):
    with pytest.raises(NotYours):
        game.odds("check", operator="Kit", score="speed", by="Mox")
