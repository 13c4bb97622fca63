from uuid import uuid4

import pytest

from play.leaving import delete_account
from tests.dialogs import OpenDialog, error_beside
from tests.map_files import picture_of, upload
from tests.world.reading import secret_of, secrets_read_by, soup, titles
from world import limits
from world.merging import merged
from world.models import Passage


def test_a_page_is_hidden_until_it_is_revealed_and_its_secret_until_that_is(cast, sable):
    assert (titles(cast.kit), cast.kit.page(sable)) == ([], None)
    cast.control.do("reveal_page", page=sable)
    assert (cast.spectator.page(sable)["text"], secrets_read_by(cast.kit, sable)) == (
        "A fixer.",
        [],
    )
    assert "informer" not in cast.kit.everything()
    assert "Revealed to the squad" in cast.kit.get("table").text


@pytest.mark.parametrize(
    "route", ["page", "page_preview", "edit_page", "edit_note", "page_secrets"]
)
def test_a_hidden_page_answers_as_a_missing_one_does(cast, sable, route):
    assert [cast.kit.get(route, page).status_code for page in (sable, uuid4())] == [404, 404]


def test_a_secret_revealed_to_one_operator_brings_its_page_and_a_notice(cast, sable):
    told = {"secret": secret_of(cast, sable), "operators": [cast.kit.operator]}
    cast.control.do("reveal_page", page=sable, **told)
    assert secrets_read_by(cast.kit, sable) == ["She is an informer."]
    assert cast.kit.notices == ["A secret of Sable is revealed to Kit."]
    assert "Sable" not in cast.mox.everything()
    cast.control.do("undo")
    assert cast.kit.notices == []


def test_undo_takes_back_just_that_reveal(cast, sable):
    cast.control.do("reveal_page", page=sable, operators=[cast.kit.operator])
    cast.control.do("reveal_page", page=sable, secret=secret_of(cast, sable))
    cast.control.do("undo")
    assert (secrets_read_by(cast.kit, sable), cast.mox.page(sable)) == ([], None)


def test_hiding_a_page_hides_its_secrets_for_its_next_reveal(cast, sable):
    cast.control.do("reveal_page", page=sable, secret=secret_of(cast, sable))
    cast.control.do("hide_page", page=sable)
    assert cast.kit.page(sable) is None
    cast.control.do("reveal_page", page=sable)
    assert secrets_read_by(cast.kit, sable) == []


def test_a_page_that_was_known_only_through_a_secret_goes_with_it(cast, sable):
    secret = {"page": sable, "secret": secret_of(cast, sable)}
    cast.control.do("reveal_page", page=sable, operators=[cast.mox.operator])
    cast.control.do("reveal_page", **secret)
    cast.control.do("hide_page", **secret)
    assert (cast.kit.page(sable), secrets_read_by(cast.mox, sable)) == (None, [])


def test_only_control_reveals_and_only_what_is_not_yet_known(cast, sable):
    assert cast.kit.send("reveal_page", page=sable).status_code == 403
    cast.control.do("reveal_page", page=sable)
    again = cast.control.send("reveal_page", page=sable, operators=[cast.kit.operator])
    assert again.json()["detail"] == "That is already known to Kit."


def test_the_dialog_makes_a_page_with_names_tags_and_a_picture(cast):
    picture = upload("face.png", picture_of(20, 20))
    typed = {"aliases": 'The Widow,  "Sable, Esq."', "tags": "#Fixers, docks", "picture": picture}
    OpenDialog(cast.control, "new_page").save(
        name=" Sable ", secret="A spy", revealed=True, **typed
    )
    [page] = cast.kit.api("get", "pages").json()["pages"]
    assert (page["aliases"], page["tags"]) == (["The Widow", "Sable, Esq."], ["docks", "fixers"])
    face = soup(cast.kit.get("page", page["id"])).select_one(".page-head img")["src"]
    assert cast.kit.browser.get(face)["Content-Type"] == "image/webp"


def test_a_picture_in_a_secret_is_served_only_to_those_who_know_it(cast):
    markup = cast.control.post("add_picture", picture=upload("a.png", picture_of(9, 9))).json()[
        "markup"
    ]
    page = cast.control.write("Sable", secret=markup, revealed=True)
    address = soup(cast.control.get("page", page)).select_one(".secret img")["src"]
    assert cast.kit.browser.get(address).status_code == 404
    cast.control.do("reveal_page", page=page, secret=secret_of(cast, page))
    assert cast.kit.browser.get(address).status_code == 200


def test_two_edits_of_different_lines_are_both_kept(cast):
    leads = cast.kit.write("Leads", "note", "The dock\n\nThe van")
    kits, moxs = (OpenDialog(player, "edit_page", leads) for player in (cast.kit, cast.mox))
    kits.save(text="The dock, at three\r\n\r\nThe van")
    assert moxs.save(text="The dock\r\n\r\nThe van\r\n\r\nThe roster").status_code == 200
    assert cast.kit.page(leads)["text"] == "The dock, at three\n\nThe van\n\nThe roster"


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("a\nb\nmine", "a\nb\ntheirs", "a\nb\nmine\ntheirs"),
        ("A\nb", "a\nB", "A\nB"),
        ("A\nb", "A\nb", "A\nb"),
        ("b", "a\nb\nc", "b\nc"),
        ("a\nmine", "a\ntheirs", None),
        ("a", "a\nB", None),
    ],
)
def test_merging(mine, theirs, both):
    assert merged("a\nb", mine, theirs) == both


