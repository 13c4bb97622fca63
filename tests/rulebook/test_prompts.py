"""The step queue and blocking prompts, by way of Prophecy dice."""

from datetime import timedelta

import pytest

from rulebook.dice.source import Dice
from rulebook.prompts import LONGEST_CHAIN, run_chain
from rulebook.refusal import Refusal
from rulebook.state import Prompt
from rulebook.table import Occasion, Step, Table
from tests.rulebook.scenario import CONTROL, NOW, NoChance


@pytest.fixture
def game(game):
    game.distort("Kit", "prophecy")
    game.check("Kit", "sanity_save", 11)
    return game


def test_a_passed_sanity_save_gives_one_die_and_a_critical_three(game):
    game.check("Kit", "sanity_save", 12)
    assert game["Kit"].prophecy_dice == 4


def test_a_failure_waits_for_the_holder_and_can_be_turned(game):
    game.check("Mox", "speed", 48, burn=1)
    assert (game.prompts, game["Mox"].conviction) == ([("prophecy", "Kit")], 19)
    game.answer("prophecy", 2, 1, 3, by="Kit")
    assert (game["Mox"].conviction, game.distortions("Mox"), game["Kit"].prophecy_dice) == (
        19,
        [],
        1,
    )
    assert (game.prompts, game.timers) == ([], [])


def test_dice_that_fall_short_are_spent_and_the_consequences_follow(game):
    game.check("Mox", "speed", 48, burn=1)
    game.answer("prophecy", "1", 3, 5, by="Kit")
    assert (game["Mox"].conviction, game.distortions("Mox")) == (18, ["dissonance"])


def test_turned_doubles_are_a_critical_success(game):
    game.given("Kit", conviction=10)
    game.check("Kit", "speed", 44)
    game.answer("prophecy", 1, 5)
    assert game["Kit"].conviction == 12


@pytest.mark.parametrize(("face", "offered"), [(69, True), (70, False), (39, False)])
def test_dice_are_offered_only_when_they_could_turn_the_roll(game, face, offered):
    game.check("Kit", "speed", face)
    assert bool(game.prompts) is offered


def test_each_holder_is_asked_in_turn_the_roller_first(game):
    game.given("Mox", prophecy_dice=1)
    game.check("Mox", "speed", 45)
    game.answer("prophecy", 0, by="Mox")
    assert game.prompts == [("prophecy", "Kit")]


def test_a_blocking_prompt_holds_up_nothing_but_its_own_chain(game):
    game.check("Mox", "speed", 45)
    game.check("Mox", "strength", 98)
    assert (game["Mox"].conviction, len(game.prompts)) == (19, 1)


def test_at_the_deadline_the_default_applies(game):
    game.check("Mox", "speed", 45)
    assert game.timers[0].due == NOW + timedelta(hours=24)
    game.fire_timer()
    assert (game["Mox"].conviction, game["Kit"].prophecy_dice, game.prompts) == (19, 3, [])


def test_a_campaign_can_have_no_deadline(game):
    game.house(deadline_hours=0)
    game.check("Mox", "speed", 45)
    assert (len(game.prompts), game.timers) == (1, [])


def test_a_prompt_is_answered_once(game):
    game.check("Mox", "speed", 45)
    (prompt,) = game.state.all(Prompt)
    game.answer("prophecy", 0)
    with pytest.raises(Refusal, match="no longer open"):
        game.do("answer", prompt=prompt.id, choice=0)


def test_no_chain_outlives_its_scene(game):
    game.check("Mox", "speed", 45)
    game.do("end_scene")
    assert (game["Mox"].conviction, game.prompts, game.timers) == (19, [], [])


def test_the_rest_of_the_queue_waits_behind_a_blocking_prompt(game):
    game.add("Juno")
    game.given("Kit", prophecy_dice=0)
    game.distort("Mox", "flashbacks")
    game.given("Mox", conviction=5)
    game.check("Mox", "fear_save", 80, 14, burn=1)
    assert (game.prompts, game.distortions("Mox")) == ([("nearest", "Mox")], ["flashbacks"])
    game.answer("nearest", "Juno", 5)
    assert game.distortions("Mox") == ["flashbacks", "dissonance"]


class Echo(Step, tag="test_echo"):
    def run(self, table):
        table.announce("echo", "")
        table.then(self)


def test_an_endless_chain_stops_and_is_handed_to_control(game):
    table = Table(
        game.state, Dice(NoChance()), Occasion(CONTROL, NOW, iter("ab").__next__), override=False
    )
    table.then(Echo())
    run_chain(table)
    game.state = table.state
    assert sum(each.event.what == "echo" for each in table.told) == LONGEST_CHAIN
    assert game.prompts == [("long_chain", None)]
    game.answer("long_chain", "stop")
    assert game.prompts == []
