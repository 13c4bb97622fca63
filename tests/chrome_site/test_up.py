"""`manage.py up` as a real process, with its real Celery worker and beat."""

import stat
import time
from datetime import datetime

import httpx

from tests.sites import eventually


def test_a_first_start_makes_a_private_key_and_prints_where_to_go(shared_site):
    key = shared_site.folder / "data" / "secret-key"
    assert (len(key.read_text()) >= 50, stat.S_IMODE(key.stat().st_mode)) == (True, 0o600)
    assert f"{shared_site.url}/setup/" in shared_site.console
    missing = httpx.get(f"{shared_site.url}/nowhere")
    assert (missing.status_code, "DEBUG" in missing.text) == (404, False)


def test_an_unknown_host_is_refused_until_the_public_address_names_it(shared_site, site):
    host = {"Host": "table.example.org"}
    assert "CHROME_TABLE_URL" in httpx.get(f"{shared_site.url}/healthz", headers=host).text
    site.env["CHROME_TABLE_URL"] = "https://table.example.org/"
    shown = site.manage("diffsettings").stdout
    assert "'table.example.org']" in shown
    assert "SESSION_COOKIE_SECURE = True" in shown
    site.env["CHROME_TABLE_URL"] = "table.example.org"
    assert "Give a scheme and a host" in site.manage("up").stderr


def test_a_port_in_use_is_named(shared_site):
    result = shared_site.manage("up", "--port", str(shared_site.port))
    assert (result.returncode, f"port {shared_site.port}" in result.stderr) == (1, True)


def test_an_oversized_body_is_refused(shared_site):
    response = httpx.post(f"{shared_site.url}/accounts/login/", content=b"x" * 13_000_000)
    assert (response.status_code, "12 MB" in response.text) == (413, True)


def test_the_plain_demo_is_four_plain_operators_with_every_weapon(demo):
    table = demo.kit.table()
    assert (table["phase"], len(table["scenes"])) == ("mission", 1)
    assert [each["id"] for each in table["operators"]] == [each.operator for each in demo.players]
    assert {
        (
            each["speed"],
            each["fear_save"],
            each["body"],
            each["hp"],
            each["dr"],
            len(each["weapons"]),
        )
        for each in table["operators"]
    } == {(40, 30, 5, 20, 0, 8)}


def test_celery_clears_a_mission_and_completes_downtime_with_no_command_sent(demo):
    for row in (11, 4):
        demo.control.do("apply_panic", operator=demo.kit.operator, row=row)

    def effects():
        return [each["key"] for each in demo.kit.sheet()["effects"]]

    demo.control.do("end_mission")
    eventually(lambda: effects() == ["murderous_rage"])
    demo.control.do("start_downtime", seconds=1)
    eventually(lambda: effects() == [])
    by_timers = [each["command"] for each in demo.kit.log() if each["person"] is None]
    assert by_timers == ["clear_mission", "complete_downtime"]


def test_downtime_that_fell_due_while_the_server_was_stopped_completes(site):
    demo = site.demo("--plain")
    site.start()
    demo.control.do("damage", operator=demo.kit.operator, amount=5)
    demo.control.do("end_mission")
    demo.control.do("start_downtime", seconds=3)
    due = datetime.fromisoformat(demo.kit.table()["downtime_ends"])
    site.kill()
    eventually(lambda: time.time() > due.timestamp())
    site.start()
    eventually(lambda: demo.kit.table()["phase"] == "between")
    assert demo.kit.sheet()["hp"] == 20
    assert [each["command"] for each in demo.kit.log()].count("complete_downtime") == 1


def test_a_roll_that_waits_on_prophecy_dice_survives_a_crash(site):
    demo = site.demo("--plain")
    site.start()
    kit, mox = demo.kit.operator, demo.mox.operator
    demo.control.do("distort", operator=kit, faces=[9])
    demo.control.do("check", operator=kit, score="sanity_save", faces=[11])
    demo.control.do("check", operator=mox, score="speed", burn=1, faces=[60])
    assert (demo.mox.sheet()["conviction"], demo.mox.sheet()["distortions"]) == (19, [])
    site.kill()
    site.start()
    (prompt,) = demo.kit.table()["prompts"]
    assert (prompt["kind"], prompt["choices"]) == ("prophecy", ["0", "1", "2", "3"])
    demo.control.do("answer", prompt=prompt["id"], choice="2", faces=[3, 4, 5])
    after = demo.mox.sheet()
    assert (after["conviction"], after["distortions"][0]["key"]) == (18, "dissonance")
    assert demo.kit.sheet()["prophecy_dice"] == 1


def test_ctrl_c_stops_it_cleanly_with_a_stream_open(site):
    demo = site.from_scratch().demo("--plain")
    site.start()
    with demo.kit.session() as kit, kit.stream("GET", f"{demo.path}/stream") as stream:
        assert site.stop() == 0
        stream.read()
    assert sorted(each.name for each in site.folder.iterdir()) == ["console.txt", "data"]
    assert "Traceback" not in site.console
    assert "ERROR" not in site.console
