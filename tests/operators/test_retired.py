"""The dead and the retired keep a readable sheet and record."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from operators.models import OperatorRow
from tests.archive.files import exported, imported
from tests.cast import saved
from tests.markup import parts_of


@pytest.fixture
def kit(cast):
    kit = cast.kit.operator
    OperatorRow.objects.filter(pk=kit).update(bio="Of the docks", notes="Pangolin")
    cast.control.do("distort", operator=kit, cause="The humming door", faces=[5])
    return kit


def test_retiring_the_dead_leaves_them_and_their_distortions_in_the_memorial(cast, kit):
    cast.control.do("damage", operator=kit, amount=40)
    cast.control.do("retire_operator", operator=kit)
    memorial = cast.spectator.get("memorial").text
    for remembered in ("Died in Cold Storage", "Dissonance", "The humming door", "Of the docks"):
        assert remembered in memorial
    assert cast.spectator.url("memorial") in cast.spectator.get("table").text


def test_the_living_who_retire_are_listed_apart_until_that_is_undone(cast, kit):
    cast.control.do("retire_operator", operator=kit)
    assert "Dissonance" in cast.mox.get("memorial").text.partition("<h2>Retired</h2>")[2]
    cast.control.do("undo")
    assert "Dissonance" not in cast.mox.get("memorial").text


def test_a_retired_sheet_is_read_and_exported_with_its_secrets_kept(cast, kit):
    cast.control.do("retire_operator", operator=kit)
    for reader, reads_notes in ((cast.control, True), (cast.kit, True), (cast.mox, False)):
        for text in (
            reader.get("sheet", kit).text,
            saved(reader.get("export_sheet", kit)).decode(),
        ):
            assert "Of the docks" in text
            assert ("Pangolin" in text) == reads_notes
    assert cast.outsider.get("sheet", kit).status_code == 404


def test_a_retired_sheet_keeps_its_portrait_and_cannot_be_changed(cast, kit):
    Image.new("RGB", (8, 8)).save(picture := BytesIO(), "PNG")
    cast.kit.post(
        "edit_sheet", kit, "portrait", portrait=SimpleUploadedFile("me.png", picture.getvalue())
    )
    cast.control.do("retire_operator", operator=kit)
    portrait = cast.mox.get("portrait", kit, OperatorRow.objects.get(pk=kit).portrait)
    assert Image.open(BytesIO(saved(portrait))).size == (8, 8)
    sheet = cast.control.get("sheet", kit).text.partition("<main")[2]
    assert "has left the squad" in sheet
    assert parts_of(sheet, "[hx-get]:not([hx-get*='/rules/'])") == []
    assert "hx-post" not in sheet
    assert cast.control.post("edit_sheet", kit, "bio", bio="Rewritten").status_code == 404


def test_the_retired_are_in_the_memorial_of_an_imported_campaign(cast, kit):
    cast.control.do("retire_operator", operator=kit)
    cast.outsider.campaign = imported(exported(cast.campaign), cast.outsider)
    assert "The humming door" in cast.outsider.get("memorial").text


def test_a_distortion_that_lands_as_they_retire_is_on_the_record(cast):
    kit = cast.kit.operator
    cast.control.do("distort", operator=cast.mox.operator, faces=[9])
    cast.control.do("adjust", operator=cast.mox.operator, set={"prophecy_dice": 3})
    cast.control.do("check", operator=kit, score="strength", burn=2, faces=[50])
    assert cast.control.table()["prompts"]  # Mox is offered Prophecy dice for the failure.
    cast.control.do("retire_operator", operator=kit, faces=[5])
    assert "from failing while Burning" in cast.kit.get("sheet", kit).text
    cast.control.do("undo")
    assert cast.figure("Kit").record == ()
    assert "Control undid the command." in cast.kit.get("sheet", kit).text
