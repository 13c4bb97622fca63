import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from combat.forecasts import jobs, running
from combat.models import ForecastJob


@pytest.fixture
def fight(cast):
    cast.control.do("add_npc", template="guard", count=3)
    cast.control.do("start_encounter")
    return cast.control.table()["encounters"][0]["id"]


def ask(cast, subject, **fields):
    return cast.control.api("post", "forecasts", of=subject, **fields)


def read(cast, job):
    return cast.control.bot.get(cast.control.url("api:forecast", job)).json()


def work_on(job):
    """What the worker and its process do, here in the test's own transaction."""
    ForecastJob.objects.filter(pk=job).update(status="running")
    running.play(job)


def command(cast, *flags):
    printed = StringIO()
    call_command("forecast", cast.campaign.pk, *flags, stdout=printed)
    return printed.getvalue()


def test_a_job_gives_what_the_command_does_and_changes_nothing(cast, fight):
    before = cast.control.table(), cast.kit.everything().count("orecast")
    job = ask(cast, fight, fights=20, seed=3).json()["id"]
    work_on(job)
    forecast = read(cast, job)
    printed = json.loads(command(cast, "--fights", "20", "--seed", "3", "--json"))
    assert forecast["status"] == "done"
    assert list(printed) == ["fights", "squad_wins", "any_down", "any_dead", "rounds"]
    assert printed.items() <= forecast["prospects"].items()
    assert (cast.control.table(), cast.kit.everything().count("orecast")) == before
    assert "The squad wins" in command(cast, "--fights", "5")


def test_it_stops_at_its_budget_of_time(cast, fight, monkeypatch):
    monkeypatch.setattr(running, "MOST_SECONDS", 0)
    job = ask(cast, fight).json()["id"]
    work_on(job)
    forecast = read(cast, job)
    assert (forecast["status"], forecast["prospects"]["fights"]) == ("done", 1)


def test_a_cancelled_one_keeps_the_figures_that_it_had(cast, fight, monkeypatch):
    job = ask(cast, fight).json()["id"]
    tally = running.prospects_of

    def cancel_at_the_third(matchup, played):
        if len(played) == 3:
            cast.control.api("delete", "forecast", job)
        return tally(matchup, played)

    monkeypatch.setattr(running, "REPORT_EVERY_SECONDS", 0)
    monkeypatch.setattr(running, "prospects_of", cancel_at_the_third)
    work_on(job)
    forecast = read(cast, job)
    assert (forecast["status"], forecast["prospects"]["fights"]) == ("cancelled", 2)


def test_the_same_one_is_not_played_twice_until_the_game_moves_on(cast, fight):
    first = ask(cast, fight).json()["id"]
    assert ask(cast, fight).json()["id"] == first
    cast.control.do("damage", operator=cast.kit.operator, amount=1)
    assert ask(cast, fight).json()["id"] != first
    assert (read(cast, first)["status"], read(cast, first)["is_current"]) == ("cancelled", False)


def test_one_campaign_cannot_fill_the_queue(cast, fight):
    replies = [ask(cast, fight, seed=seed) for seed in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 422]
    assert ForecastJob.objects.count() == 3


def test_a_scaled_site_says_that_it_has_no_worker_unless_one_is_busy(cast, fight, clock, settings):
    job, other = (ask(cast, fight, seed=seed).json()["id"] for seed in range(2))
    settings.REDIS_URL = "redis://127.0.0.1:1/0"
    assert read(cast, job)["fault"] == ""
    clock(seconds=10)
    assert "--queues forecasts" in cast.control.get("forecast", fight).text
    ForecastJob.objects.filter(pk=other).update(status="running")
    assert read(cast, job)["fault"] == ""


def test_one_that_a_restart_cut_off_says_so_and_can_be_asked_for_again(cast, fight, time_machine):
    job = ask(cast, fight).json()["id"]
    ForecastJob.objects.update(status="running")
    time_machine.move_to(ForecastJob.objects.get().moved_at + timedelta(minutes=2))
    assert (read(cast, job)["status"], read(cast, job)["fault"]) == ("failed", jobs.CUT_OFF)
    assert ask(cast, fight).json()["id"] != job


def test_a_fight_that_ends_before_its_turn_comes_is_not_forecast(cast, fight):
    job = ask(cast, fight).json()["id"]
    cast.control.do("end_encounter")
    work_on(job)
    assert "may be over" in read(cast, job)["fault"]
    with pytest.raises(CommandError, match="No fight is running"):
        command(cast)


def test_a_tracker_fight_says_that_it_has_none(cast, fight):
    cast.control.do("change_settings", set={"game": "cybercore"}, override=True)
    assert "has no forecast" in cast.control.get("forecast", fight).text
    assert ask(cast, fight).status_code == 422
    with pytest.raises(CommandError, match="has no forecast"):
        command(cast)


def test_a_seed_that_is_no_number_is_refused_in_words(cast, fight):
    reply = cast.control.post("forecast_results", fight, seed="lucky")
    assert reply.status_code == 422
    assert "seed" in reply.text.lower()


def test_one_that_is_started_in_the_dialog_stops_the_others(cast, fight):
    for seed in range(5):
        assert cast.control.post("forecast_results", fight, seed=seed).status_code == 200
    waiting = ForecastJob.objects.filter(status="waiting")
    assert [job.seed for job in waiting] == [4]
