"""What the first release stored opens whole: as a database, a backup and an archive."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.sites import Demo, Site

STORED = Path(__file__).parent / "stored"
THEN = json.loads((STORED / "release-1.json").read_text())

# The rolls that the first release made in each post. It took the line under a quotation for a part
# of that, and dropped the tail of a deep list, and so left the rolls in those unrolled.
ROLLED = {
    "quotation": ["1d6", "1d20", "1d8+10"],
    "face": ["1d12"],
    "marks": ["1d6", "1d8", "1d10", "1d12", "1d20"],
    "deep": [f"1d6+{level}00" for level in range(9)],
    "edited": ["1d100"],
}


@pytest.fixture(scope="module", params=["database", "backup"])
def demo(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    with Site(folder, sqlite=request.param == "database") as site:
        if request.param == "database":
            (folder / "data").mkdir()
            with closing(sqlite3.connect(folder / "data" / "chrome-table.sqlite3")) as database:
                database.executescript((STORED / "release-1.sql").read_text())
        else:
            restored = site.manage("restore", STORED / "backup-release-1.zip")
            assert restored.returncode == 0, restored.stderr
        site.start()
        yield Demo(site, THEN["demo"])


def totals_shown(page, number):
    card = re.search(rf'<article id="entry-{number}".*?</article>', page, re.DOTALL)[0]
    return [(roll, int(total)) for roll, total in re.findall(r'<b title="(.*?)">(\d+)</b>', card)]


def assert_each_total_is_on_its_roll(page):
    for name, post in THEN["posts"].items():
        expected = list(zip(ROLLED[name], post["totals"], strict=True))
        assert totals_shown(page, post["number"]) == expected, name


def test_the_log_the_sheets_and_the_prompts_are_as_they_were(demo):
    table = demo.control.table()
    assert [each["number"] for each in demo.control.log()] == THEN["entries"]
    assert {each["handle"]: each["hp"] for each in table["operators"]} == THEN["hp"]
    assert [each["kind"] for each in table["prompts"]] == THEN["prompts"]


def test_each_total_of_a_post_is_on_its_own_roll(demo):
    with demo.mox.session() as mox:
        assert_each_total_is_on_its_roll(mox.get(f"{demo.path}/").text)


def test_planned_scenes_know_how_far_they_have_got(demo):
    with demo.control.session() as control:
        offer = control.get(f"{demo.path}/do/end_scene/").text
    assert "On to “Roof”" in offer


def test_credits_that_were_text_open_the_purses(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "chrome-table.sqlite3")) as database:
        database.executescript((STORED / "release-1.sql").read_text())
        typed = [("12,500", "Kit"), ("owes Mox 40", "Juno")]
        database.executemany("UPDATE operators_operatorrow SET credits = ? WHERE handle = ?", typed)
        database.execute("UPDATE operators_operatorrow SET gear = 'Rope, 2 flares'")
        database.commit()
    with Site(tmp_path, sqlite=True) as site:
        site.start()
        demo = Demo(site, THEN["demo"])
        table = demo.control.table()
        kit, _, juno, *_ = table["operators"]
        assert (kit["credits"], juno["credits"]) == (12_500, 0)
        assert table["settings"]["priced_projects"] is False
        with demo.control.session() as control:
            sheet = control.get(f"{demo.path}/operators/{juno['id']}/").text
            assert "Opening balance" in control.get(f"{demo.path}/ledger/").text
        assert "owes Mox 40" in sheet
        assert "Rope, 2 flares" in sheet


def test_play_goes_on(demo):
    demo.control.do("undo")
    assert demo.mox.sheet()["hp"] == THEN["hp"]["Mox"] + 1
    approval, request = demo.control.table()["prompts"]
    demo.control.do("answer", prompt=approval["id"], choice="approve")
    assert demo.players[2].sheet()["luck"] == 1
    demo.control.do("answer", prompt=request["id"], choice=request["choices"][0])
    demo.mox.do("submit_orders", combatant=demo.mox.operator, actions=[{"type": "full_defense"}])
    assert demo.control.table()["encounters"][0]["round"] == 3
