import pytest

from rulebook.figures import Npc
from rulebook.refusal import Refusal
from tests.dialogs import OpenDialog
from tests.map_files import picture_of, upload
from tests.world.reading import soup, titles


@pytest.fixture
def sable(cast, sable):
    cast.control.do("reveal_page", page=sable)
    return sable


def said(person, page):
    return [quote["text"] for quote in person.page(page)["said"]]


def appearances(person, page):
    return [(one["kind"], one["where"]) for one in person.page(page)["appearances"]]


def test_control_speaks_as_a_person_at_any_time_with_their_face(cast, sable):
    cast.control.say("In the Mission.", speaker=sable)
    cast.control.do("end_mission")
    cast.control.do("start_downtime", seconds=3600)
    cast.control.say("In Downtime.", speaker=sable)
    assert said(cast.kit, sable) == ["In Downtime.", "In the Mission."]
    faces = {
        face["src"] for face in soup(cast.kit.get("table")).select("[data-name=Sable] > .face")
    }
    assert faces == {soup(cast.kit.get("page", sable)).select_one(".page-head img")["src"]}
    assert cast.kit.send("post", speaker=sable, text="No").status_code == 403


def test_the_composer_offers_people_and_their_secrets_to_control_alone(cast, sable):
    option = soup(cast.control.get("table")).select_one(f"#speaker [value='{sable}']")
    assert "She is an informer." in cast.control.browser.get(option["data-secrets"]).text
    assert cast.kit.browser.get(option["data-secrets"]).status_code == 403


def test_with_the_squad_split_control_must_say_where_a_person_speaks(cast, sable):
    cast.control.do("start_scene", operators=[cast.kit.operator], cast_only=True)
    assert cast.control.say("Psst", speaker=sable, scene="undecided").status_code == 422
    cast.control.do("bring_in", page=sable, scene=cast.figure("Kit").scene)
    cast.control.say("Psst", speaker=sable, scene="undecided")
    assert (said(cast.kit, sable), said(cast.mox, sable)) == (["Psst"], [])
    assert (len(appearances(cast.kit, sable)), appearances(cast.mox, sable)) == (1, [])


def test_what_is_said_from_hiding_is_not_known_to_be_theirs(cast, sable):
    cast.control.do("bring_in", page=sable, hidden=True)
    cast.control.do("post", speaker=sable, text="Over here.")
    assert (said(cast.kit, sable), appearances(cast.kit, sable)) == ([], [])
    assert cast.kit.search("", speaker="Sable")["entries"] == []
    assert said(cast.control, sable) == ["Over here."]
    cast.control.do("hide_npc", npc=cast.figure("Sable").id, hidden=False)
    assert appearances(cast.kit, sable) == appearances(cast.control, sable) != []


def test_wounds_carry_over_even_through_a_new_stat_block(cast, sable):
    OpenDialog(cast.control, "edit_stats", sable, like="guard").save()
    cast.control.do("bring_in", page=sable)
    assert cast.figure("Sable").weapons == ("light_pistol", "light_melee")
    cast.control.do("damage", operator=cast.figure("Sable").id, amount=4)
    cast.control.do("end_mission")
    OpenDialog(cast.control, "edit_stats", sable).save(hp=20)
    cast.control.do("start_mission", name="Next")
    cast.control.do("bring_in", page=sable)
    assert (cast.figure("Sable").hp, cast.figure("Sable").max_hp) == (16, 20)
    with pytest.raises(Refusal, match="already in Scene 1"):
        cast.control.do("bring_in", page=sable)


def test_death_carries_over_and_is_undone(cast, sable):
    cast.fight()
    cast.control.do("bring_in", page=sable)
    blow = cast.control.do("damage", operator=cast.figure("Sable").id, amount=20)
    where = "Cold Storage, Scene 1"
    assert appearances(cast.kit, sable) == [("death", where), ("fight", where), ("scene", where)]
    ending = cast.control.do("end_scene")
    assert cast.kit.page(sable)["dead"]
    with pytest.raises(Refusal, match="Sable is dead"):
        cast.control.do("bring_in", page=sable)
    cast.control.do("undo", entry=blow.number, with_later=ending.number)
    assert [person.page(sable)["dead"] for person in (cast.kit, cast.control)] == [False, False]


def test_players_think_someone_dead_until_they_see_them_again(cast, sable):
    cast.control.do("bring_in", page=sable)
    cast.control.do("damage", operator=cast.figure("Sable").id, amount=20)
    cast.control.do("end_scene")
    cast.control.do("set_wounds", page=sable)
    assert cast.kit.page(sable)["dead"]
    cast.control.do("bring_in", page=sable)
    assert (cast.kit.page(sable)["dead"], cast.figure("Sable").hp) == (False, 10)


