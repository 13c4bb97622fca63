from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from rulebook.combat.prepared import Prepared
from rulebook.figures import Npc, Stance
from rulebook.forecast import fights
from rulebook.forecast.fights import MOST_ROUNDS, Ending, play_out
from rulebook.forecast.matchups import matchup_of, unread_occasion
from rulebook.forecast.tallies import interval, outcomes, prospects_of
from rulebook.refusal import Refusal
from tests.rulebook.scenario import Scenario


def forecast(game, subject=None, count=30, seed=0, **change):
    matchup = matchup_of(game.state, subject or game.encounter.id, **change)
    return prospects_of(matchup, list(islice(outcomes(matchup, seed), count)))


def prepare(game, template, count=1, drawing=None, **fields):
    game.do("prepare_encounter", name="Roof", map=drawing and drawing.split())
    prepared = game.state.all(Prepared)[-1].id
    game.do("prepare_npc", prepared=prepared, template=template, count=count, **fields)
    return prepared


@pytest.fixture
def fight(game):
    game.npc("Guard", weapons=("smg",))
    game.npc("Thug", weapons=("katana",))
    game.fight_on("K..+....G  M......+T", 9, 8, 2, 1)
    return game


def test_the_same_seed_gives_the_same_figures_and_the_state_is_left_alone(fight):
    before = dict(fight.state.entities)
    assert forecast(fight, seed=4) == forecast(fight, seed=4) != forecast(fight, seed=5)
    assert fight.state.entities == before


@pytest.mark.parametrize("name", ["joined", "chrome", "covenant"])
def test_a_fight_goes_the_same_way_whether_or_not_it_is_logged(name, monkeypatch):
    game = Scenario("Kit", "Mox")
    game.do("change_settings", set={"game": name, "panic_triggers": "auto"})
    prepared = prepare(game, "guard", 4, "@.+... @...+.")
    matchup = matchup_of(game.state, prepared)
    quiet = [play_out(matchup, Random(seed)) for seed in range(8)]
    monkeypatch.setattr(
        fights, "unread_occasion", lambda prefix: replace(unread_occasion(prefix), is_logged=True)
    )
    assert [play_out(matchup, Random(seed)) for seed in range(8)] == quiet
    assert len(set(quiet)) > 1


def test_one_more_enemy_is_worse_and_one_fewer_is_better(fight):
    wins = [
        forecast(fight, count=60, **change).squad_wins
        for change in ({"more": "Guard"}, {}, {"fewer": "Guard"})
    ]
    assert wins[0] < wins[1] < wins[2]


def test_the_one_whose_turn_it_is_can_be_left_out(game):
    game.npc("Guard", hp=1, max_hp=1)
    game.npc("Thug", hp=1, max_hp=1, weapons=())
    game.do("start_encounter", 1, 2, 9, 3)
    assert forecast(game, fewer="Guard").squad_wins == 1


def test_wounds_so_far_count_and_those_already_down_do_not_go_down_again(fight):
    fight.given("Mox", hp=-1, stable=True)
    fight.given("Guard", hp=0, dead=True)
    fight.given("Thug", hp=1, weapons=())
    prospects = forecast(fight)
    assert (prospects.squad_wins, prospects.any_down) == (1, 0)


def test_a_prepared_encounter_needs_no_mission_and_its_hidden_horror_brings_panic():
    game = Scenario("Kit", "Mox")
    game.given("Kit", conviction=1)
    prospects = forecast(game, prepare(game, "graft_horror", hidden=True))
    kit, mox = prospects.operators
    assert kit.panic == prospects.any_panic == 1
    assert mox.panic < 1
    assert kit.distortion > 0


def test_with_panic_triggers_off_nobody_is_checked(game):
    game.house(panic_triggers="off")
    game.given("Kit", conviction=9)
    assert forecast(game, prepare(game, "graft_horror")).any_panic == 0


def test_locked_doors_and_fog_do_not_keep_the_sides_apart(game):
    prepared = prepare(game, "hired_gun", drawing="@..... @.....", square="F1", unaware=True)
    walls = [
        {"from": [3, 0], "to": [3, 1], "kind": "wall"},
        {"from": [3, 1], "to": [3, 2], "kind": "door"},
    ]
    game.do("draw_walls", map=prepared, walls=walls)
    game.do("set_fog", map=prepared, on=True)
    assert forecast(game, prepared).squad_wins == 1


def test_a_fight_that_nobody_can_end_is_undecided(game):
    game.npc("Guard", weapons=("katana",))
    game.fight_on("K.#.G  M.#..", 3, 2, 1)
    prospects = forecast(game, count=2)
    assert (prospects.undecided, prospects.squad_wins, prospects.rounds) == (1, 0, MOST_ROUNDS)


def test_an_unaware_guard_far_away_need_not_be_beaten(game):
    game.npc("Guard", hp=1, max_hp=1, weapons=())
    game.npc("Thug", unaware=True)
    for handle in ("Kit", "Mox"):
        game.given(handle, weapons=("katana",), dr=20)
    game.fight_on("KG.#.T  M..#..", 9, 8, 2, 1)
    assert forecast(game).squad_wins == 1


def test_a_fight_by_orders_is_played_from_the_start_of_its_round(game):
    game.npc("Guard", hp=1, max_hp=1, weapons=())
    game.do("start_encounter", 9, 8, 1, pace="orders")
    prospects = forecast(game)
    assert prospects.squad_wins == 1
    assert prospects.lengths[0].won > 0.5


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"fewer": "Guard"}, "leaves no enemy"),
        ({"more": "Kit"}, "not standing in this fight"),
        ({"subject": "gone"}, "no such fight"),
    ],
)
def test_a_forecast_that_makes_no_sense_is_refused(game, change, message):
    game.npc("Guard")
    game.do("start_encounter", 9, 8, 1)
    with pytest.raises(Refusal, match=message):
        forecast(game, **change)


def test_a_tracker_fight_has_no_forecast(fight):
    fight.house(combat="tracker")
    with pytest.raises(Refusal, match="given by hand has no forecast"):
        forecast(fight)


def test_what_has_never_happened_still_has_a_margin():
    assert interval(0, 100) == pytest.approx((0, 0.037), abs=0.001)
    assert interval(0.5, 1000) == pytest.approx((0.469, 0.531), abs=0.001)


def test_an_enemy_who_flees_is_beaten(game):
    game.npc("Guard", hp=10, dr=99, stance=Stance.WARY)
    game.do("start_encounter", 1, 2, 9)
    assert play_out(matchup_of(game.state, game.encounter.id), Random(0)).ending is Ending.WON
    assert game.state.get(Npc, "Guard").hp == 10
