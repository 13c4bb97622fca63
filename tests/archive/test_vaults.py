import re
import unicodedata
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.utils import timezone

from archive.vaults import importing
from campaigns import membership
from tests.archive.files import zipped
from tests.cast import saved
from tests.dialogs import error_beside
from tests.map_files import picture_of
from tests.world.reading import backlinks, links_in, secret_of, secrets_read_by, soup, titles
from world import limits
from world.models import Page

ZOE = """---
aliases: [The Widow]
tags:
  - fixers
image: "[[face.png]]"
born: 2041
---
Works at [[Places/The Eel#Back room|the bar]], with [[the eel]] and [a map](../Places/The%20Eel.md).

![[face.png|200]]

> [!secret]- Her price
> She sells to [[Halden]].

%% Kill her in act two. %%

`%% [[kept]] %%`
"""
VAULT = {
    "Vault/NPCs/Docks/Zoë.md": ZOE,
    "Vault/Places/The Eel.md": "A bar. ![](https://example.org/a.png) ![[gone.png]]",
    "Vault/Attachments/face.png": picture_of(20, 20),
    "Vault/.obsidian/app.json": "{}",
    "Vault/.trash/Old.md": "Thrown away",
    "__MACOSX/Vault/._Zoë.md": b"\0\5",
}


def bring(person, files):
    return person.post("import_world", vault=zipped(files))


def by_title(person):
    pages = person.api("get", "pages").json()["pages"]
    return {page["title"]: person.page(page["id"]) for page in pages}


def test_a_vault_arrives_hidden_with_its_names_tags_links_pictures_and_secrets(cast):
    cast.kit.do("post", text="Who is [[the widow]]?")
    assert bring(cast.control, VAULT).status_code == 200
    assert (titles(cast.control), titles(cast.kit)) == (["The Eel", "Zoë"], [])
    eel, zoe = by_title(cast.control).values()
    assert (zoe["kind"], zoe["aliases"], zoe["tags"]) == (
        "person",
        ["The Widow"],
        ["docks", "fixers", "npcs"],
    )
    assert secrets_read_by(cast.control, zoe["id"]) == [
        "Her price\nShe sells to [[Halden]].",
        "Kill her in act two.",
        "- born: 2041",
    ]
    shown = soup(cast.control.get("page", zoe["id"]))
    text = shown.select_one("section .post")
    assert links_in(text) == dict.fromkeys(["the bar", "the eel", "a map"], eel["id"])
    assert text.code.text == "%% [[kept]] %%"
    pictures = [cast.control.browser.get(picture["src"]) for picture in shown.select("main img")]
    assert [picture["Content-Type"] for picture in pictures] == ["image/webp"] * 2
    assert backlinks(cast.control, zoe["id"]) == ["Who is the widow?"]
    assert "not in the zip: gone.png" in shown.text
    assert (eel["kind"], eel["text"]) == ("place", "A bar. https://example.org/a.png gone.png")


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("windows-1252"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
)
def test_a_note_reads_the_same_however_it_was_saved(cast, saved_as):
    name = unicodedata.normalize("NFD", "People\\Zoë.md")
    bring(cast.control, {name: saved_as("---\naliases: Café\n---\nÀ bientôt\n\nZoë"), "A.md": ""})
    zoe = by_title(cast.control)["Zoë"]
    assert (zoe["aliases"], zoe["text"], zoe["kind"]) == (["Café"], "À bientôt\n\nZoë", "person")


def test_notes_of_one_name_are_told_apart_and_links_find_the_right_one(cast):
    bring(
        cast.control,
        {"A/Index.md": "", "B/Index.md": "", "B/Note.md": "[[Index]] [[A/Index|other]]"},
    )
    pages = by_title(cast.control)
    assert list(pages) == ["Index", "Index (B)", "Note"]
    assert pages["Note"]["text"] == "[[Index (B)|Index]] [[Index|other]]"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"Z/Long.md": "x" * 100_001}, "Z/Long.md: A page can have 100,000 characters"),
        ({"Z/Pic.md": "![[bad.png]]", "bad.png": "No picture"}, "bad.png: That is not a JPEG"),
        ({"Z/sable.md": ""}, "Z/sable.md has the name of a page"),
    ],
)
def test_an_import_is_all_or_nothing_and_names_the_file_at_fault(cast, files, words):
    cast.control.write("Sable")
    good = {f"Good {number}.md": "![[face.png]]" for number in range(120)}
    refused = bring(cast.control, good | {"face.png": picture_of(9, 9)} | files)
    assert words in error_beside(refused, "vault")
    assert Page.objects.count() == 1
    assert list(Path(settings.MEDIA_ROOT).glob(f"{cast.campaign.pk}/*")) == []


