"""A Distortion record, a death and a portrait travel with a sheet, also one edited by hand."""

import json
import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from operators.models import OperatorRow
from play.demo_cast import PLAIN
from tests.archive.files import exported, imported
from tests.archive.test_sheets_and_stories import import_sheet
from tests.cast import saved
from tests.dialogs import error_beside

FLASHBACKS, DISSONANCE, ANNIHILATION = 4, 5, 10


def file_of(reader, operator):
    return saved(reader.get("export_sheet", operator))


def copied(person, content):
    """The id of the Operator that the file becomes."""
    reply = import_sheet(person, content)
    assert reply.status_code == 200, reply.text
    return person.table()["operators"][-1]["id"]


def record_on_the_sheet(reader, operator):
    page = reader.get("sheet", operator).text
    return " ".join(re.search(r'<ol class="timeline">.*?</ol>', page, re.S)[0].split())


def test_each_distortion_keeps_its_date_place_cause_dice_and_annulment(clock, cast):
    kit = cast.kit.operator
    cast.control.do("distort", operator=kit, cause="The humming door", faces=[DISSONANCE])
    clock(minutes=1)
    cast.control.do("distort", operator=kit, faces=[DISSONANCE, FLASHBACKS])
    cast.control.do("annul_distortion", operator=kit, distortion="flashbacks", reason="A slip")
    cast.control.do("end_mission")
    clock(days=1)
    cast.control.do("distort", operator=kit, cause="A cold mirror", faces=[FLASHBACKS])
    content = file_of(cast.kit, kit)
    clock(days=30)
    copy = copied(cast.mox, content)
    record = record_on_the_sheet(cast.mox, copy)
    assert record == record_on_the_sheet(cast.kit, kit)
    for fact in ("2030-01-07", "Cold Storage, Scene 1", "humming door", "5, then 4", "A slip"):
        assert fact in record
    assert file_of(cast.mox, copy) == content
    cast.control.campaign = imported(exported(cast.campaign), cast.control)
    in_the_archive = cast.control.table()["operators"][-1]["id"]
    assert file_of(cast.control, in_the_archive) == content


def test_a_private_cause_stays_private_in_the_file_and_after_it(cast):
    kit = cast.kit.operator
    cast.control.do("start_scene", operators=[kit], cast_only=True)
    cast.control.do("distort", operator=kit, cause="Pangolin", faces=[DISSONANCE])
    assert b"Pangolin" not in file_of(cast.mox, kit)
    copy = copied(cast.kit, file_of(cast.kit, kit))
    assert "Pangolin" in record_on_the_sheet(cast.kit, copy)
    assert "Pangolin" not in cast.mox.everything()


def test_the_portrait_arrives_as_it_was(cast):
    Image.effect_noise((600, 600), 60).save(picture := BytesIO(), "PNG")
    upload = SimpleUploadedFile("me.png", picture.getvalue())
    cast.kit.post("edit_sheet", cast.kit.operator, "portrait", portrait=upload)
    copy = copied(cast.mox, file_of(cast.kit, cast.kit.operator))
    original, arrived = (
        saved(cast.mox.get("portrait", operator, OperatorRow.objects.get(pk=operator).portrait))
        for operator in (cast.kit.operator, copy)
    )
    assert arrived == original


@pytest.mark.parametrize("portrait", ["bm8gcGljdHVyZQ==", "é", "abc"])
def test_a_damaged_portrait_is_named_and_makes_nobody(cast, portrait):
    data = json.loads(file_of(cast.kit, cast.kit.operator)) | {"portrait": portrait}
    assert "Take the field out" in import_sheet(cast.mox, json.dumps(data).encode()).text
    assert OperatorRow.objects.count() == 2


def test_the_annihilated_arrive_in_the_memorial_beyond_revival(cast):
    cast.control.do("distort", operator=cast.kit.operator, faces=[ANNIHILATION])
    copy = copied(cast.mox, file_of(cast.kit, cast.kit.operator))
    assert cast.mox.get("memorial").text.count("Annihilated in Cold Storage, Scene 1.") == 2
    revival = cast.control.send("adjust", operator=copy, set={"hp": 5}, override=True)
    assert "Nothing revives them" in revival.json()["detail"]


def test_a_file_that_does_not_say_how_the_annihilated_died_opens(cast):
    data = json.loads(file_of(cast.kit, cast.kit.operator))
    data["distortions"] = [{"key": "annihilation", "choice": ""}]
    copy = copied(cast.mox, json.dumps(data).encode())
    assert cast.mox.table()["operators"][-1]["wound"] == "dead"
    assert "In earlier play" in record_on_the_sheet(cast.mox, copy)


def test_one_who_died_with_hp_left_does_not_come_back_alive(cast):
    cast.control.do("apply_panic", operator=cast.kit.operator, row=1, faces=[DISSONANCE])
    cast.control.do("damage", operator=cast.kit.operator, amount=1)
    copied(cast.mox, file_of(cast.kit, cast.kit.operator))
    assert cast.mox.table()["operators"][-1]["wound"] == "dead"


