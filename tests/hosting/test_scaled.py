"""Two web processes, workers and beats, on PostgreSQL and a Redis that these tests may break."""

from datetime import UTC, datetime, timedelta

import httpx
import psycopg
import pytest

from tests.clusters import Cluster, needs_postgresql
from tests.sites import PATIENCE, eventually

pytestmark = needs_postgresql
TIMERS = 40


@pytest.fixture
def cluster(site):
    with Cluster(site) as cluster:
        yield cluster


def set_timers(demo):
    """Each ends an absence, and they all fall due as this returns."""
    base = demo.kit.sheet()["base"]
    for number in range(TIMERS - 4):
        demo.control.do("create_operator", handle=f"Extra {number}", sheet=base)
    until = datetime.now(UTC) + timedelta(days=1)
    for each in demo.control.table()["operators"]:
        demo.control.do("set_away", operator=each["id"], until=until.isoformat())
    with psycopg.connect(demo.site.env["DATABASE_URL"]) as database:
        database.execute("UPDATE engine_game SET stamp = gen_random_uuid()")
        for table, path in (
            ("engine_timerrow", "{due}"),
            ("operators_standingordersrow", "{away_until}"),
        ):
            database.execute(
                f"UPDATE {table} SET data = jsonb_set(data, '{path}', to_jsonb(now()))"
            )
        database.execute("UPDATE engine_timerrow SET due = now() WHERE due IS NOT NULL")


def fired(demo):
    return sum(each["command"] == "update_away" for each in demo.control.log())


def assert_each_fired_once(demo):
    eventually(lambda: not demo.control.table()["timers"])
    assert fired(demo) == TIMERS


def test_two_workers_and_two_beats_fire_each_timer_once(cluster):
    for role in ("worker", "worker", "beat", "beat"):
        cluster.celery(role)
    eventually(lambda: all("ready." in each for each in cluster.consoles("worker")))
    set_timers(demo := cluster.webs[0].demo("--plain"))
    assert_each_fired_once(demo)


def test_a_worker_killed_in_the_middle_of_a_timer_leaves_it_for_the_next(cluster):
    set_timers(demo := cluster.webs[0].demo("--plain"))
    with psycopg.connect(demo.site.env["DATABASE_URL"]) as database:
        # The worker stops at this lock with the timer's log entry written, but not committed.
        database.execute("LOCK engine_timerrow IN SHARE MODE")
        cluster.celery("beat")
        worker = cluster.celery("worker")
        blocked = (
            "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'engine_timerrow'::regclass"
        )
        eventually(lambda: database.execute(blocked).fetchall())
        worker.kill()
        worker.wait()
    assert fired(demo) == 0
    cluster.celery("worker")
    assert_each_fired_once(demo)


def test_play_goes_on_while_redis_is_down_and_everything_recovers(cluster):
    cluster.celery("worker")
    cluster.celery("beat")
    here = cluster.webs[0].demo("--plain")
    there, kit = here.through(cluster.webs[1]), here.kit.operator
    eventually(cluster.webs[1].is_healthy)
    cluster.stop_redis()
    with (
        there.kit.session() as page,
        page.stream("GET", f"{there.path}/stream?panel=squad") as stream,
    ):
        lines = stream.iter_lines()
        next(lines)
        here.control.do("damage", operator=kit, amount=3)
        assert any("17/20" in line for line in lines)
        cluster.start_redis()
        eventually(lambda: cluster.redis.pubsub_numsub(f"{here.site.name}:changed")[0][1] == 2)
        here.control.do("damage", operator=kit, amount=3)
        assert any("14/20" in line for line in lines)
    set_timers(here)
    cluster.redis.flushall()
    assert_each_fired_once(here)
    here.control.do("end_mission")
    eventually(lambda: not there.control.table()["clearing"])


def test_the_workers_inside_up_carry_on_after_redis_restarts(site):
    with Cluster(site, embedded=True) as cluster:
        demo = site.demo("--plain")
        cluster.stop_redis()
        set_timers(demo)
        cluster.start_redis()
        assert_each_fired_once(demo)


def wrong_password(web, number, address):
    with httpx.Client(base_url=web.url, timeout=PATIENCE) as client:
        client.get("/accounts/login/")
        headers = {"X-CSRFToken": client.cookies["csrftoken"], "X-Forwarded-For": address}
        data = {"login": f"nobody{number}", "password": "wrong"}
        return "Too many" in client.post("/accounts/login/", data=data, headers=headers).text


def test_wrong_passwords_are_counted_across_processes_for_the_real_client(cluster):
    # The proxy appends the client's address to whatever the client claimed.
    tries = [wrong_password(cluster.webs[n % 2], n, f"10.0.0.{n}, 192.0.2.1") for n in range(11)]
    assert tries == [False] * 10 + [True]
    assert not wrong_password(cluster.webs[0], 0, "192.0.2.2")


def test_an_address_from_a_proxy_that_is_not_trusted_is_ignored(site):
    site.env["CHROME_TABLE_TRUSTED_PROXIES"] = "192.0.2.9"
    site.start()
    assert [wrong_password(site, n, f"10.0.0.{n}") for n in range(11)][-2:] == [False, True]


def test_a_forecast_says_that_it_has_no_worker_and_runs_once_one_is_started(cluster):
    demo = cluster.site.demo("--plain")
    demo.control.do("add_npc", template="guard")
    demo.control.do("start_encounter")
    fight = demo.control.table()["encounters"][0]["id"]
    job = demo.control.api("POST", "/forecasts", json={"of": fight, "fights": 5})["id"]

    def forecast():
        return demo.control.api("GET", f"/forecasts/{job}")

    assert "No worker takes forecasts" in eventually(lambda: forecast()["fault"])
    cluster.celery("worker", queues="forecasts")
    eventually(lambda: forecast()["status"] == "done")
    assert (forecast()["prospects"]["fights"], forecast()["fault"]) == (5, "")