def test_edits_keep_a_history_that_only_editors_read_and_can_go_back_to(cast):
    page = cast.control.write("Sable", text="She is the traitor.")
    cast.control.api("patch", "page", page, text="A fixer.")
    cast.control.do("reveal_page", page=page)
    assert cast.kit.get("page_edits", page).status_code == 403
    history = soup(cast.control.get("page_edits", page))
    assert [line.text for line in history.select("del")] == ["She is the traitor."]
    version = history.select_one(".edit a")["href"].rpartition("=")[2]
    OpenDialog(cast.control, "edit_page", page, version=version).save()
    assert cast.control.page(page)["text"] == "She is the traitor."


def test_a_program_that_names_its_version_overwrites_nothing(cast, sable):
    version = cast.control.page(sable)["version"]
    assert cast.control.api("patch", "page", sable, text="One", version=version).status_code == 200
    assert cast.control.api("patch", "page", sable, text="Two", version=version).status_code == 422
    assert cast.control.page(sable)["text"] == "One"


def test_an_edit_of_a_page_that_was_deleted_meanwhile_is_not_found(cast, sable):
    dialog = OpenDialog(cast.control, "edit_page", sable)
    deleting = OpenDialog(cast.control, "edit_page", sable)
    assert "will go for good" in deleting.save(deleting=True).text
    deleting.confirm()
    assert (dialog.save(text="More").status_code, titles(cast.control)) == (404, [])


def test_a_page_over_the_limit_is_refused_and_keeps_its_text(cast, sable):
    room = limits.PAGE_LENGTH - len("She is an informer.")
    dialog = OpenDialog(cast.control, "edit_page", sable)
    assert "100,000 characters" in error_beside(dialog.save(text="x" * (room + 1)), "text")
    assert (len(dialog.shown["text"]), cast.control.page(sable)["text"]) == (room + 1, "A fixer.")
    assert dialog.save(text="x" * room).status_code == 200


def test_a_page_too_many_is_refused_and_keeps_its_text(cast, sable, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PAGES", 1)
    refused = OpenDialog(cast.control, "new_page").save(name="Vex", text="Kept words")
    assert ("can have 1 pages" in refused.text, "Kept words" in refused.text) == (True, True)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"title": "SABLÉ"}, "title"),
        ({"title": "Vex", "aliases": ["sable"]}, "aliases"),
        ({"title": "A|B"}, "title"),
        ({"title": " "}, "title"),
        ({"title": "x" * 121}, "title"),
        ({"title": "Vex", "text": "a\0b"}, "text"),
        ({"title": "Vex", "secret": "[" * 30_000}, "secret"),
        ({"title": "Vex", "kind": "ship"}, "kind"),
        ({"title": 7}, "title"),
    ],
)
def test_a_bad_page_is_refused_by_its_field(cast, sable, fields, field):
    reply = cast.control.api("post", "pages", **{"kind": "person", **fields})
    assert (reply.status_code, reply.json()["field"], titles(cast.control)) == (
        422,
        field,
        ["Sable"],
    )


def test_players_share_a_notebook_and_write_nothing_else(cast, sable):
    leads = cast.kit.write("Leads", "note")
    assert cast.mox.api("patch", "page", leads, text="The van").status_code == 200
    assert cast.spectator.page(leads)["text"] == "The van"
    cast.control.do("reveal_page", page=sable)
    refused = [
        cast.spectator.api("patch", "page", leads, text="No"),
        cast.kit.api("delete", "page", leads),
        cast.kit.api("patch", "page", sable, text="No"),
        cast.kit.api("post", "pages", title="Vex", kind="person"),
        cast.kit.api("post", "pages", title="Vex", kind="note", secret="Mine"),
    ]
    assert {reply.status_code for reply in refused} == {403}
    assert titles(cast.kit) == ["Leads", "Sable"]


def test_own_notes_are_read_by_nobody_else_and_go_with_the_account(cast, sable):
    cast.control.do("reveal_page", page=sable)
    OpenDialog(cast.kit, "edit_note", sable).save(text="Pangolin")
    assert cast.kit.page(sable)["note"] == "Pangolin"
    assert "Pangolin" not in cast.control.everything() + cast.mox.everything()
    delete_account(cast.kit.user)
    assert not Passage.objects.filter(text="Pangolin").exists()


def test_a_title_and_a_text_stay_text(cast):
    hostile = '<img src=x onerror="alert(1)">'
    page = cast.control.write(
        hostile, text=f"[[{hostile}]] {hostile}", tags=[hostile], revealed=True
    )
    cast.control.do("post", speaker=page, text=f"[[{hostile}]]")
    pages = {url: text for url, text in cast.kit.fetch_all().items() if text.startswith("<!DOC")}
    assert len(pages) > 10
    assert [url for url, text in pages.items() if "<img src=x" in text] == []
    assert "<img src=x" not in cast.kit.streamed()


def test_the_world_is_listed_by_kind_and_by_tag(cast, sable):
    cast.control.write("The Kestrels", "faction", tags=["docks"], revealed=True)

    def listed(person, **query):
        return [name.text for name in soup(person.get("world", **query)).select(".page-cards b")]

    assert listed(cast.control) == ["Sable", "The Kestrels"]
    assert listed(cast.control, show="hidden") == listed(cast.control, show="person") == ["Sable"]
    assert listed(cast.control, tag="docks") == listed(cast.kit) == ["The Kestrels"]
    assert listed(cast.kit, show="hidden") == []
