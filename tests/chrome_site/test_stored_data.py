"""A database that an earlier version wrote opens whole, and play goes on in it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.sites import Demo, Site

STORED = Path(__file__).parent / "stored"


def test_the_first_format_opens_in_mid_attack(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "chrome-table.sqlite3")) as database:
        database.executescript((STORED / "format-1.sql").read_text())
    then = json.loads((STORED / "format-1.json").read_text())
    with Site(tmp_path, sqlite=True) as site:
        site.start()
        demo = Demo(site, then["demo"])
        assert [each["number"] for each in demo.control.log()] == then["entries"]
        assert {each["handle"]: each["hp"] for each in demo.mox.table()["operators"]} == then["hp"]
        with demo.kit.session() as kit, demo.mox.session() as mox:
            found = [one.get(f"{demo.path}/search/?q=PANGOLIN").text for one in (kit, mox)]
            assert ["A pangolin" in each for each in found] == [False, True]
            assert kit.get(f"{demo.path}/").status_code == 200
        (prompt,) = demo.kit.table()["prompts"]
        entry = demo.kit.do("answer", prompt=prompt["id"], choice="none")
        assert entry["events"][0]["type"] == "attacked"
        for _ in range(2):
            demo.control.do("undo")
        assert demo.kit.table()["encounters"][0]["combatants"][1]["ap"] == 3
