"""What is hidden from a player costs them nothing, and hides nothing else from them."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.site.copies import repeat
from campaigns import membership
from campaigns.engine import games, runs
from campaigns.engine.live.updates import Watcher, updates_for
from campaigns.engine.models import Entry, Game
from campaigns.engine.projection.log import PAGE
from campaigns.watchers import seats_of_sessions
from posts.reading import MOST_COUNTED
from rulebook.seat import Role
from tests.cast import Person
from tests.posts.test_threads import found, unread_of

HIDDEN = 700


@pytest.fixture
def vault(cast):
    """A Scene that only Mox and Control read."""
    entry = cast.control.do("start_scene", operators=[cast.mox.operator], cast_only=True)
    return str(entry.scene)


def hide_a_long_talk(cast, vault):
    entry = cast.mox.do("post", text="The rain keeps on [[1d6]]", scene=vault)
    repeat(entry, HIDDEN)


@contextmanager
def counting_work():
    """Queries, and on SQLite the steps that they take, in tens."""
    work = {"steps": 0}

    def step():
        work["steps"] += 1

    if connection.vendor == "sqlite":
        connection.connection.set_progress_handler(step, 10)
    with CaptureQueriesContext(connection) as queries:
        yield work
    work["queries"] = len(queries)
    if connection.vendor == "sqlite":
        connection.connection.set_progress_handler(None, 0)


def work_of(request):
    request()
    with counting_work() as work:
        assert request().status_code == 200
    return work


def test_pages_cost_the_same_however_much_is_hidden(cast, vault):
    street = cast.kit.do("post", text="The rain begins [[1d6]]", speaker=cast.kit.operator)
    repeat(street, 60)
    cast.mox.do("post", text="Rain on the roof [[1d6]]", ooc=True)
    requests = {
        "table": lambda: cast.kit.get("table"),
        "scene": lambda: cast.kit.get("table", thread=street.scene),
        "threads": lambda: cast.kit.get("threads"),
        "search": lambda: cast.kit.get("search", q="rain"),
        "rolls of one": lambda: cast.kit.get("rolls", person="moxs-player"),
        "a full page of them": lambda: cast.kit.get("rolls", person=cast.kit.user.username),
        "rolls": lambda: cast.kit.get("rolls"),
        "home": lambda: cast.kit.browser.get("/"),
        "api": lambda: cast.kit.bot.get(cast.kit.url("api:log"), {"after": street.number + 50}),
    }
    before = {name: work_of(request) for name, request in requests.items()}
    hide_a_long_talk(cast, vault)
    for name, request in requests.items():
        work = work_of(request)
        assert work["queries"] == before[name]["queries"], name
        assert work["steps"] <= 1.2 * before[name]["steps"], name


def test_a_post_after_a_long_hidden_talk_is_unread_and_found(cast, vault):
    hide_a_long_talk(cast, vault)
    number = cast.control.do("post", text="The rain stops").number
    assert unread_of(cast.kit) == (number,)
    assert found(cast.kit, "rain") == ["The rain stops"]


def test_a_reply_after_a_long_run_of_ones_own_posts_is_unread(cast):
    repeat(cast.control.do("post", text="On and on"), 2 * MOST_COUNTED)
    number = cast.kit.do("post", text="Stop").number
    assert unread_of(cast.control) == (number,)


def test_a_quiet_scene_has_its_count_beside_a_loud_one(cast, vault):
    hide_a_long_talk(cast, vault)
    quiet = cast.kit.do("post", text="Anyone?", speaker=cast.kit.operator)
    assert unread_of(cast.control, str(quiet.scene)) == (quiet.number,)


def test_a_page_that_missed_only_hidden_entries_is_not_drawn_again(cast, vault):
    revision = Game.objects.get(pk=cast.campaign.pk).revision
    repeat(cast.mox.do("post", text="Hush", scene=vault), 2 * PAGE)
    cast.control.do("post", text="Thunder")
    watcher = Watcher(cast.kit.browser.session.session_key, [], True, revision)
    (update,) = updates_for(cast.campaign.pk, [watcher], seats_of_sessions)
    assert "log" not in update
    assert ["Thunder" in card for card in update["entries"]] == [True]


def join_campaigns(cast, count):
    """In each, Control has posted and the Scene is waiting on Kit's player."""
    for _ in range(count):
        cast.control.campaign = cast.kit.campaign = membership.found("More", cast.control.user)
        membership.admit(cast.kit.campaign, cast.kit.user, Role.PLAYER)
        cast.kit.recruit("Kit")
        cast.control.do("start_mission", name="Again")
        cast.control.do("post", text="Well?")


def test_the_home_page_takes_the_same_queries_for_30_campaigns_as_for_3(cast):
    def cold_and_warm():
        cast.kit.browser.get("/")
        games._states.clear()
        counts = []
        for _ in range(2):
            with counting_work() as work:
                page = cast.kit.browser.get("/")
            counts.append(work["queries"])
        return counts, len(page.context["tasks"])

    join_campaigns(cast, 2)
    few, tasks = cold_and_warm()
    assert tasks == 2
    join_campaigns(cast, 27)
    assert cold_and_warm() == (few, 29)


def test_more_runs_than_fit_in_one_query_give_the_same_answer(cast, monkeypatch):
    join_campaigns(cast, 2)
    monkeypatch.setattr(runs, "MOST_RUNS_IN_A_QUERY", 3)
    seats = cast.kit.browser.get("/").context["campaigns"]
    assert [str(seat.story) for seat in seats] == ["0", "1", "1"]


def test_a_post_takes_the_same_queries_for_60_members_as_its_notices_need(cast):
    def queries_of_a_post():
        for player in (cast.kit, cast.mox):
            player.read_to(Entry.objects.latest("number").number)
        with counting_work() as work:
            cast.control.do("post", text="Well?")
        return work["queries"]

    queries_of_a_post()
    few = queries_of_a_post()
    for number in range(56):
        role = (Role.SPECTATOR, Role.PLAYER, Role.CONTROL)[number % 3]
        membership.admit(cast.campaign, Person(f"onlooker-{number}").user, role)
    queries_of_a_post()
    assert queries_of_a_post() <= few + 3  # With a second Control, the floor is looked up once.
    assert len(cast.kit.notices) == 4
