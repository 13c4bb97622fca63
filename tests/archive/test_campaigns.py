import io
import json
import unicodedata
from random import Random

import pytest
from django.urls import reverse
from PIL import Image

from accounts.models import User
from archive import format as fmt
from campaigns import uploads
from campaigns.engine import playing
from campaigns.models import Campaign
from missions.models import Plan
from rulebook.refusal import Refusal
from tests.archive.files import comparable, exported, imported, zipped
from tests.campaigns.engine.moves import play_any
from tests.cast import Person


@pytest.fixture
def played(cast):
    """With one of each thing that is stored beside the game's state."""
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "WEBP")
    name = uploads.keep(cast.campaign.pk, picture.getvalue())
    cast.handout = cast.control.do("post", text="The café", picture=name).number
    cast.control.post("pin", cast.handout)
    number = cast.kit.do("post", text="Zoë rolls [[2d6]]\nand runs").number
    cast.kit.post("edit_post", number, text="Zoë rolls [[2d6]]\nand hides")
    cast.kit.say("/w Control: Pangolin")
    cast.kit.do("roll", expression="1d20 Axolotl", visibility="control")
    cast.control.do("change_settings", set={"extra_skills": {"cooking": "soul"}})
    cast.control.do("distort", operator=cast.mox.operator, faces=[3])
    cast.control.do("undo")
    Plan.objects.create(campaign=cast.campaign, name="Next", notes="A trap").scenes.create(name="A")
    cast.fight()
    return cast


def moved(person, campaign):
    person.campaign = campaign
    return person


@pytest.mark.parametrize("slimmed", [False, True])
def test_an_import_names_the_pictures_that_its_archive_lacks(played, slimmed):
    files = exported(played.campaign)
    (picture,) = (name for name in files if name.startswith("uploads/"))
    upload = zipped({name: files[name] for name in files if not (slimmed and name == picture)})
    upload.name = "campaign.zip"
    page = played.outsider.browser.post(
        reverse("import_campaign"), {"archive": upload}, follow=True
    ).text
    assert ("Imported." in page, f"not in the archive: {picture}" in page) == (True, slimmed)


def test_a_played_campaign_survives_export_import_and_export(played):
    files = exported(played.campaign)
    copy = imported(files, played.outsider)
    again = exported(copy)
    again["campaign.json"] = again["campaign.json"].replace(b': "stranger"', b': "gm"')
    assert comparable(again) == comparable(files)
    host = moved(played.outsider, copy)
    assert "Zoë rolls" in host.everything()
    assert host.get("handout", played.handout).status_code == 200
    assert "Zoë" in host.get("search", q="zoe hides").text
    host.do("end_turn", combatant=host.table()["encounters"][0]["active"])
    assert host.table()["waits"][0]["due"]


@pytest.mark.parametrize("seed", range(4))
def test_so_does_any_evening_of_play(cast, seed, monkeypatch):
    monkeypatch.setattr(playing, "chance", chance := Random(seed))
    for _ in range(4):
        for _ in range(25):
            play_any(cast, cast.state, chance)
        files = exported(cast.campaign)
        copy = imported(files, cast.control)
        assert comparable(exported(copy)) == comparable(files)
    assert "Kit" in moved(cast.control, copy).everything()


def _from_windows(encoding):
    def save(name, text):
        if name.endswith(".json"):
            text = json.dumps(
                dict(reversed(json.loads(text).items())), indent=4, ensure_ascii=False
            )
        return text.replace("\n", "\r\n").encode(encoding, "replace")

    return save


@pytest.mark.parametrize(
    "save",
    [
        _from_windows("utf-8-sig"),
        _from_windows("utf-16"),
        lambda name, text: unicodedata.normalize("NFD", text + "\n\n").encode(),
    ],
    ids=["byte-order mark", "UTF-16", "decomposed accents"],
)
def test_files_that_were_saved_and_zipped_again_import_the_same(played, save):
    files = exported(played.campaign)
    again = {
        f"Night Shift\\{name}": each if "uploads" in name else save(name, each.decode())
        for name, each in files.items()
    }
    assert comparable(exported(imported(again, played.control))) == comparable(files)


def test_a_player_is_invited_back_to_their_operator_and_their_secrets(played):
    copy = imported(exported(played.campaign), played.outsider)
    links = {str(each.reclaims): each.token for each in copy.invitations.all()}
    kit, mox = moved(Person("new-kit"), copy), moved(Person("new-mox"), copy)
    kit.browser.post(reverse("join", args=[links["kits-player"]]))
    moxs_link = reverse("join", args=[links["moxs-player"]])
    assert ["already in" in each.browser.get(moxs_link).text for each in (kit, mox)] == [
        True,
        False,
    ]
    mox.browser.post(moxs_link)
    assert [each["handle"] for each in kit.table()["operators"] if each["mine"]] == ["Kit"]
    for secret in ("Pangolin", "Axolotl"):
        assert (secret in kit.everything(), secret in mox.everything()) == (True, False)
    assert "Axolotl" in kit.get("rolls").text
    late = moved(Person("latecomer"), copy)
    late.browser.post(reverse("join", args=[links["kits-player"]]))
    assert late.get("table").status_code == 404


