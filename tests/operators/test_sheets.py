import html
import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns import uploads
from operators.models import OperatorRow
from rulebook.sheet.terms import STATS
from tests.dialogs import error_beside


def seen_in(response):
    return html.unescape(re.search(r'name="seen" value="([^"]*)"', response.text)[1])


class Editor:
    """One person's open dialog on Kit's sheet."""

    def __init__(self, cast, person, part):
        self.person, self.where = person, ("edit_sheet", cast.kit.operator, part)
        self.seen = seen_in(person.get(*self.where))

    def save(self, **typed):
        response = self.person.post(*self.where, seen=self.seen, **typed)
        if response.status_code == 422:
            self.seen = seen_in(response)
        return response


def test_saving_a_note_does_not_bring_back_lost_hp(cast):
    notes = Editor(cast, cast.kit, "notes")
    cast.control.do("damage", operator=cast.kit.operator, amount=6)
    notes.save(notes="Owes Mox a drink")
    assert (cast.figure("Kit").hp, OperatorRow.objects.get(handle="Kit").notes) == (
        14,
        "Owes Mox a drink",
    )


def test_a_number_left_as_it_was_is_not_written_back(cast):
    hp = Editor(cast, cast.kit, "hp")
    cast.control.do("damage", operator=cast.kit.operator, amount=6)
    hp.save(hp=20, max_hp=25)
    assert (cast.figure("Kit").hp, cast.figure("Kit").max_hp) == (14, 25)


def test_a_clash_on_a_number_shows_both_and_saving_again_settles_it(cast):
    hp = Editor(cast, cast.kit, "hp")
    cast.control.do("damage", operator=cast.kit.operator, amount=6)
    clash = hp.save(hp=18, max_hp=20)
    assert "HP became 14" in error_beside(clash, "hp")
    assert ('value="18"' in clash.text, cast.figure("Kit").hp) == (True, 14)
    hp.save(hp=18, max_hp=20)
    assert cast.figure("Kit").hp == 18


def test_a_clash_on_text_shows_both_and_loses_neither(cast):
    mine, theirs = Editor(cast, cast.kit, "bio"), Editor(cast, cast.control, "bio")
    theirs.save(bio="Born offshore")
    clash = mine.save(bio="Born in transit")
    assert "Born offshore" in error_beside(clash, "bio")
    assert "Born in transit</textarea>" in clash.text
    assert OperatorRow.objects.get(handle="Kit").bio == "Born offshore"
    assert mine.save(bio="Born offshore, in transit").status_code == 200


def test_text_past_the_limit_is_refused_and_kept(cast):
    response = Editor(cast, cast.kit, "bio").save(bio="x" * 10_001)
    assert "at most 10000" in error_beside(response, "bio")
    assert "x" * 10_001 in response.text


def test_skills_and_lists_are_edited_and_logged(cast):
    ranks = dict.fromkeys(("persuasion", "deception", "intimidation", "empathy", "streetwise"), 0)
    Editor(cast, cast.kit, "soul").save(soul=5, **ranks | {"empathy": 3})
    Editor(cast, cast.kit, "weapons").save(weapons=["smg"])
    cast.kit.post(
        "edit_sheet",
        cast.kit.operator,
        "talent",
        name="Knack",
        tier="feat",
        wild_die=6,
        skill="tech",
    )
    lines = [event["line"] for entry in cast.mox.log()[-3:] for event in entry["events"]]
    assert lines[0] == "Kit: Empathy 0 → 3"
    assert lines[1].endswith("→ SMG")
    assert lines[2] == "Kit adds Knack (Feat, wild d6 on Tech)."


def test_a_renamed_operator_is_renamed_in_play(cast):
    Editor(cast, cast.kit, "handle").save(handle="Zoë O’Hara 影")
    assert (
        cast.kit.do("check", operator=cast.kit.operator, score="speed").speaker == "Zoë O’Hara 影"
    )


