"""Files that people saved in an earlier format still open. Add to `stored/`, and never edit it."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from archive import unpacking
from missions.models import Plan
from operators.models import DistortionRecord
from tests.archive.files import comparable, exported
from tests.archive.test_sheets_and_stories import import_sheet
from tests.chrome_site.test_first_release import THEN, assert_each_total_is_on_its_roll

STORED = Path(__file__).parent / "stored"


def test_a_campaign_in_the_first_format_opens_in_mid_fight(cast):
    host, path = cast.outsider, STORED / "campaign-1.zip"
    with path.open("rb") as file:
        host.campaign = unpacking.read(file, host.user).campaign
    with ZipFile(path) as archive:
        numbers = [json.loads(line)["number"] for line in archive.read("log.jsonl").splitlines()]
    table = host.table()
    assert [each["number"] for each in host.log()] == numbers
    assert {
        each["handle"]: [held["key"] for held in each["distortions"]] for each in table["operators"]
    } == {"Kit": ["dissonance"], "Mox": []}
    assert "Zoë rolls" in host.everything()
    assert host.send("end_turn", combatant=table["encounters"][0]["active"]).status_code == 200


def test_a_sheet_in_the_first_format_opens(cast):
    import_sheet(cast.kit, (STORED / "sheet-1.json").read_bytes())
    sheet = cast.kit.table()["operators"][-1]
    in_play = [sheet[name] for name in ("handle", "wound", "strength", "speed", "max_conviction")]
    assert in_play == ["Mox", "down", 44 + 5, 38 - 10, 19]


@pytest.fixture
def first_release(cast):
    """Whoever has imported the first release's archive."""
    host = cast.outsider
    with (STORED / "campaign-release-1.zip").open("rb") as file:
        host.campaign = unpacking.read(file, host.user).campaign
    return host


def test_the_first_releases_archive_has_its_log_sheets_and_prompts(first_release):
    table = first_release.table()
    assert [each["number"] for each in first_release.log()] == THEN["entries"]
    assert {each["handle"]: each["hp"] for each in table["operators"]} == THEN["hp"]
    assert [each["kind"] for each in table["prompts"]] == THEN["prompts"]
    assert_each_total_is_on_its_roll(first_release.get("table").text)


def test_the_first_releases_archive_has_its_plans_records_and_pictures(first_release):
    campaign = first_release.campaign
    plan = Plan.objects.get(campaign=campaign)
    assert (plan.name, plan.notes, plan.payout) == ("Low Tide", "The client lies.", "8,000")
    assert [each.opening for each in plan.scenes.all()] == [
        "Pier opens.",
        "Pump Room opens.",
        "Roof opens.",
    ]
    record = DistortionRecord.objects.filter(game=campaign.pk)
    assert [(line.operator.handle, line.data["cause"], str(line.at.date())) for line in record] == [
        ("Kit", "The humming door", "2026-12-26"),
        ("Tallow", "A cold mirror", "2026-12-26"),
    ]
    with ZipFile(STORED / "campaign-release-1.zip") as archive:
        pictures = {name: archive.read(name) for name in archive.namelist() if "uploads" in name}
    assert comparable(exported(campaign))[1] == pictures
    assert campaign.invitations.count() == 4


def test_play_goes_on_in_the_first_releases_archive(first_release):
    approval, request = first_release.table()["prompts"]
    first_release.do("answer", prompt=approval["id"], choice="approve")
    first_release.do("answer", prompt=request["id"], choice=request["choices"][0])
    first_release.do("run_round", encounter=first_release.table()["encounters"][0]["id"])
    first_release.do("end_mission")
    assert "Low Tide" in first_release.everything()


def test_the_first_releases_sheet_imports_whole(cast):
    cast.control.do("change_settings", set={"extra_skills": {"ai_lore": "mind"}})
    content = (STORED / "sheet-release-1.json").read_bytes()
    import_sheet(cast.mox, content)
    then, sheet = json.loads(content), cast.mox.table()["operators"][-1]
    assert sheet["handle"] == then["handle"]
    assert sheet["base"] | {"skills": sheet["skills"]} == then["numbers"]
    assert [each["key"] for each in sheet["distortions"]] == ["dissonance"]
    assert [each["name"] for each in sheet["items"]] == ["Needler", "Steady"]
    assert "wild d6 on Needler" in cast.mox.get("sheet", sheet["id"]).text
