import json
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from archive.missions import format as fmt
from campaigns import membership, uploads
from missions.models import Plan
from rulebook.games import GAMES, settings_of
from rulebook.squad.ready_mades import READY_MADES
from tests.cast import saved
from tests.dialogs import OpenDialog
from tests.map_files import picture_of
from world import pictures
from world.models import Page

STORED = Path(__file__).parent / "stored" / "mission-1.zip"
_AN_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{24}")


@pytest.fixture
def other(cast):
    """Control of another campaign, which is empty."""
    cast.outsider.campaign = membership.found("Day Shift", cast.outsider.user)
    return cast.outsider


def add_the_starter(person):
    reply = person.bot.post(person.url("api:plans"), {"starter": True})
    assert reply.status_code == 200, reply.text
    return reply.json()


def exported(person, plan):
    return saved(person.bot.get(person.url("api:plan", plan)))


def imported(person, raw):
    return person.bot.post(person.url("api:plans"), {"file": SimpleUploadedFile("m.zip", raw)})


def manifest_of(raw):
    return json.loads(ZipFile(BytesIO(raw)).read(fmt.MANIFEST))


def zipped(manifest):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(fmt.MANIFEST, json.dumps(manifest))
    return file.getvalue()


def without_ids(raw):
    """Templates are in the order of their ids."""
    manifest = manifest_of(raw)
    manifest["templates"].sort(key=lambda template: template["name"])
    return _AN_ID.sub("ID", json.dumps(manifest))


def with_pictures(cast):
    """The starter, with a portrait, a picture in a secret and one under a map."""
    plan = add_the_starter(cast.control)["plan"]
    face, clue, floor = (
        pictures.keep(cast.campaign.pk, picture_of(side, side, kind="WEBP")) for side in (4, 5, 6)
    )
    sable = Page.objects.get(game=cast.campaign.pk, title="Sable")
    Page.objects.filter(pk=sable.pk).update(picture=face)
    cast.control.api("post", "secrets", sable.pk, text=f"![A clue]({clue}.webp)")
    prepared = cast.control.table()["prepared"][0]["id"]
    cast.control.do("set_background", map=prepared, picture=floor)
    return plan


@pytest.mark.parametrize("game", GAMES)
def test_any_game_can_add_the_starter_and_play_through_its_scenes(cast, game):
    control = cast.outsider
    control.campaign = membership.found("Day Shift", control.user, settings_of(game))
    control.api("post", "commands", type="take_ready_made", key=READY_MADES[0].key)
    plan = Plan.objects.get(pk=add_the_starter(control)["plan"])
    OpenDialog(control, "do", "start_plan", plan=plan.pk).save()
    for scene in list(plan.scenes.all())[1:]:
        OpenDialog(control, "do", "next_scene", planned=scene.pk).save()
        control.do("show_map", prepared=str(scene.encounter))
        control.do("advance_patrols" if scene.alarm else "start_encounter")
        table = control.table()
        assert [clock["name"] for clock in table["clocks"]] == (["Lockdown"] if scene.alarm else [])
        assert table["npcs"]
        assert table["loot"]
    OpenDialog(control, "do", "end_mission").save()
    assert control.table()["operators"][0]["credits"] == 500 + 1500


def test_players_learn_nothing_of_it_but_the_pages_that_the_brief_names(cast):
    cast.control.do("end_mission")
    plan = add_the_starter(cast.control)["plan"]
    assert not re.search("Sable|Halden|Depot|Back Booth", cast.kit.everything())
    OpenDialog(cast.control, "do", "start_plan", plan=plan).save()
    titles = [page["title"] for page in cast.kit.bot.get(cast.kit.url("api:pages")).json()["pages"]]
    assert titles == ["Cold Room", "Halden Cryogenics", "Pell", "Sable"]
    assert not re.search("Thaw|Ilya|Vask|brother|Lockdown|drain", cast.kit.everything())


def test_a_mission_comes_out_of_another_campaign_as_it_went_in(cast, other):
    first = exported(cast.control, with_pictures(cast))
    added = imported(other, first).json()
    assert (added["kept_pages"], added["missing_pictures"]) == ([], [])
    second = exported(other, added["plan"])
    assert without_ids(second) == without_ids(first)
    assert len(manifest_of(second)["pages"]) == 8

    def pictures_in(raw):
        archive = ZipFile(BytesIO(raw))
        return sorted(archive.read(name) for name in archive.namelist() if name.endswith(".webp"))

    assert len(pictures_in(first)) == 3
    assert pictures_in(second) == pictures_in(first)


def test_a_stored_file_of_format_1_opens(other):
    added = imported(other, STORED.read_bytes()).json()
    assert Plan.objects.get(pk=added["plan"]).scenes.count() == 3
    assert (len(other.table()["prepared"]), added["missing_pictures"]) == (2, [])


