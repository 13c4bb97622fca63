import json

import pytest

from archive.stand_ins import take_over
from campaigns.engine import games
from rulebook.refusal import Refusal
from tests.archive.files import comparable, exported, imported
from tests.dialogs import OpenDialog
from tests.map_files import picture_of, upload
from tests.world.reading import backlinks, secret_of, secrets_read_by, soup
from world.models import Page


@pytest.fixture
def files(cast):
    """Of a campaign with one of everything that the World keeps."""
    control = cast.control
    markup = control.post("add_picture", picture=upload("a.png", picture_of(9, 9))).json()["markup"]
    sable = control.write("The Traitor", text=markup, secret="Of [[The Kestrels]].", tags=["docks"])
    OpenDialog(control, "edit_page", sable).save(
        name="Sable", picture=upload("b.png", picture_of(8, 8))
    )
    OpenDialog(control, "edit_stats", sable, like="marksman").save()
    gang = control.write("The Kestrels", "faction", revealed=True)
    control.do("change_standing", page=gang, by=2, reason="A favor")
    control.do(
        "reveal_page", page=sable, secret=secret_of(cast, sable), operators=[cast.kit.operator]
    )
    control.do("bring_in", page=sable)
    control.do("post", speaker=sable, text="Ask [[The Kestrels]].")
    control.do("damage", operator=cast.figure("Sable").id, amount=3)
    control.do("end_scene")
    cast.kit.do("post", text="I tail [[Sable]].", to_control=True)
    cast.kit.api("put", "note", sable, text="She limps.")
    cast.mox.write("Leads", "note", "[[Nobody]]")
    OpenDialog(control, "recap", control.table()["mission"]["id"]).save(recap="So far, so good.")
    return exported(cast.campaign)


def test_the_world_survives_export_import_and_export(cast, files):
    again = exported(imported(files, cast.outsider))
    assert comparable(again)[1] == comparable(files)[1]
    assert len(comparable(files)[1]) == 2
    rows = [
        [json.loads(line)["row"] for line in one["world.jsonl"].splitlines()]
        for one in (files, again)
    ]
    assert rows[0] == rows[1]
    assert set(rows[0]) == {"page", "passage", "version", "link", "deed", "picture"}


def test_an_imported_world_keeps_its_secrets_wounds_and_history(cast, files):
    host, kit = cast.outsider, cast.kit
    host.campaign = kit.campaign = copy = imported(files, host)
    stand_in = copy.invitations.get(reclaims__shown_as="kits-player").reclaims
    copy.members.create(user=kit.user, role="player")
    with games.revising(copy.pk):
        take_over(copy, stand_in, kit.user)
    sable = str(Page.objects.get(game=copy.pk, title="Sable").pk)
    assert secrets_read_by(kit, sable) == ["Of [[The Kestrels]]."]
    assert (kit.page(sable)["note"], host.page(sable)["note"]) == ("She limps.", "")
    assert backlinks(kit, sable) == ["I tail Sable."]
    assert [quote["text"] for quote in kit.page(sable)["said"]] == ["Ask The Kestrels."]
    assert [page["title"] for page in kit.search("limps")["pages"]] == ["Sable"]
    for picture in soup(kit.get("page", sable)).select("main img"):
        assert kit.browser.get(picture["src"]).status_code == 200
    host.do("bring_in", page=sable)
    assert host.table()["npcs"][0]["hp"] == 7
    assert "So far, so good." in kit.get("timeline").text


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'"kind": "faction"', b'"kind": "ship"', "world.jsonl, line 3"),
        (b'"title": "Leads"', b'"title": "A|B"', "line 1: A name cannot hold"),
        (b'"title": "The Kestrels"', b'"title": "sable"', "used before"),
        (b'"role": "text"', b'"role": "secret"', "needs one passage"),
        (b'"hp": 10', b'"hp": -1', "world.jsonl, line 2"),
    ],
)
def test_a_fault_in_the_world_is_named_and_nothing_is_imported(cast, files, old, new, words):
    with pytest.raises(Refusal, match=words):
        imported(files | {"world.jsonl": files["world.jsonl"].replace(old, new)}, cast.outsider)
    assert not Page.objects.exclude(game=cast.campaign.pk).exists()