def test_control_gives_an_operator_to_another_player(cast):
    cast.control.post("edit_sheet", cast.kit.operator, "player", player=cast.mox.user.pk)
    check = {"operator": cast.kit.operator, "score": "speed"}
    assert [one.send("check", **check).status_code for one in (cast.kit, cast.mox)] == [403, 200]


TYPED = {
    **dict.fromkeys(("strength", "speed", "intellect", "combat"), 55),
    **dict.fromkeys(("sanity_save", "fear_save", "body_save"), 33),
    "mind": 9,
    "body": 9,
    "soul": 9,
    "max_hp": 30,
    "rank": 4,
    "dr": 2,
    "hacking": 4,
    "conviction": 7,
    "max_conviction": 18,
    "luck": 1,
    "max_luck": 5,
    "handle": "Ash",
    "background": "cult",
    "prime_save": "fear_save",
    "organization": "syndicate",
}


def test_an_existing_character_is_typed_in_as_a_second_operator(cast):
    response = cast.kit.post("typed_operator", **TYPED)
    ash = cast.figure("Ash")
    assert response["HX-Redirect"] == cast.kit.url("sheet", ash.id)
    assert (ash.hp, ash.fear_save, ash.conviction, ash.skills, ash.dr) == (
        30,
        33,
        7,
        {"hacking": 4},
        2,
    )
    assert [each["mine"] for each in cast.kit.table()["operators"]] == [True, False, True]


def test_a_typed_sheet_that_does_not_add_up_is_kept(cast):
    response = cast.kit.post("typed_operator", **TYPED | {"conviction": 19})
    assert "can be 0 to 18" in error_beside(response, "conviction")
    assert 'value="Ash"' in response.text


def photo(size=(1200, 600), orientation=6):
    exif, file = Image.Exif(), BytesIO()
    exif[0x0112], exif[0x010F] = orientation, "Telltale camera"
    Image.new("RGB", size, "teal").save(file, "JPEG", exif=exif)
    return file.getvalue()


def upload(cast, content):
    file = SimpleUploadedFile("me.jpg", content)
    return cast.kit.post("edit_sheet", cast.kit.operator, "portrait", portrait=file)


def test_a_portrait_is_turned_upright_shrunk_and_stripped(cast):
    upload(cast, photo())
    name = OperatorRow.objects.get(handle="Kit").portrait
    served = b"".join(cast.mox.get("portrait", cast.kit.operator, name).streaming_content)
    assert (Image.open(BytesIO(served)).size, b"Telltale" in served) == ((256, 512), False)
    upload(cast, photo())
    assert not uploads.path_of(cast.campaign.pk, name).exists()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"<svg/>", "not a JPEG"),
        (photo()[:900], "not a JPEG"),
        (b"x" * (uploads.MOST_BYTES + 1), "10 MB"),
    ],
    ids=["another format", "cut short", "too large"],
)
def test_a_file_that_is_no_good_picture_is_refused(cast, content, reason):
    assert reason in error_beside(upload(cast, content), "portrait")


def test_a_picture_with_too_many_pixels_is_refused(cast):
    file = BytesIO()
    Image.new("1", (8400, 8400)).save(file, "PNG")
    assert "70 megapixels" in error_beside(upload(cast, file.getvalue()), "portrait")


def test_guided_creation_shows_every_broken_rule_at_once(cast):
    cast.kit.do("roll_stats")
    stats = dict(zip(STATS, cast.kit.table()["rolled_stats"], strict=True))
    skills = dict.fromkeys(("major_1", "major_2", "minor_1", "minor_2", "boon_1", "boon_2"), "tech")
    sheet = {"handle": "Vex", "background": "street", "prime_save": "fear_save", "dr": 0}
    sheet |= {"organization": "syndicate", "mind": 9, "body": 9, "soul": 9}
    reply = cast.kit.post("guided_operator", **sheet, **stats, **skills)
    assert "yours make 27" in error_beside(reply, "mind")
    assert "four different Skills" in error_beside(reply, "major_1")
    assert "two different Skills" in error_beside(reply, "boon_2")