def test_added_twice_it_keeps_the_pages_and_templates_that_are_there(other):
    add_the_starter(other)
    templates = other.table()["templates"]
    assert len(add_the_starter(other)["kept_pages"]) == 8
    assert other.table()["templates"] == templates


def people_placed(control):
    pages = {str(page.pk): page.title for page in Page.objects.filter(game=control.campaign.pk)}
    placed = (npc["page"] for one in control.table()["prepared"] for npc in one["npcs"])
    return sorted(pages[page] for page in placed if page)


def test_the_people_on_its_maps_are_those_of_the_campaign_that_imports_it(cast, other):
    imported(other, exported(cast.control, add_the_starter(cast.control)["plan"]))
    assert people_placed(other) == ["Orrin Vask", "The Thaw"]
    add_the_starter(other)
    assert people_placed(other) == ["Orrin Vask", "Orrin Vask", "The Thaw", "The Thaw"]


def test_a_person_on_a_map_goes_along_though_nothing_links_to_them(cast):
    plan = add_the_starter(cast.control)["plan"]
    page = cast.control.api("post", "pages", title="Night Porter", kind="person").json()["id"]
    prepared = depot({"encounters": cast.control.table()["prepared"]})
    guard = prepared["npcs"][0]["id"]
    cast.control.do("edit_placement", prepared=prepared["id"], npc=guard, page=page)
    manifest = manifest_of(exported(cast.control, plan))
    assert "Night Porter" in [page["title"] for page in manifest["pages"]]
    assert depot(manifest)["npcs"][0]["person"] == "Night Porter"


def test_only_the_ticked_pages_go_and_nobodys_own_notes(cast):
    plan = add_the_starter(cast.control)["plan"]
    sable = Page.objects.get(title="Sable")
    cast.control.do("reveal_page", page=str(sable.pk))
    cast.kit.api("put", "note", sable.pk, text="I do not trust her")
    reply = cast.control.browser.post(cast.control.url("export_mission", plan), {"pages": sable.pk})
    manifest = manifest_of(saved(reply))
    assert [page["title"] for page in manifest["pages"]] == ["Sable"]
    assert "trust her" not in json.dumps(manifest)


def test_a_picture_that_is_not_in_the_file_is_named_and_left_out(cast, other):
    added = imported(other, zipped(manifest_of(exported(cast.control, with_pictures(cast))))).json()
    assert len(added["missing_pictures"]) == 3
    assert ".webp" not in json.dumps(manifest_of(exported(other, added["plan"])))


def depot(manifest):
    return next(one for one in manifest["encounters"] if one["name"] == "Depot Nine")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.update(format=2), "Upgrade the site"),
        (lambda file: file["scenes"][1].update(encounter="x"), "Loading Dock: The file has no enc"),
        (lambda file: file["pages"][-1].update(title="A|B"), "A name cannot hold"),
        (lambda file: depot(file)["npcs"][0].update(template="x"), "Depot Nine: There is no temp"),
        (lambda file: depot(file)["npcs"][0].update(square="C2"), "C2 is a wall"),
        (lambda file: depot(file)["npcs"][0].update(person="Nobody"), "no such person’s page"),
        (lambda file: depot(file)["npcs"][0].update(person="Orrin Vask"), "already in this enc"),
        (lambda file: file["templates"][0].update(skills={"flying": 1}), "no Skill 'flying'"),
        (lambda file: file.update(pages=file["pages"] * 13), "pages"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause_and_leaves_nothing(cast, other, spoil, message):
    whole = ZipFile(BytesIO(exported(cast.control, with_pictures(cast))))
    manifest = json.loads(whole.read(fmt.MANIFEST))
    spoil(manifest)
    with ZipFile(file := BytesIO(zipped(manifest)), "a") as archive:
        for name in set(whole.namelist()) - {fmt.MANIFEST}:
            archive.writestr(name, whole.read(name))
    before = other.table()

    reply = imported(other, file.getvalue())

    assert reply.status_code == 422
    assert message in reply.json()["detail"]
    assert other.table() == before
    assert not Page.objects.filter(game=other.campaign.pk).exists()
    assert not list(uploads.path_of(other.campaign.pk, "").parent.glob("*"))


def test_each_kind_of_zip_says_where_it_belongs(cast, other):
    archive = saved(cast.control.get("export_campaign"))
    assert "whole campaign’s archive" in imported(other, archive).json()["detail"]
    mission = SimpleUploadedFile("m.zip", STORED.read_bytes())
    assert (
        "one Mission’s file" in other.browser.post("/campaigns/import/", {"archive": mission}).text
    )