def test_a_program_gives_a_distortions_history(cast):
    history = {"gained_at": "2029-05-04T12:00Z", "mission": "Low Tide", "scene": "The Pier"}
    distortions = [{"key": "dissonance", "cause": "A cold mirror", **history}]
    reply = cast.mox.send("create_operator", handle="Vex", sheet=PLAIN, distortions=distortions)
    assert reply.status_code == 200, reply.text
    record = record_on_the_sheet(cast.kit, cast.mox.table()["operators"][-1]["id"])
    for fact in ("2029-05-04", "Low Tide, The Pier", "A cold mirror"):
        assert fact in record


TYPED = {
    **dict.fromkeys(("strength", "speed", "intellect", "combat"), 40),
    **dict.fromkeys(("sanity_save", "fear_save", "body_save"), 30),
    **dict.fromkeys(("mind", "body", "soul"), 6),
    **dict.fromkeys(("max_hp", "conviction", "max_conviction"), 16),
    **dict.fromkeys(("luck", "max_luck", "rank", "dr"), 1),
    "handle": "Vex",
    "background": "street",
    "prime_save": "fear_save",
    "organization": "syndicate",
}


def test_a_typed_in_operator_brings_distortions(cast):
    brought = {
        "distortion-dissonance-held": "on",
        "distortion-dissonance-gained_at": "2029-05-04",
        "distortion-dissonance-mission": "Low Tide",
        "distortion-insight-held": "on",
        "distortion-insight-choice": "sanity_save",
    }
    assert cast.mox.post("typed_operator", **TYPED, **brought).status_code == 200
    vex = cast.mox.table()["operators"][-1]
    assert (vex["speed"], vex["sanity_save"]) == (40 - 10, 30 + 5 + 5)
    assert re.search("2029-05-04.* · Low Tide", record_on_the_sheet(cast.kit, vex["id"]))


def test_half_a_distortion_is_pointed_out_and_kept(cast):
    brought = {"distortion-nemesis-choice": "Drones", "distortion-insight-held": "on"}
    reply = cast.mox.post("typed_operator", **TYPED, **brought)
    assert "Tick this" in error_beside(reply, "distortion-nemesis-held")
    assert "Choose the Save" in error_beside(reply, "distortion-insight-choice")
    assert 'value="Drones"' in reply.text


def test_a_file_is_read_as_a_person_would_edit_it(cast):
    cast.control.do("change_settings", set={"extra_skills": {"AI_Lore": "mind"}})
    data = json.loads(file_of(cast.kit, cast.kit.operator))
    data |= {"format": "1", "handle": 47, "credits": 1200, "notes": None}
    data["numbers"] |= {
        "background": "Street",
        "prime_save": "Sanity Save",
        "armor": None,
        "speed": "45",
        "weapons": ["Heavy Pistol", "Frag grenade"],
        "skills": {"Tech": 2, "AI Lore": 1, "melee": None},
        "background_skills": ["Hacking", "AI Lore"],
    }
    data["items"] = [
        {"kind": "Talent", "name": "Steady", "note": None, "wild_die": 6, "weapon": "SMG"},
        {"kind": "CyberTech", "name": 9000, "slot": "Limbs", "score": "Body Save", "bonus": 5},
    ]
    data["distortions"] = [{"key": "Insight", "choice": "Fear Save", "cause": None}]
    again = json.loads(file_of(cast.mox, copied(cast.mox, json.dumps(data).encode())))
    assert (again["handle"], again["credits"], again["notes"]) == ("47", "1200", "")
    assert again["numbers"] == data["numbers"] | {
        "background": "street",
        "prime_save": "sanity_save",
        "armor": "",
        "speed": 45,
        "weapons": ["heavy_pistol", "frag"],
        "skills": {"tech": 2, "AI_Lore": 1},
        "background_skills": ["hacking", "AI_Lore"],
    }
    talent, limb = again["items"]
    assert (talent["weapon"], limb["name"], limb["score"]) == ("smg", "9000", "body_save")
    assert again["distortions"][0]["choice"] == "fear_save"


def test_so_is_a_sheet_in_an_archive(cast):
    files = exported(cast.campaign)
    manifest = json.loads(files["campaign.json"])
    for entity in manifest["entities"]:
        entity.get("sheet", {}).update(credits=1200, notes=None)
    copy = imported(files | {"campaign.json": json.dumps(manifest)}, cast.outsider)
    rows = OperatorRow.objects.filter(game=copy.pk)
    assert set(rows.values_list("credits", "notes")) == {("1200", "")}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{\n "kind": 1,\n "format" 1}', "line 3, column 11. Look just before there"),
        (b"```json\n{}\n```", "must begin with {"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5_000, "too many digits"),
    ],
    ids=["a colon is missing", "fenced", "deep", "long"],
)
def test_broken_json_is_explained_in_plain_words(cast, content, cause):
    assert cause in import_sheet(cast.mox, content).text