def test_a_link_back_is_not_lost_by_trying_it_or_revoking_it(played):
    host = moved(played.outsider, imported(exported(played.campaign), played.outsider))
    link = host.campaign.invitations.first()
    assert "Send it to them" in host.browser.post(reverse("join", args=[link.token])).text
    host.post("revoke_invitation", link.pk)
    assert host.campaign.invitations.get(reclaims=link.reclaims).token != link.token


def test_an_archive_holds_no_draft_and_no_sealed_dice(cast):
    cast.kit.post("draft", version=0, text="Pangolin")
    cast.control.do("change_settings", set={"physical_dice": True})
    cast.kit.do("skill_check", operator=cast.kit.operator, skill="tech", kind="social", faces=[17])
    assert '"face":17' in cast.kit.bot.get(cast.kit.url("api:log")).text.replace(" ", "")
    files = exported(cast.campaign)
    text = b"".join(files.values()).decode().replace(" ", "")
    assert "Pangolin" not in text
    assert '"face":17' not in text
    assert b"A sealed roll" in files["log.jsonl"]
    assert moved(cast.outsider, imported(files, cast.outsider)).table()["prompts"] == []


@pytest.mark.parametrize(
    ("name", "old", "new", "refusal"),
    [
        ("campaign.json", '"format": 1', '"format": 2', "has format 2.*Upgrade"),
        ("campaign.json", '"name": "Night Shift"', '"name": 7', "campaign.json, name"),
        ("campaign.json", '"max_hp": 20', '"max_hp": "lots"', r"entities\.\d+ \(.*max_hp"),
        ("campaign.json", '"owner": 1', '"owner": 1,,', "not sound JSON.*line"),
        ("log.jsonl", '"command": "roll"', '"command": "fly"', "log.jsonl, line .*fly"),
        ("campaign.json", '"luck": 3', '"lcuk": 3', r"entities\.\d+ .*no field `lcuk`"),
        ("log.jsonl", '["everyone"]', '["Everyone"]', r"line 1, told\.0\.to\.0"),
        ("log.jsonl", "Pangolin", "\\u0000", "log.jsonl, line .*NUL"),
    ],
)
def test_a_fault_is_named_and_nothing_is_imported(played, name, old, new, refusal):
    files, people = exported(played.campaign), User.objects.count()
    files[name] = files[name].replace(old.encode(), new.encode())
    with pytest.raises(Refusal, match=refusal):
        imported(files, played.outsider)
    assert (Campaign.objects.count(), User.objects.count()) == (1, people)


def first(manifest, kind):
    return next(each for each in manifest["entities"] if each["kind"] == kind)


NOBODY = "00000000-0000-4000-8000-000000000000"
BROKEN_REFERENCES = {
    "`owner` is 99": lambda m: m.update(owner=99),
    "people: Two have the `number`": lambda m: m["people"].append(m["people"][0]),
    "`sheet.player` is 99": lambda m: first(m, "operator")["sheet"].update(player=99),
    r"entities\.\d+ \(npc\), an id .* used before": lambda m: m["entities"].append(first(m, "npc")),
    r"`combatants\.\d\.id` is nobody": lambda m: m["entities"].remove(first(m, "npc")),
    "Scene 1: its `mission`": lambda m: first(m, "scene")["data"].update(mission=NOBODY),
    r"distortions\.0: `operator`": lambda m: m["distortions"][0].update(operator=NOBODY),
    r"distortions\.0: `entry` is 999": lambda m: m["distortions"][0].update(entry=999),
    r"plans\.0: `mission`": lambda m: m["plans"][0].update(mission=NOBODY),
}


def test_a_reference_to_nothing_is_refused_by_the_name_of_its_field(played):
    files = exported(played.campaign)
    for refusal, spoil in BROKEN_REFERENCES.items():
        spoil(manifest := json.loads(files["campaign.json"]))
        with pytest.raises(Refusal, match=refusal):
            imported(files | {"campaign.json": json.dumps(manifest)}, played.outsider)
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize(
    ("limit", "refusal"),
    [("MOST_BYTES", "can be 0 MB"), ("MOST_UNPACKED", "can unpack to"), ("MOST_FILES", "2 files")],
)
def test_an_archive_past_a_limit_is_refused(played, monkeypatch, limit, refusal):
    files = exported(played.campaign)
    monkeypatch.setattr(fmt, limit, 2)
    reply = played.outsider.browser.post(reverse("import_campaign"), {"archive": zipped(files)})
    assert (reply.status_code, refusal in reply.text) == (422, True)


def test_a_picture_named_by_a_path_is_refused(played):
    files = exported(played.campaign)
    name = next(each for each in files if "uploads" in each)[8:-5]
    outside = f"../{played.campaign.pk}/{name}"
    files["log.jsonl"] = files["log.jsonl"].replace(name.encode(), outside.encode())
    with pytest.raises(Refusal, match=r"log\.jsonl, line .*picture"):
        imported(files, played.outsider)