@pytest.mark.parametrize("named", ["sable", "[[Sable]]", "the woman in grey"])
def test_a_nemesis_can_be_a_page(cast, sable, named):
    cast.control.do("distort", operator=cast.kit.operator, faces=[6])
    cast.control.do("answer", prompt=cast.control.table()["prompts"][0]["id"], choice=named)
    if "grey" in named:
        OpenDialog(cast.control, "edit_page", sable).save(nemesis_of=[cast.kit.operator])
    assert ("Nemesis of Kit" in cast.mox.get("page", sable).text) == ("grey" not in named)
    cast.control.do("bring_in", page=sable)
    assert cast.figure("Sable").nemesis_of == (cast.kit.operator,)
    assert "their Nemesis" in str(cast.kit.log())


def test_an_npc_made_up_on_the_spot_is_kept_with_its_words_numbers_and_wounds(cast):
    cast.control.do("add_npc", template="marksman", name="Bartender")
    npc = cast.figure("Bartender")
    cast.control.do("post", speaker=npc.id, text="We are closed.")
    cast.control.do("damage", operator=npc.id, amount=3)
    OpenDialog(cast.control, "do", "keep_npc", npc=npc.id).save(name="Otto", revealed=True)
    page = cast.figure("Bartender").page
    cast.control.do("end_scene")
    cast.control.do("bring_in", page=page)
    otto = cast.figure("Otto")
    assert (otto.hp, otto.skills, otto.arms[0].name) == (7, npc.skills, "Long rifle")
    assert said(cast.kit, page) == ["We are closed."]


def test_an_npc_outlasts_its_page(cast, sable):
    cast.control.do("bring_in", page=sable)
    cast.control.api("delete", "page", sable)
    cast.control.do("post", speaker=sable, text="Still here.")
    cast.control.do("damage", operator=cast.figure("Sable").id, amount=20)
    assert [npc.dead for npc in cast.state.all(Npc)] == [True]
    assert "Still here." in cast.kit.everything()


def test_standing_is_the_sum_of_the_changes_that_a_reader_may_know(cast):
    gang = cast.control.write("The Kestrels", "faction")
    cast.control.do("change_standing", page=gang, by=3, reason="Returned the van")
    assert "Kestrels" not in cast.kit.everything()
    cast.control.do("reveal_page", page=gang)
    cast.control.do("change_standing", page=gang, by=-5, reason="Found out", in_secret=True)
    assert [person.page(gang)["standing"] for person in (cast.kit, cast.control)] == [3, -2]
    assert "Friendly, +3" in cast.kit.get("page", gang).text
    cast.control.do("undo")
    assert [one["reason"] for one in cast.control.page(gang)["changes_of_standing"]] == [
        "Returned the van"
    ]


def test_a_place_gives_a_scene_its_name_picture_and_map(cast):
    cast.control.do("prepare_encounter", name="Bar", map=["...", "..."])
    bar = cast.control.write("The Eel", "place", revealed=True)
    prepared = cast.control.table()["prepared"][0]["id"]
    OpenDialog(cast.control, "edit_page", bar).save(
        prepared=prepared, picture=upload("a.png", picture_of(9, 9))
    )
    entry = cast.control.do("enter_place", page=bar, new_scene=True)
    [scene] = cast.kit.table()["scenes"]
    assert (scene["title"], bool(scene["map"])) == ("Scene 2: The Eel", True)
    assert cast.kit.get("handout", entry.number).status_code == 200
    assert appearances(cast.kit, bar) == [("scene", "Cold Storage, Scene 2: The Eel")]


def test_a_prepared_handout_is_posted_and_revealed_to_whoever_gets_it(cast):
    picture = upload("a.png", picture_of(9, 9))
    OpenDialog(cast.control, "new_page", kind="thing", tags="handout").save(
        name="The Ledger", text="Eleven [[names]].", picture=picture
    )
    page = cast.control.api("get", "pages").json()["pages"][0]["id"]
    assert "The Ledger" in cast.control.get("library").text
    assert "The Ledger" in cast.control.get("do", "handout").text
    OpenDialog(cast.control, "do", "give_page", page=page).save(to=cast.kit.operator)
    assert (titles(cast.kit), titles(cast.mox)) == (["The Ledger"], [])
    assert "Eleven names." in soup(cast.kit.get("table")).select_one(".told:has(.handout)").text


def test_the_timeline_has_missions_deaths_distortions_and_reveals(cast, sable):
    control = cast.control
    control.do("distort", operator=cast.kit.operator, faces=[3])
    control.do("reveal_page", page=control.write("Vex"), operators=[cast.kit.operator])
    control.do("damage", operator=cast.mox.operator, amount=99)
    OpenDialog(control, "recap", control.table()["mission"]["id"]).save(recap="It went badly.")
    control.do("end_mission")

    def timeline(person):
        return [line.text for line in soup(person.get("timeline")).select(".happenings p")]

    distortion = cast.kit.table()["operators"][0]["distortions"][0]["name"]
    assert timeline(cast.kit) == [
        "Mission 1: Cold Storage ends.",
        "It went badly.",
        "Mox died in Cold Storage, Scene 1.",
        "Vex is revealed to Kit.",
        f"Kit is Distorted: {distortion}.",
        "Sable is revealed to the squad.",
        "Mission 1: Cold Storage begins.",
    ]
    assert set(timeline(cast.kit)) - set(timeline(cast.spectator)) == {"Vex is revealed to Kit."}