def test_a_zip_with_no_notes_or_too_many_is_refused(cast, monkeypatch):
    assert "no Markdown files" in error_beside(bring(cast.control, {"a.txt": "Hello"}), "vault")
    monkeypatch.setattr(limits, "MOST_PAGES", 1)
    assert "can have 1 pages" in error_beside(bring(cast.control, VAULT), "vault")


def test_what_a_cut_off_import_wrote_is_never_seen_and_is_swept_away(
    cast, monkeypatch, time_machine
):
    monkeypatch.setattr(importing._Importer, "_finish", lambda importer: None)
    bring(cast.control, VAULT)
    assert (Page.objects.count(), "Works at" in cast.control.everything()) == (2, False)
    time_machine.move_to(timezone.now() + importing.GIVEN_UP_AFTER + timedelta(seconds=1))
    importing.sweep()
    assert not Page.objects.exists()


def test_an_export_holds_only_what_its_exporter_may_see(cast):
    control = cast.control
    control.write("The Plot", "lore")
    bar = control.write("Bar: The Eel?", "place", revealed=True)
    text = "At [[bar: the eel?|the bar]], for [[The Plot|reasons]]."
    sable = control.write(
        "Sable", text=text, secret="A spy.\n\nTwice.", aliases=["no"], revealed=True
    )
    control.do(
        "reveal_page", page=sable, secret=secret_of(cast, sable), operators=[cast.kit.operator]
    )
    cast.kit.api("put", "note", bar, text="Good noodles.")
    sables = "---\nkind: person\naliases:\n- 'no'\n---\nAt [[Bar The Eel|the bar]], for reasons.\n"
    assert cast.mox.vault() == {
        "Bar The Eel.md": "---\ntitle: 'Bar: The Eel?'\nkind: place\n---\n\n",
        "Sable.md": sables,
    }
    kits = cast.kit.vault()
    assert kits["Sable.md"] == sables + "\n> [!secret]\n> A spy.\n>\n> Twice.\n"
    assert "> [!note] My notes\n> Good noodles." in kits["Bar The Eel.md"]


def test_controls_export_imports_as_the_same_world(cast):
    bring(cast.control, VAULT)
    cast.control.write("Con: a/b", "faction", "| a |\n|-|\n| [[Zoë|her]] |")
    cast.outsider.campaign = membership.found("Copy", cast.outsider.user)
    with ZipFile(BytesIO(saved(cast.control.get("export_world")))) as archive:
        bring(cast.outsider, {name: archive.read(name) for name in archive.namelist()})

    def world_of(person):
        return {
            title: (
                [page[name] for name in ("kind", "aliases", "tags")],
                re.sub(r"\w+\.webp", "", page["text"]),
                [secret["text"] for secret in page["secrets"]],
                sorted(link["title"] for link in page["backlinks"]),
            )
            for title, page in by_title(person).items()
        }

    assert world_of(cast.outsider) == world_of(cast.control)


@pytest.mark.parametrize("front", ["created: {{date}}", "a: b: c", "a: &a [1]\nb: [*a, *a]"])
def test_front_matter_that_cannot_be_read_is_kept_as_a_secret_and_reported(cast, front):
    bring(cast.control, {"NPC.md": f"---\n{front}\n---\nText"})
    page = by_title(cast.control)["NPC"]
    assert (page["text"], front in page["secrets"][0]["text"]) == ("Text", True)
    assert "gave no names or tags, in: NPC.md" in cast.control.get("world").text


@pytest.mark.parametrize(
    "private",
    [
        "> [!info] Outer\n> > [!gm]\n> > Pangolin",
        "- A list\n  > [!SECRET]+\n  > Pangolin",
        "> [!dm]\n> It runs on to\nPangolin",
        "<!-- Pangolin\n\nand more -->",
        "> [!gm]\n> > [!note]\n> > Pangolin",
    ],
)
def test_what_is_private_in_a_vault_is_a_secret_wherever_it_stands(cast, private):
    bring(cast.control, {"Sable.md": f"# Sable\n\n==Before== ^a1\n\n{private}\n\nAfter"})
    page = by_title(cast.control)["Sable"]
    assert ["Pangolin" in text for text in (page["text"], page["secrets"][0]["text"])] == [
        False,
        True,
    ]
    assert (page["text"].startswith("**Before**\n"), page["text"].endswith("\nAfter")) == (
        True,
        True,
    )
