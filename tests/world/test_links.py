import pytest

from missions.models import Plan
from posts import as_html
from rulebook.talk import Posted
from tests.world.reading import backlinks, card, links_in, soup


@pytest.mark.parametrize("typed", ["Zoë Ørn", "zoe orn", "ZOE\u0308  ØRN", " the widow "])
def test_a_link_finds_its_page_whatever_the_case_or_accents(cast, typed):
    page = cast.control.write("Zoë Ørn", aliases=["The Widow"], revealed=True)
    post = cast.kit.do("post", text=f"I call [[{typed}|her]].")
    assert links_in(card(cast.mox, post)) == {"her": page}
    assert backlinks(cast.mox, page) == ["I call her."]


def test_brackets_with_dice_are_a_roll_and_a_label_can_have_dice(cast):
    page = cast.control.write("R2D2", revealed=True)
    post = cast.control.do("post", text="[[2d6]] [[R2D2|owes 1d4]] `[[R2D2]]`", faces=[3, 4])
    shown = card(cast.kit, post)
    assert (shown.text.strip(), links_in(shown)) == ("7 owes 1d4 [[R2D2]]", {"owes 1d4": page})


@pytest.mark.parametrize("bar", ["|", "\\|"])
def test_a_label_does_not_divide_a_tables_cell(cast, sable, bar):
    post = cast.control.do("post", text=f"| Who | Owes |\n|-|-|\n| [[Sable{bar}she]] | 5 |")
    shown = card(cast.control, post)
    assert ([cell.text for cell in shown.select("td")], links_in(shown)) == (
        ["she", "5"],
        {"she": sable},
    )


def test_a_link_is_plain_to_a_player_until_its_page_is_revealed(cast, sable):
    post = cast.control.do("post", text="[[Sable]], [[sable|]] and [[Nobody]]")
    assert links_in(card(cast.control, post)) == {
        "Sable": sable,
        "sable": sable,
        "[[Nobody]]": "new",
    }
    assert str(card(cast.kit, post).p) == "<p>[[Sable]], sable and [[Nobody]]</p>"
    cast.control.do("reveal_page", page=sable)
    assert links_in(card(cast.kit, post)) == {"Sable": sable, "sable": sable}


def test_a_page_that_is_made_later_has_its_earlier_mentions(cast):
    cast.kit.do("post", text="Who is [[vex]]?")
    cast.control.write("The Bar", "place", "Run by [[Vex]].", revealed=True)
    vex = cast.control.write("Vex", revealed=True)
    assert backlinks(cast.kit, vex) == ["Who is vex?", "Run by Vex."]
    assert cast.control.get("new_page", name="Vex").url == cast.control.url("page_preview", vex)


def test_renaming_breaks_nothing_even_when_the_old_name_is_used_again(cast, sable):
    cast.control.do("reveal_page", page=sable)
    before = cast.kit.do("post", text="[[Sable]]")
    bar = cast.control.write("The Bar", "place", "Run by [[Sable]].", revealed=True)
    cast.control.api("patch", "page", sable, title="Mara Voss")
    after = cast.kit.do("post", text="[[Sable]]")
    cast.control.write("Sable", "thing", revealed=True)
    cast.control.api("patch", "page", bar, text="Still run by [[Sable]].")
    places = [card(cast.kit, before), card(cast.kit, after), soup(cast.kit.get("page", bar))]
    assert [links_in(place) for place in places] == [{"Sable": sable}] * 3


def test_a_name_that_a_page_lost_while_hidden_gives_nothing_away(cast):
    page = cast.control.write("The Traitor")
    early = cast.kit.do("post", text="[[The Traitor]]")
    cast.control.api("patch", "page", page, title="Sable")
    cast.control.do("reveal_page", page=page)
    late = cast.kit.do("post", text="[[The Traitor]]")
    cast.control.do("post", speaker=page, text="Hello.")
    assert [links_in(card(cast.kit, post)) for post in (early, late)] == [{}, {}]
    assert cast.kit.search("", speaker="The Traitor")["entries"] == []
    assert cast.kit.get("page_names", q="the").json()["names"] == []


