import pytest
from django.db import connection

from benchmarks.site.copies import repeat
from campaigns.engine import word_index
from campaigns.membership import found as found_campaign
from missions.models import Plan
from posts import index
from posts.models import PostRow
from tests.world.reading import secret_of
from world.models import Passage


def pages(person, words, **filters):
    return [page["title"] for page in person.search(words, **filters)["pages"]]


def posts(person, words, **filters):
    return [entry["events"][0]["text"] for entry in person.search(words, **filters)["entries"]]


def others(person, words, **filters):
    return [(hit["kind"], hit["title"]) for hit in person.search(words, **filters)["others"]]


@pytest.fixture(params=["read in order", "through the index", "too common for the index"])
def every_way(request, monkeypatch):
    if request.param != "read in order":
        monkeypatch.setattr(index, "READ_FIRST", 0)
    if request.param == "too common for the index":
        monkeypatch.setattr(word_index, "MOST_CANDIDATES", 0)


def test_a_secret_is_found_only_by_those_who_know_it(cast, sable, every_way):
    cast.control.do("reveal_page", page=sable)
    cast.control.do(
        "reveal_page", page=sable, secret=secret_of(cast, sable), operators=[cast.kit.operator]
    )
    cast.control.do("post", text="The informer is near.", whisper=[cast.kit.operator])
    assert [pages(person, "INFORMÉR") for person in (cast.kit, cast.mox)] == [["Sable"], []]
    assert [len(posts(person, "informer")) for person in (cast.kit, cast.mox)] == [1, 0]
    assert pages(cast.mox, "sable fixer") == ["Sable"]


def test_another_campaigns_words_are_not_found(cast, sable, every_way):
    cast.control.do("reveal_page", page=sable)
    cast.control.do("post", text="A fixer calls.")
    cast.outsider.campaign = found_campaign("Elsewhere", cast.outsider.user)
    cast.outsider.do("post", text="Nobody calls.")
    assert (pages(cast.outsider, "fixer"), posts(cast.outsider, "fixer")) == ([], [])


def test_posts_are_filtered_by_speaker_under_any_name_and_by_mission(cast, sable, every_way):
    control = cast.control
    first = control.table()["mission"]["id"]
    control.do("reveal_page", page=sable)
    control.do("post", speaker=sable, text="Rain one")
    cast.kit.do("post", speaker=cast.kit.operator, text="Rain two")
    control.do("end_mission")
    control.api("patch", "page", sable, title="Mara")
    control.do("post", speaker=sable, text="Rain three")
    control.do("post", text="Rain four")
    assert posts(cast.mox, "rain", speaker="mara") == ["Rain three", "Rain one"]
    assert posts(cast.mox, "", speaker="Control") == ["Rain four"]
    assert posts(cast.mox, "rain", mission=first) == ["Rain two", "Rain one"]
    assert posts(cast.mox, "rain", mission=first, speaker="Kit") == ["Rain two"]


@pytest.mark.parametrize(
    "typed", ["100%", "a_b", 'say "hi', "o'neil", "back\\slash", "NEAR(x", "雨の夜"]
)
def test_signs_in_a_search_are_only_text(cast, typed, every_way):
    cast.control.write("Sable", text=f"`{typed}`")
    cast.control.write("Vex", text="100 axb say near")
    assert "Sable" in pages(cast.control, typed)


def test_a_page_of_that_name_comes_first_and_pages_are_filtered_and_paged(cast, sable, every_way):
    for number in range(25):
        cast.control.write(f"Street {number}", "place", "Near Sable.", secret="Sable’s own.")
    assert pages(cast.control, "sable")[:2] == ["Sable", "Street 24"]
    assert pages(cast.control, "sable", kind="person") == ["Sable"]
    first, second = (pages(cast.control, "sable", kind="place", skip=skip) for skip in (0, 20))
    assert (len(first), len(second), len({*first, *second})) == (20, 5, 25)


def test_an_old_post_is_found_behind_many_that_do_not_match(cast):
    cast.kit.do("post", text="A zeppelin")
    repeat(cast.kit.do("post", text="Rain"), 2 * index.READ_FIRST)
    assert posts(cast.mox, "zeppelin") == ["A zeppelin"]


def test_the_index_follows_edits_and_deletions(cast, sable):
    cast.control.api("patch", "page", sable, text="A fence.", aliases=["Widow"])
    assert [pages(cast.control, word) for word in ("fixer", "fence", "widow informer")] == [
        [],
        ["Sable"],
        ["Sable"],
    ]
    cast.control.api("delete", "page", sable)
    assert not word_index.candidates(Passage, [["fence"]])


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite drops triggers")
def test_the_index_is_made_again_after_a_migration_has_dropped_its_triggers(cast):
    with connection.cursor() as cursor:
        for change in ("insert", "delete", "update"):
            cursor.execute(f"DROP TRIGGER posts_postrow_words_{change}")
    cast.kit.do("post", text="A zeppelin")
    word_index.after_migrating("default")
    assert word_index.candidates(PostRow, [["zeppelin"]]) == [PostRow.objects.latest("pk").pk]


def test_plans_sheets_and_gear_are_searched_as_far_as_each_may_read_them(cast):
    mission = cast.control.table()["mission"]["id"]
    Plan.objects.create(
        campaign=cast.campaign, mission_id=mission, name="Cold", brief="A heron", notes="An ibis"
    )
    Plan.objects.create(campaign=cast.campaign, name="Next", brief="A heron").scenes.create(
        name="Roof", notes="An ibis"
    )
    cast.kit.post("edit_sheet", cast.kit.operator, "notes", notes="My ibis")
    cast.kit.post("edit_sheet", cast.kit.operator, "gear", gear="Rope\nA stuffed heron")
    assert others(cast.mox, "heron") == [("plan", "Cold"), ("gear", "Kit")]
    assert others(cast.mox, "heron", kind="gear") == [("gear", "Kit")]
    assert (others(cast.mox, "ibis"), others(cast.kit, "ibis")) == ([], [("sheet", "Kit")])
    assert others(cast.control, "ibis") == [("plan", "Cold"), ("plan", "Roof"), ("sheet", "Kit")]
