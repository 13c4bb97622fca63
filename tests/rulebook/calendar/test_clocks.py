from datetime import timedelta

import pytest

from rulebook.calendar.clocks import Clock, TickClock
from rulebook.combat.prepared import Prepared
from rulebook.refusal import NotYours, Refusal
from rulebook.state import Prompt


def start(game, segments=4, **fields):
    game.do("add_clock", name="Lockdown", segments=segments, **fields)
    return game.state.all(Clock)[-1].id


def tick(game, clock, by):
    game.play(TickClock(clock=clock, by=by))


def filled(game):
    return [clock.filled for clock in game.state.all(Clock)]


def test_a_full_clock_prompts_control_with_a_note_that_players_never_read(game):
    clock = start(game, note="The shutters drop.")
    game.do("tick_clock", clock=clock)
    assert game.read_by("Kit") == "Lockdown · 0 → 1 of 4."
    tick(game, clock, 12)
    assert game.read_by("Kit") == "Lockdown · is full."
    assert game.questions[0].text(game.state) == "Lockdown is full. The shutters drop."
    with pytest.raises(Refusal, match="already full"):
        game.do("tick_clock", clock=clock)
    game.answer("clock_filled", "empty")
    assert (filled(game), game.prompts) == ([0], [])


def test_taking_a_tick_back_withdraws_the_prompt(game):
    clock = start(game, 2)
    tick(game, clock, 2)
    tick(game, clock, -1)
    assert game.prompts == []


def test_only_control_ticks_a_clock_or_attaches_one_to_a_roll(game):
    clock = start(game)
    with pytest.raises(NotYours):
        game.do("tick_clock", by="Kit", clock=clock)
    with pytest.raises(NotYours):
        game.check("Kit", "speed", by="Kit", clock=clock)


@pytest.mark.parametrize(
    ("ticks_on", "dice", "ticks"),
    [
        ("failure", (9, 8), 0),
        ("failure", (2, 3), 1),
        ("success", (9, 8), 1),
        ("success", (2, 3), 0),
    ],
)
def test_a_requested_roll_ticks_its_clock_though_its_player_builds_it(game, ticks_on, dice, ticks):
    asked = {"skill": "tech", "difficulty": 14, "clock": start(game), "ticks_on": ticks_on}
    game.do("request_roll", operators=["Kit"], **asked)
    game.skill("Kit", *dice, request=game.state.all(Prompt)[0].id)
    assert filled(game) == [ticks]


def test_a_critical_ticks_twice(game):
    asked = {"score": "speed", "clock": start(game), "roll_now": True}
    game.do("request_roll", 77, operators=["Kit"], **asked)
    assert filled(game) == [2]


def test_a_secret_roll_does_not_show_through_a_public_clocks_line(game):
    asked = {"score": "speed", "clock": start(game), "visibility": "secret"}
    game.do("request_roll", 78, operators=["Kit"], **asked)
    assert (filled(game), "Lockdown" in game.read_by("Kit")) == ([1], False)


def test_days_and_rounds_tick_their_own_clocks(game):
    start(game, ticks="day")
    start(game, ticks="round")
    game.do("new_day")
    game.do("start_encounter", 9, 1)
    game.end_turn()
    assert filled(game) == [1, 0]
    game.end_turn(9, 1)
    assert filled(game) == [1, 1]


def test_a_clock_on_real_time_catches_up_and_stops_when_it_is_full(game):
    start(game, 3, every_seconds=60)
    began = game.now
    game.now += timedelta(seconds=150)
    game.wait_it_out()
    game.wait_it_out()
    assert (filled(game), game.timers[0].due) == ([2], began + timedelta(seconds=180))
    game.wait_it_out()
    assert (filled(game), game.timers) == ([3], [])
    game.answer("clock_filled", "empty")
    assert game.timers[0].due == game.now + timedelta(seconds=60)


def test_a_clock_that_is_started_in_a_pause_stands_still(game):
    game.do("pause_campaign")
    start(game, every_seconds=60)
    assert [timer.runs for timer in game.timers] == [False]


def test_a_clock_ends_with_its_scene_or_mission_and_takes_its_timer(game):
    for lasts in ("scene", "mission", "campaign"):
        start(game, lasts=lasts, every_seconds=60 if lasts == "scene" else None)
    game.do("end_scene")
    assert ([clock.lasts for clock in game.state.all(Clock)], game.timers) == (
        ["mission", "campaign"],
        [],
    )
    game.end_mission()
    assert [clock.lasts for clock in game.state.all(Clock)] == ["campaign"]


def test_heat_can_be_shown_as_a_clock(game):
    game.do("change_heat", amount=2)
    clock = start(game, ticks="heat")
    assert filled(game) == [2]
    game.do("change_heat", amount=5, reason="Cameras")
    assert (filled(game), game.prompts, game.read_by("Kit")) == ([4], [("clock_filled", None)], "")
    with pytest.raises(Refusal, match="Heat"):
        tick(game, clock, -1)


def test_being_spotted_ticks_the_scenes_one_alarm(game):
    start(game, alarm=True)
    start(game, alarm=True)
    game.npc("Guard", unaware=True)
    game.do("prepare_encounter", name="Yard", map=["......"] * 2)
    game.do("show_map", prepared=game.state.all(Prepared)[0].id)
    game.do("move", 1, 2, combatant="Kit", to="C1")
    assert filled(game) == [0, 1]
