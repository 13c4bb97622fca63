import io
import os
import re
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.db import connection
from PIL import Image

from campaigns.engine import append_only
from chrome_site.backups import files
from tests.sites import Site

OPEN_FILES = Path("/proc/self/fd")


def give_a_handout(demo):
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
    with demo.control.session() as control:
        files = {"picture": ("plan.png", picture.getvalue())}
        control.post(f"{demo.path}/do/handout/", data={"text": "The vault"}, files=files)
    return f"{demo.path}/posts/{demo.control.log()[-1]['number']}/picture/"


def tables_in(backup):
    """Without the timers' heartbeat, which a running site rewrites."""
    with ZipFile(backup) as saved:
        names = (name for name in saved.namelist() if "heartbeat" not in name)
        return {name: sorted(saved.read(name).splitlines()) for name in names}


def test_a_running_site_is_backed_up_and_put_back(site, tmp_path):
    site.start()
    demo, backup = site.demo(), tmp_path / "site.zip"
    before = demo.control.table(), demo.control.log()
    assert site.manage("backup", backup).returncode == 0
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    demo.control.do("end_mission")
    restored = site.manage("restore", backup)
    assert "The site as it was is in" in restored.stdout, restored.stderr
    assert (demo.control.table(), demo.control.log()) == before
    assert demo.kit.do("roll", expression="1d6")["number"] == before[1][-1]["number"] + 1
    site.stop()
    site.start()  # It would refuse to if the database had lost its guards.


def test_an_embedded_site_moves_with_every_row_and_upload(site, tmp_path_factory):
    """To PostgreSQL, when DATABASE_URL is set."""
    folder = tmp_path_factory.mktemp("embedded")
    with Site(folder, sqlite=True) as old:
        old.start()
        demo = old.demo()
        picture, table = give_a_handout(demo), demo.control.table()
        old.manage("backup", folder / "old.zip")
        old.manage("restore", folder / "old.zip")
        old.manage("backup", folder / "again.zip")
    assert tables_in(folder / "again.zip") == tables_in(folder / "old.zip")
    assert site.manage("restore", folder / "old.zip").stdout == "Restored.\n"
    site.start()
    demo = demo.through(site)
    assert demo.control.table() == table
    with demo.kit.session() as kit:
        assert kit.get(picture).headers["Content-Type"] == "image/webp"
    assert site.demo().kit.do("roll", expression="1d6")


def test_a_backup_taken_during_play_holds_one_moment(site, tmp_path):
    site.start()
    demo = site.demo("--plain")
    demo.control.do("adjust", operator=demo.kit.operator, set={"max_hp": 999, "hp": 999})
    with ThreadPoolExecutor() as pool:
        backing_up = pool.submit(site.manage, "backup", tmp_path / "site.zip")
        for blow in count():
            demo.control.do("damage", operator=demo.kit.operator, amount=1)
            if backing_up.done() or blow == 400:
                break
    assert site.manage("restore", tmp_path / "site.zip").returncode == 0
    blows = [each for each in demo.control.log() if each["command"] == "damage"]
    assert demo.kit.sheet()["hp"] == 999 - len(blows)


def test_a_file_that_cannot_be_restored_changes_nothing(site, tmp_path):
    site.start()
    demo = site.demo("--plain")
    site.manage("backup", tmp_path / "good.zip")
    demo.kit.do("post", text="Since the backup")
    with ZipFile(tmp_path / "good.zip") as good:
        files = {name: good.read(name) for name in good.namelist()}
    for name, content, refusal in [
        ("tables/engine_game.jsonl", "", "Nothing was restored"),
        ("backup.json", '{"format": 1, "migrations": [["engine", "0999"]]}', "A later version"),
    ]:
        with ZipFile(tmp_path / "bad.zip", "w") as bad:
            for each in (files | {name: content}).items():
                bad.writestr(*each)
        assert refusal in site.manage("restore", tmp_path / "bad.zip").stderr
    assert "There is no file missing.zip" in site.manage("restore", "missing.zip").stderr
    assert "no file that `backup` wrote" in site.manage("restore", "console.txt").stderr
    assert "is there already" in site.manage("backup", tmp_path / "good.zip").stderr
    assert demo.kit.log()[-1]["events"][0]["text"] == "Since the backup"


def test_each_post_made_during_a_restore_is_in_the_site_or_its_backup_or_was_refused(
    site, tmp_path
):
    site.start()
    demo, acknowledged = site.demo(), []
    site.manage("backup", tmp_path / "site.zip")
    with ThreadPoolExecutor() as pool:
        restoring = pool.submit(site.manage, "restore", tmp_path / "site.zip")
        for number in count():
            text = f"Post {number} of the night."
            if demo.control.send(text, "post", text=text).is_success:
                acknowledged.append(text)
            if restoring.done():
                break
            time.sleep(0.05)
    with ZipFile(re.search(r"as it was is in (.*)", restoring.result().stdout)[1]) as backup:
        kept = backup.read("tables/engine_entry.jsonl").decode() + str(demo.control.log())
    assert len(acknowledged) > 1
    assert [text for text in acknowledged if text not in kept] == []


@pytest.mark.skipif(not OPEN_FILES.exists(), reason="it reads Linux's /proc")
def test_a_backup_is_closed_before_it_is_renamed_as_windows_requires(
    transactional_db, tmp_path, monkeypatch
):
    replace, were_open = os.replace, []

    def watched(source, target):
        were_open.append(source in {str(link.resolve()) for link in OPEN_FILES.iterdir()})
        replace(source, target)

    monkeypatch.setattr(os, "replace", watched)
    files.write(tmp_path / "site.zip")
    append_only.remove(connection)
    assert were_open == [False]
