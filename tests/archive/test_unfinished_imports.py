"""An import is written in batches, and is still all or nothing."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.urls import reverse

from accounts.models import User
from archive import cleanup, unpacking
from archive.models import UnfinishedImport
from campaigns.engine.models import TimerRow
from rulebook.refusal import Refusal
from tests.archive.files import exported, imported, with_a_long_log

POSTS = 600


def row_counts():
    return {model._meta.label: model._base_manager.count() for model in apps.get_models()}


@pytest.fixture
def files(committed_cast):
    """With a roll, a note on a roll, a Distortion and a running timer."""
    cast = committed_cast
    cast.control.do("distort", operator=cast.kit.operator, faces=[5])
    cast.control.do("undo")
    cast.control.do("end_mission")
    cast.control.do("start_downtime", seconds=3600)
    cast.kit.say("I wait [[1d6]] hours.")
    return with_a_long_log(exported(cast.campaign), POSTS)


@pytest.fixture
def before_the_last_write(monkeypatch):
    """Has something happen when all but the last batch is in the database."""

    def arrange(happening):
        check_state = unpacking.check_state

        def interrupted(state):
            check_state(state)
            happening()

        monkeypatch.setattr(unpacking, "check_state", interrupted)

    return arrange


def test_a_fault_in_the_last_line_leaves_no_row_behind(committed_cast, files):
    before = row_counts()
    with pytest.raises(Refusal, match=r"log\.jsonl, line 6\d\d is not sound JSON"):
        imported(files | {"log.jsonl": files["log.jsonl"] + b"\n{"}, committed_cast.outsider)
    assert row_counts() == before


def test_until_it_is_whole_nobody_sees_it_and_no_timer_runs(
    committed_cast, files, before_the_last_write
):
    host = committed_cast.outsider
    User.objects.filter(pk=host.user.pk).update(is_superuser=True, is_staff=True)
    files["campaign.json"] = files["campaign.json"].replace(b"Night Shift", b"Day Shift")
    pages = ["/", "/admin/campaigns/campaign/", "/admin/operators/operatorrow/"]
    seen = []

    def look():
        running = TimerRow.objects.filter(game=host.campaign.pk, due__isnull=False).exists()
        listed = ["Day Shift" in host.browser.get(page).text for page in pages]
        seen.append((host.get("table").status_code, running, listed))

    def look_half_way():
        host.campaign = UnfinishedImport.objects.get().campaign
        look()
        for person, percent in ((host, 90), (committed_cast.kit, None)):
            assert person.browser.get(reverse("import_progress")).json() == {"percent": percent}

    before_the_last_write(look_half_way)
    imported(files, host)
    look()
    assert seen == [(404, False, [False] * 3), (200, True, [True] * 3)]


def test_a_sweep_takes_only_an_import_that_has_stood_still(
    committed_cast, files, before_the_last_write, time_machine
):
    before_the_last_write(cleanup.sweep)
    whole = imported(files, committed_cast.outsider)
    before = row_counts()

    def stand_still():
        time_machine.move_to(UnfinishedImport.objects.get().moved_at + timedelta(minutes=11))
        cleanup.sweep()
        assert row_counts() == before

    before_the_last_write(stand_still)
    with pytest.raises(Refusal, match="stood still too long"):
        imported(files, committed_cast.outsider)
    cleanup.discard(whole.pk)
    assert row_counts() == before
