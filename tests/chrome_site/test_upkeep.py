import os
import shutil
import threading
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import pytest
from celery.contrib.testing.worker import start_worker
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from campaigns import uploads
from campaigns.engine.models import Receipt
from chrome_site import celery
from chrome_site.backups import files
from chrome_site.upkeep import nightly, rounds
from tests.map_files import picture_of
from tests.sites import eventually
from world import pictures
from world.models import Picture


@pytest.fixture
def cast(committed_cast, settings, tmp_path):
    """Control owns the site."""
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    User.objects.filter(pk=committed_cast.control.user.pk).update(is_superuser=True)
    return committed_cast


def nightlies():
    return [f"{moment:%d %H}" for moment in nightly.taken(timezone.now())]


def test_a_real_worker_takes_the_backup_that_beat_asks_for(cast):
    with start_worker(celery.app, perform_ping_check=False):
        celery.app.send_task(celery.app.conf.beat_schedule["upkeep"]["task"])
        [path] = eventually(lambda: list(nightly.taken(timezone.now()).values()))
    eventually(lambda: "make_the_round" not in [thread.name for thread in threading.enumerate()])
    with ZipFile(path) as backup:
        assert files.check(backup)
    assert "none yet" not in cast.control.browser.get(reverse("site")).text


def test_there_is_one_a_night_by_the_owners_clock_and_a_missed_one_is_caught_up(clock, cast):
    User.objects.filter(is_superuser=True).update(time_zone="America/New_York")
    for hours in (0, 1, 19, 1, 1, 60):
        clock(hours=hours)
        rounds.make_the_round()
    assert nightlies() == ["07 12", "08 09", "10 22"]


def test_seven_daily_and_four_weekly_are_kept():
    first, kept = datetime(2030, 1, 7, 4, tzinfo=UTC), []
    for day in range(60):
        kept = sorted(nightly.to_keep([*kept, first + timedelta(days=day)]))
    assert [(moment - first).days for moment in kept] == [28, 35, 42, 49, *range(53, 60)]


def test_one_that_a_person_made_is_never_deleted(clock, cast):
    call_command("backup")
    rounds.make_the_round()
    shutil.copy(next(nightly.folder().iterdir()), nightly.folder() / "before the finale.zip")
    for _ in range(9):
        clock(days=1)
        rounds.make_the_round()
    assert len(nightlies()) == 8
    assert len(list(nightly.folder().glob("*finale.zip"))) == 1
    assert len(list(nightly.folder().parent.glob("*-backup.zip"))) == 1


def test_a_backup_that_would_fill_the_disk_is_not_taken_and_the_owner_is_told(
    clock, cast, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(nightly, "SPARE_BYTES", 2**60)
        rounds.make_the_round()
    rounds.make_the_round()
    assert nightlies() == []
    assert "too little of the disk" in cast.control.browser.get(reverse("site")).text
    clock(minutes=61)
    rounds.make_the_round()
    assert len(nightlies()) == 1


def test_expired_sessions_and_old_receipts_are_cleared(clock, cast, settings):
    settings.NIGHTLY_BACKUPS = False
    cast.kit.get("table")
    cast.kit.do("post", key="old", text="Long ago")
    clock(days=91)
    cast.mox.get("table")
    fresh = cast.kit.do("post", key="new", text="Today")
    rounds.make_the_round()
    assert [receipt.entry for receipt in Receipt.objects.all()] == [fresh]
    assert (Session.objects.count(), nightlies()) == (1, [])


def test_an_old_upload_is_cleared_only_if_nothing_names_it(cast):
    game, webp = cast.campaign.pk, picture_of(4, 4, kind="WEBP")
    handout, undone, stray, recent = (uploads.keep(game, webp) for _ in range(4))
    edited_out, never_saved = (pictures.keep(game, webp) for _ in range(2))
    cast.control.do("post", text="A plan", picture=handout)
    cast.control.do("add_npc", name="Guard", hp=5)
    for picture in (undone, handout):
        cast.control.do("set_face", figure=cast.figure("Guard").id, picture=picture)
    page = cast.control.write("Sable", text=f"\u2019\n![]({edited_out}.webp)")
    cast.control.api("patch", "page", page, text="Gone")
    for name in (handout, undone, stray, edited_out, never_saved):
        os.utime(uploads.path_of(game, name), (0, 0))
    rounds.make_the_round()
    left = {path.stem for path in uploads.path_of(game, "").parent.iterdir()}
    assert left == {handout, undone, recent, edited_out}
    assert [picture.name for picture in Picture.objects.all()] == [edited_out]
