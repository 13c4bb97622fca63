"""Whole stretches of play by post, on a moved clock."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.engine.models import Entry, Receipt
from rulebook.board.encounter import Encounter
from rulebook.state import Timer
from tests.markup import each_of, words_in


def fight_of(cast):
    return cast.state.all(Encounter)[0]


def test_three_rounds_of_four_against_four_take_three_waits_with_one_player_silent(clock, cast):
    *answering, silent = players = [cast.kit, cast.mox, cast.seat("Juno"), cast.seat("Tallow")]
    for player in players:
        cast.control.do("adjust", operator=player.operator, set={"max_hp": 200, "hp": 200})
    cast.control.do("add_npc", name="Guard", count=4, hp=200, weapons=["light_pistol"])
    start = cast.control.do("start_encounter", pace="orders", map=["." * 12] * 6)
    attack = {"type": "attack", "target": cast.figure("Guard 1").id, "weapon": "smg"}

    for round_number in (1, 2, 3):
        assert f"Round {round_number} needs Tallow’s orders." in silent.browser.get("/").text
        for player in answering:
            clock(hours=4)
            assert (
                player.send(
                    "submit_orders", combatant=player.operator, actions=[attack]
                ).status_code
                == 200
            )
        clock(hours=7)
        assert silent.notices == [
            *(
                f"Missed: “Round {each} needs Tallow’s orders.” Instead: Full Defense."
                for each in range(1, round_number)
            ),
            f"Reminder: Round {round_number} needs Tallow’s orders.",
        ]
        assert fight_of(cast).round == round_number
        clock(hours=5)

    assert (fight_of(cast).round, timezone.now() - start.at) == (4, timedelta(days=3))
    assert not Entry.objects.filter(number__gt=start.number, person=cast.control.user).exists()
    reports = [each for each in cast.kit.log() if each["command"] == "run_round"]
    assert len(reports) == 3
    for report in reports:
        attackers = {each["subject"] for each in report["events"] if each["type"] == "attacked"}
        assert len(attackers) == 7
        assert any("Standing order" in each["line"] for each in report["events"])


def test_the_last_orders_run_the_round_before_their_reply(cast):
    cast.control.do("start_encounter", pace="orders")
    for player in (cast.kit, cast.mox):
        player.send("submit_orders", combatant=player.operator, actions=[{"type": "full_defense"}])
    assert cast.kit.table()["encounters"][0]["round"] == 2


def test_an_undone_round_has_its_orders_back_and_does_not_run_again_by_itself(clock, cast):
    cast.control.do("start_encounter", pace="orders")
    before = cast.figure("Mox")
    shot = {"type": "attack", "target": cast.mox.operator, "weapon": "frag"}
    cast.kit.do("submit_orders", combatant=cast.kit.operator, actions=[shot])
    cast.mox.do("submit_orders", combatant=cast.mox.operator, actions=[])
    cast.control.do("undo")
    clock(hours=1)
    assert (fight_of(cast).round, cast.figure("Mox")) == (1, before)
    assert all(each["handed_in"] for each in cast.kit.table()["encounters"][0]["combatants"])
    cast.kit.do("submit_orders", combatant=cast.kit.operator, actions=[])
    assert fight_of(cast).round == 2


def test_undoing_a_round_returns_what_was_written_for_the_next(cast):
    cast.control.do("start_encounter", pace="orders")
    for player in (cast.kit, cast.mox):
        player.do("submit_orders", combatant=player.operator, actions=[])
    cast.kit.do("submit_orders", combatant=cast.kit.operator, actions=[], says="Pangolin")
    cast.control.do("undo")
    assert "Not posted · Pangolin" in [each["line"] for each in cast.kit.log()[-1]["events"]]
    assert "Pangolin" not in cast.mox.everything()
    cast.control.do("run_round", encounter=fight_of(cast).id)
    assert not any(each["handed_in"] for each in cast.kit.table()["encounters"][0]["combatants"])


def test_a_player_with_two_operators_is_called_for_the_one_whose_controls_they_see(cast):
    cast.kit.recruit("Zoe")
    cast.control.do("start_encounter", pace="orders", faces=[1, 5, 9])
    for query, first, other in (({}, "Zoe", "Kit"), ({"orders": cast.kit.operator}, "Kit", "Zoe")):
        page = cast.kit.get("table", **query)
        calls = [f"Round 1 needs {handle}’s orders." for handle in (first, other)]
        assert each_of(page, ".call .yours b") == calls
        assert words_in(page, ".orders h3") == f"{first}’s orders"


def test_undoing_the_end_of_a_turn_gives_its_deadline_back(clock, cast):
    cast.fight()
    clock(hours=5)
    cast.kit.do("end_turn", combatant=cast.kit.operator)
    clock(hours=3)
    cast.control.do("undo")
    (timer,) = cast.state.all(Timer)
    assert timer.due - timezone.now() == timedelta(hours=19)


def test_a_paused_campaigns_timers_do_not_fire(clock, cast):
    cast.fight()
    cast.control.do("pause_campaign")
    clock(days=9)
    assert (fight_of(cast).active, cast.kit.notices) == (cast.kit.operator, ["It is Kit’s turn."])
    cast.control.do("resume")
    clock(hours=24)
    assert fight_of(cast).active == cast.mox.operator


def test_days_away_are_the_players_own_days(clock, cast):
    fields = {"operator": cast.kit.operator, "first": "2030-01-08", "last": "2030-01-09"}
    assert cast.kit.post("do", "set_away", zone="Asia/Tokyo", **fields).status_code == 200
    away = []
    for hours in (2, 1, 47, 1):
        clock(hours=hours)
        away.append(cast.mox.table()["operators"][0]["away"])
    assert away == [False, True, True, False]


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "UTC", "Pacific/Honolulu"])
def test_days_away_open_as_they_were_saved(clock, cast, zone):
    days = {"first": "2030-01-09", "last": "2030-01-11"}
    cast.kit.post("do", "set_away", operator=cast.kit.operator, zone=zone, **days)
    form = cast.kit.get("do", "set_away", operator=cast.kit.operator).context["form"]
    assert {name: str(form[name].value()) for name in days} == days
    assert "Kit’s days away start or end" in cast.control.get("dashboard").text
    clock(days=3)
    assert ["Kit is away until" in each.get("table").text for each in (cast.kit, cast.mox)] == [
        True,
        False,
    ]


def test_a_safety_pause_takes_the_place_of_whose_turn_it_is_in_the_top_bar(cast):
    cast.fight()
    cast.mox.do("pause_scene")
    bar = cast.kit.get("people").text
    assert ("Scene 1 is paused." in bar, "Your turn" in bar) == (True, False)


def test_a_paused_timer_shows_the_time_that_it_has_left(clock, cast):
    cast.fight()
    clock(hours=5)
    cast.control.do("pause_campaign")
    assert "paused at 19:00:00" in cast.control.get("dashboard").text


def test_nothing_records_who_paused_a_scene(cast):
    assert cast.mox.post("command", key="page", type="pause_scene").status_code == 200
    entry = Entry.objects.latest("number")
    assert (entry.person, entry.role, entry.speaker) == (None, "", "Someone")
    assert not Receipt.objects.exists()
    assert cast.control.notices == ["Someone has paused the Scene."]


def test_the_charter_takes_lines_and_veils_from_anyone_who_plays(cast):
    cast.control.post("edit_charter", charter="Post twice a week.")
    cast.kit.post("add_boundary", kind="line", text="Harm to animals")
    page = cast.spectator.get("charter").text
    assert "Post twice a week." in page
    assert page.index("Lines") < page.index("Harm to animals") < page.index("Veils")


def test_a_scene_waits_on_its_cast_after_control_posts_and_then_on_control(cast):
    def waiting(person):
        return "is waiting for your post" in person.browser.get("/").text

    cast.control.say("The door opens.")
    cast.kit.say("I go in.")
    assert "Waiting on <b>Mox</b> since" in cast.spectator.get("table").text
    assert [waiting(each) for each in (cast.control, cast.kit, cast.mox)] == [False, False, True]
    cast.mox.say("I follow.")
    assert [waiting(each) for each in (cast.control, cast.kit, cast.mox)] == [True, False, False]
    assert cast.control.notices == ["moxs-player has posted, and the Scene is waiting on you."]


def test_with_the_squad_down_nobody_is_told_to_give_orders(clock, cast):
    cast.control.do("add_npc", name="Guard")
    cast.control.do("start_encounter", pace="orders")
    for handle in ("Kit", "Mox"):
        cast.control.do("adjust", operator=cast.figure(handle).id, set={"hp": 0})
    clock(hours=1)
    page = cast.kit.get("table").text
    assert "No Operator is standing. Control can run the round, or end the fight." in page
    assert "The fight has paused, since no Operator is standing." in page
    assert "hands in orders" not in page
