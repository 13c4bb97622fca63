import csv
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import MissionRow
from operators.models import OperatorRow
from tests.cast import saved


def import_sheet(person, content):
    return person.post("import_sheet", sheet=SimpleUploadedFile("sheet.json", content))


@pytest.fixture
def sheet(cast):
    kit = cast.kit.operator
    OperatorRow.objects.filter(pk=kit).update(bio="Née Zoë\nof the docks", notes="Pangolin")
    cast.kit.do("equip", operator=kit, item={"kind": "talent", "name": "Quick"})
    cast.control.do("distort", operator=kit, faces=[3])
    return saved(cast.kit.get("export_sheet", kit)).decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_comes_back_the_same_however_it_was_saved(cast, sheet, encoding):
    sheet = sheet.replace('"Kit"', '"Kat"')
    import_sheet(cast.mox, sheet.replace("\n", "\r\n").encode(encoding))
    copy = OperatorRow.objects.get(handle="Kat", player=cast.mox.user)
    assert saved(cast.mox.get("export_sheet", copy.pk)).decode() == sheet


def test_a_sheet_says_when_its_handle_is_anothers_too(cast, sheet):
    assert "has this handle" not in cast.kit.get("sheet", cast.kit.operator).text
    landing = import_sheet(cast.mox, sheet.encode())["HX-Redirect"]
    assert "has this handle" in cast.mox.browser.get(landing).text


def test_private_notes_are_not_in_another_players_copy(cast, sheet):
    assert "Pangolin" in sheet
    assert b"Pangolin" not in saved(cast.mox.get("export_sheet", cast.kit.operator))


def test_a_refused_sheet_names_the_field_and_makes_nobody(cast, sheet):
    data = json.loads(sheet)
    data["numbers"]["speed"] = 400
    assert "numbers.speed" in import_sheet(cast.mox, json.dumps(data).encode()).text
    data["numbers"] |= {"speed": 40, "hp": 99}
    assert "numbers.hp" in import_sheet(cast.mox, json.dumps(data).encode()).text
    assert "That is a zip file" in import_sheet(cast.mox, b"PK\3\4").text
    assert "1 MB at most" in import_sheet(cast.mox, b" " * 2**21).text
    assert OperatorRow.objects.count() == 2


@pytest.mark.parametrize("suffix", ["md", "html"])
def test_a_story_holds_its_own_mission_as_the_reader_may_see_it(cast, suffix):
    cast.kit.say("We go <script>in</script>")
    cast.kit.say("/w Control: Pangolin")
    cast.control.do("end_mission", payout="900 credits")
    cast.kit.say("Afterwards")
    mission = MissionRow.objects.get().pk
    kits, moxs = (saved(one.get("story", mission, suffix)).decode() for one in (cast.kit, cast.mox))
    assert ("Pangolin" in kits, "Pangolin" in moxs) == (True, False)
    assert "We go &lt;script" in moxs
    assert "900 credits" in moxs
    assert "Afterwards" not in moxs


def test_in_the_roll_log_nobodys_text_is_a_formula(cast):
    cast.kit.do("roll", expression="1d4-9", speaker=cast.kit.recruit("=1+1"))
    cast.control.do("roll", expression="1d6 Pangolin", visibility="secret")
    text = saved(cast.mox.get("export_rolls")).decode("utf-8-sig")
    secret, roll = csv.DictReader(io.StringIO(text))
    assert (secret["marks"], "Pangolin" in text) == ("secret", False)
    assert (roll["speaker"], roll["result"][:2]) == ("'=1+1", "'-")
    assert int(roll["total"]) < 0


def test_the_roll_log_says_who_attacked_in_a_round_of_orders(cast):
    guard = cast.fight()
    cast.control.do("set_pace", pace="orders")
    attack = {"type": "attack", "attacker": cast.kit.operator, "target": guard, "weapon": "smg"}
    cast.kit.do("submit_orders", combatant=cast.kit.operator, actions=[attack])
    cast.control.do("run_round", encounter=cast.kit.table()["encounters"][0]["id"])
    cast.control.do("end_scene")  # The Guard leaves the game.
    rolls = csv.DictReader(io.StringIO(saved(cast.mox.get("export_rolls")).decode("utf-8-sig")))
    assert {(each["speaker"], each["for"]) for each in rolls} >= {
        ("Kit", "attacks Guard · SMG in Round 1"),
        ("Guard", "attacks Mox · Unarmed in Round 1"),
    }


def test_a_story_in_markdown_has_a_posts_rolls_in_their_place(cast):
    cast.kit.say("I count [[1d1+3]] guards and [[1d1]] dog.")
    story = saved(cast.mox.get("story", MissionRow.objects.get().pk, "md")).decode()
    assert "> I count **4** guards and **1** dog." in story


def test_a_story_leaves_out_housekeeping_and_tells_a_round_that_was_run_again_once(cast):
    cast.fight()
    cast.control.do("set_pace", pace="orders")
    cast.kit.do("submit_orders", combatant=cast.kit.operator, says="I duck.")
    run = {"encounter": cast.kit.table()["encounters"][0]["id"]}
    for tag, fields in (("run_round", run), ("undo", {}), ("run_round", run)):
        cast.control.do(tag, **fields)
    story = saved(cast.mox.get("story", MissionRow.objects.get().pk, "md")).decode()
    assert (story.count("I duck."), "orders are in" in story) == (1, False)
