"""A database that an earlier version wrote opens whole, and play goes on in it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from tests.sites import Demo, Site

STORED = Path(__file__).parent / "stored"


def store_the_first_format(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "chrome-table.sqlite3")) as database:
        database.executescript((STORED / "format-1.sql").read_text())


def test_the_first_format_opens_in_mid_attack(tmp_path):
    store_the_first_format(tmp_path)
    with Site(tmp_path, sqlite=True) as site:
        site.start()
        play_on(site)


def test_the_backup_taken_before_migrating_restores_into_todays_site(site, tmp_path_factory):
    """With DATABASE_URL set, this is also an embedded site moving to PostgreSQL."""
    store_the_first_format(folder := tmp_path_factory.mktemp("old"))
    Site(folder, sqlite=True).manage("migrate")
    (backup,) = folder.glob("data/backups/*before-migrating.zip")
    with ZipFile(backup) as saved:
        assert "tables/missions_plan.jsonl" not in saved.namelist()
    restored = site.manage("restore", backup)
    assert restored.returncode == 0, restored.stderr
    site.start()
    play_on(site)


def play_on(site):
    then = json.loads((STORED / "format-1.json").read_text())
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