def test_a_notebook_page_can_have_a_hidden_pages_name_and_gives_way_to_it(cast, sable):
    guesses = cast.kit.write("Sable", "note")
    post = cast.kit.do("post", text="[[Sable]]")
    cast.kit.do("post", text="Or [[Hunches]]?")
    cast.kit.api("patch", "page", guesses, aliases=["Hunches"])
    assert links_in(card(cast.kit, post)) == {"Sable": guesses}
    assert backlinks(cast.kit, guesses) == ["Or Hunches?", "Sable"]
    cast.control.do("reveal_page", page=sable)
    assert backlinks(cast.kit, guesses) == ["Or Hunches?"]
    assert links_in(card(cast.kit, post)) == {"Sable": sable}


def test_backlinks_are_only_from_what_the_reader_may_read(cast, sable):
    cast.control.do("reveal_page", page=sable)
    cast.control.do("post", text="Watch [[Sable]].", whisper=[cast.kit.operator])
    cast.control.write("The Bar", "place", secret="[[Sable]] owns it.", revealed=True)
    cast.control.write("The Plot", "lore", "[[Sable]] is behind it.")
    assert backlinks(cast.mox, sable) == []
    assert backlinks(cast.kit, sable) == ["Watch Sable."]
    assert len(backlinks(cast.control, sable)) == 3


def test_backlinks_follow_an_edit_and_a_deletion(cast, sable):
    number = cast.control.do("post", text="Nobody").number
    cast.control.post("edit_post", number, text="[[Sable]]")
    assert backlinks(cast.control, sable) == ["Sable"]
    cast.control.post("edit_post", number, deleting="on")
    assert backlinks(cast.control, sable) == []


def test_the_name_behind_a_label_is_in_no_earlier_version_either(cast, sable):
    number = cast.control.do("post", text="[[Sable|A stranger]] waits.").number
    cast.control.post("edit_post", number, text="[[Sable|A stranger]] leaves.")
    assert "Sable" not in cast.kit.get("post_history", number).text + cast.kit.everything()
    assert cast.kit.search("sable")["entries"] == []


def test_completion_offers_what_the_writer_may_read(cast, sable):
    cast.control.write("Old Sábado", aliases=["Saturday"], revealed=True)
    offered = [
        person.get("page_names", q="SA").json()["names"] for person in (cast.control, cast.kit)
    ]
    assert offered == [["Sable", "Saturday", "Old Sábado"], ["Saturday", "Old Sábado"]]


def test_briefs_recaps_notes_and_pins_link_too(cast, sable):
    control = cast.control
    control.do("reveal_page", page=sable)
    mission = control.table()["mission"]["id"]
    texts = {name: f"[[Sable|{name}]]" for name in ("brief", "recap", "notes")}
    Plan.objects.create(campaign=cast.campaign, mission_id=mission, name="Cold", **texts)
    assert links_in(soup(control.get("mission", mission))) == dict.fromkeys(texts, sable)
    assert links_in(soup(cast.kit.get("mission", mission))) == {"recap": sable, "brief": sable}
    cast.kit.post("edit_sheet", cast.kit.operator, "notes", notes="I owe [[sable]].")
    assert links_in(soup(cast.kit.get("sheet", cast.kit.operator))) == {"sable": sable}
    control.do("start_encounter", map=["..", ".."], keep_map=True)
    pin = {"map": cast.figure("Kit").scene, "square": "A1", "revealed": True}
    control.do("set_pin", text="[[Sable]] sits here", **pin)
    assert links_in(soup(cast.mox.get("table")).select_one(".pinned-pages")) == {"Sable": sable}
    assert control.send("set_pin", text="[[Sable|Someone]]", **pin).status_code == 422


def test_a_post_of_the_first_format_keeps_its_brackets():
    assert as_html.of_post(Posted(text="[[a|b]]")).strip() == "<p>[[a|b]]</p>"
