from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from rulebook.pace.deadlines import later_by, time_between
from rulebook.pace.waits import waits
from rulebook.refusal import NotYours, Refusal
from rulebook.settings import Settings
from tests.rulebook.scenario import NOW

BERLIN = ZoneInfo("Europe/Berlin")
DAY = timedelta(hours=24)


@pytest.fixture
def fight(game):
    game.npc("Guard", weapons=("smg",))
    game.do("start_encounter", 9, 6, 3)
    return game


def go_away(game, handle, **dates):
    game.do("set_away", operator=handle, by=handle, **({"until": str(NOW + 9 * DAY)} | dates))


@pytest.mark.parametrize(
    ("start", "skip", "due"),
    [
        ("2030-01-11 18:00", False, "2030-01-12 18:00"),
        ("2030-01-11 18:00", True, "2030-01-14 18:00"),
        ("2030-01-12 09:00", True, "2030-01-15 00:00"),
        ("2030-03-30 18:00", False, "2030-03-31 19:00"),
        ("2030-03-29 18:00", True, "2030-04-01 18:00"),
        ("2030-10-26 18:00", False, "2030-10-27 17:00"),
    ],
)
def test_a_deadline_is_real_hours_less_weekends_across_daylight_saving(start, skip, due):
    settings = Settings(skip_weekends=skip, time_zone="Europe/Berlin")
    start, due = (datetime.fromisoformat(each).replace(tzinfo=BERLIN) for each in (start, due))
    assert later_by(DAY, start, settings) == due
    assert time_between(start, due.astimezone(UTC), settings) == DAY


def test_at_the_deadline_the_turn_goes_to_full_defense_and_the_log_says_so(fight):
    fight.wait_it_out()
    assert (fight.now, fight.place("Kit").full_defense, fight.encounter.active) == (
        NOW + DAY,
        True,
        "Mox",
    )
    assert "Standing order · No word from them, so: Full Defense." in fight.read_by("Mox")


def test_a_standing_order_can_attack_and_an_npc_follows_its_stance(fight):
    fight.given("Kit", weapons=("katana",))
    fight.do("set_standing_orders", operator="Kit", turn="attack", by="Kit")
    fight.wait_it_out(7, 5, 6, 4, 3)
    assert fight["Guard"].hp == 15
    fight.end_turn()
    fight.wait_it_out(1, 2, 3, 4, 9, 6, 3)
    assert fight.event("attacked").subject == "Guard"


def test_with_no_deadline_nothing_is_timed(fight):
    fight.do("change_settings", set={"deadline_hours": 0})
    assert fight.timers == []


def test_a_live_fight_that_nobody_answers_pauses_after_one_round(fight):
    fight.wait_it_out()
    fight.wait_it_out()
    fight.wait_it_out(1, 2, 3, 4, 9, 6, 3)
    assert (fight.timers, [each.kind for each, _ in waits(fight.state)]) == (
        [],
        ["turn", "stalled"],
    )
    fight.end_turn()
    assert len(fight.timers) == 1


def test_someone_who_is_away_is_not_waited_for_until_they_are_back(fight):
    go_away(fight, "Mox")
    fight.end_turn()
    fight.wait_it_out()
    assert (fight.now, fight.encounter.active) == (NOW, "Guard")
    fight.do("end_encounter")
    fight.wait_it_out()
    assert (fight.now, fight.read_by("Kit")) == (NOW + 9 * DAY, "Mox is back.")


def test_an_absence_that_starts_during_a_wait_ends_it(fight):
    go_away(fight, "Kit", starts=str(NOW + DAY / 4))
    fight.wait_it_out()
    fight.wait_it_out()
    assert (fight.now, fight.encounter.active) == (NOW + DAY / 4, "Mox")


def test_a_paused_campaign_keeps_the_time_that_each_clock_had_left(fight):
    fight.now += DAY / 4
    fight.do("pause_campaign")
    assert not any(each.runs for each in fight.timers)
    fight.now += 5 * DAY
    fight.do("resume")
    assert fight.timers[0].due == NOW + 6 * DAY


def test_downtime_stands_still_in_a_pause_and_can_be_extended_in_one(game):
    game.end_mission()
    game.do("start_downtime", seconds=60)
    game.do("pause_campaign")
    game.now += DAY
    game.do("extend_downtime", seconds=30)
    game.do("resume")
    assert game.timers[0].due == game.now + timedelta(seconds=90)


def test_a_paused_scene_stops_play_and_its_deadline_but_not_talk(fight):
    fight.do("pause_scene", by="Mox")
    assert not fight.timers[0].runs
    for tag, fields in (("end_turn", {"combatant": "Kit"}), ("post", {"text": "I go on."})):
        with pytest.raises(Refusal, match="paused until Control"):
            fight.do(tag, by="Kit", **fields)
    fight.do("post", text="All well?", ooc=True, by="Kit")
    fight.do("post", text="/w Control: Not that, please.", by="Mox")
    with pytest.raises(NotYours):
        fight.do("resume", scene=fight["Kit"].scene, by="Kit")
    fight.do("resume", scene=fight["Kit"].scene)
    assert fight.timers[0].runs


def test_luck_is_spent_once_on_an_initiative_under_the_standing_order(game):
    game.do("set_standing_orders", operator="Kit", reroll_below=4)
    game.do("start_encounter", 3, 5, 2)
    assert (game["Kit"].luck, game.place("Kit").initiative) == (2, 2)


def test_requested_rolls_can_be_made_at_once(game):
    game.do("set_standing_orders", operator="Kit", auto_roll=True)
    game.do("request_roll", score="speed")
    game.wait_it_out(12)
    assert (game.now, game.prompts) == (NOW, [("requested_roll", "Mox")])


@pytest.mark.parametrize(
    ("when", "dice", "left"), [("never", [], 3), ("own", [], 3), ("any", [6, 6], 1)]
)
def test_prophecy_dice_are_spent_by_standing_order(game, when, dice, left):
    game.distort("Mox", "prophecy")
    game.given("Mox", prophecy_dice=3)
    game.do("set_standing_orders", operator="Mox", prophecy=when)
    game.check("Kit", "speed", 48)
    game.wait_it_out(*dice)
    assert (game["Mox"].prophecy_dice, game["Kit"].conviction) == (left, 20 if dice else 19)
