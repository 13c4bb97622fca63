"""Files that people saved in an earlier format still open. Add to `stored/`, and never edit it."""

import json
from pathlib import Path
from zipfile import ZipFile

from archive import unpacking
from tests.archive.test_sheets_and_stories import import_sheet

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
