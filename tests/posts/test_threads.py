from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from campaigns.engine.models import Entry
from campaigns.engine.projection.log import PAGE
from campaigns.engine.projection.viewer import Viewer
from posts import throttle
from posts.conversation import floors
from posts.reading import unread


def unread_of(person, thread="story"):
    member = person.member
    counts = unread(Viewer(member.campaign.game, member.seat))
    return counts[thread].numbers if thread in counts else ()


def found(person, query):
    return [each.post.text for each in person.get("search", q=query).context["found"]]


def test_each_scene_has_a_thread_and_talk_out_of_character_is_kept_apart(cast):
    roof = str(cast.control.do("start_scene", operators=[cast.mox.operator]).scene)
    cast.kit.say("In the dock", speaker=cast.kit.operator)
    cast.mox.say("On the roof", thread=roof, speaker=cast.mox.operator)
    cast.control.say("Thunder for all")
    cast.kit.say("Back on Friday", thread="ooc", speaker=cast.kit.operator)
    posts = ("In the dock", "On the roof", "Thunder for all", "Back on Friday")
    for thread, shown in (("story", posts[:3]), (roof, posts[1:3]), ("ooc", posts[3:])):
        page = cast.spectator.get("table", thread=thread).text
        assert tuple(each for each in posts if each in page) == shown


def test_unread_passes_over_whispers_and_a_deleted_post(cast):
    read = cast.control.do("post", text="Twenty").number
    cast.kit.read_to(read)
    cast.control.do("post", text="Twenty-one", whisper=[cast.mox.operator])
    latest = cast.control.do("post", text="Twenty-two").number
    cast.control.post("edit_post", read, deleting=True)
    assert unread_of(cast.kit) == (latest,)
    link = cast.kit.url("permalink", latest)
    assert link in cast.kit.browser.get("/").text
    assert cast.kit.browser.get(link).url.endswith(f"at={latest}#entry-{latest}")


def test_reading_one_scene_leaves_the_other_unread(cast):
    roof = str(cast.control.do("start_scene", operators=[cast.mox.operator]).scene)
    dock = cast.kit.do("post", text="Dock", speaker=cast.kit.operator).number
    last = cast.mox.do("post", text="Roof", speaker=cast.mox.operator).number
    cast.control.read_to(last, thread=roof)
    assert (unread_of(cast.control), unread_of(cast.control, roof), unread_of(cast.kit)) == (
        (dock,),
        (),
        (last,),
    )


def test_a_link_opens_the_log_at_its_post_and_pages_on_from_there(cast):
    numbers = [cast.control.do("post", text=f"Post {n}.").number for n in range(PAGE * 2 + 5)]
    page = cast.kit.get("table", at=numbers[10]).text
    assert ("Post 10." in page, "Post 5." in page, f"Post {PAGE + 10}." in page) == (
        True,
        False,
        False,
    )
    assert cast.kit.url("later", numbers[PAGE + 9]) in page
    assert "Later entries" not in cast.kit.get("later", numbers[PAGE + 9]).text


def test_a_secret_has_no_permalink(cast):
    number = cast.control.do("post", text="Psst", whisper=[cast.mox.operator]).number
    assert [one.get("permalink", number).status_code for one in (cast.kit, cast.mox)] == [404, 302]


def test_search_ignores_case_and_accents_and_whispers_go_by_name(cast):
    zoe, kage = cast.seat("Zoë O’Hara"), cast.seat("影")
    zoe.say("Hello", speaker=zoe.operator)
    assert found(cast.kit, "zoe o'hara") == ["Hello"]
    cast.kit.say("/w zoe o'hara, 影: Café at 100%")
    assert [found(each, "CAFE 100%") for each in (zoe, kage, cast.mox)] == [
        ["Café at 100%"]
    ] * 2 + [[]]
    assert "Whispered to Zoë O’Hara, 影" in kage.get("table").text
    assert (found(cast.kit, "1_0"), zoe.notices) == ([], ["kits-player whispers to you."])


@pytest.mark.parametrize("text", ["/w Zoey: Psst", "/w Mox Psst", "Hi\n/w Mox: Psst", "/w : Psst"])
def test_a_miswritten_whisper_is_refused_and_never_made_public(cast, text):
    assert cast.kit.say(text).status_code == 422
    assert not Entry.objects.filter(command="post").exists()


def test_a_secret_is_not_found_by_editing_the_sheet_or_searching(cast):
    cast.control.do(
        "equip",
        operator=cast.kit.operator,
        item={"kind": "cybertech", "name": "Arm", "slot": "limbs"},
    )
    cast.control.do("post", text="Kit’s arm has a tracker", to_control=True)
    whisper = cast.control.do("post", text="The arm has a tracker", whisper=[cast.mox.operator])
    cast.control.post("pin", whisper.number)
    cast.control.post("edit_post", whisper.number, text="The arm has a tracker!")
    arm = cast.kit.table()["operators"][0]["items"][0]["id"]
    pages = [
        cast.kit.get("edit_sheet", cast.kit.operator, "cybertech", id=arm),
        cast.kit.get("search", q="track"),
    ]
    assert "tracker" not in cast.kit.everything() + "".join(each.text for each in pages)
    assert cast.kit.get("post_history", whisper.number).status_code == 404
    assert len(found(cast.control, "tracker")) == 2


def test_search_follows_edits_and_readers_see_the_history(cast):
    number = cast.kit.do("post", text="The red door").number
    cast.kit.post("edit_post", number, text="The blue door")
    assert (found(cast.mox, "red"), found(cast.mox, "blue")) == ([], ["The blue door"])
    assert "The red door" in cast.mox.get("post_history", number).text


def test_a_post_goes_on_its_actions_card_and_outlasts_an_undo(cast):
    guard = cast.fight()
    attack = {"attacker": cast.kit.operator, "target": guard, "weapon": "smg"}
    assert cast.kit.post("command", type="attack", says="Eat *this*", **attack).status_code == 200
    assert [each["type"] for each in cast.mox.log()[-1]["events"]][:2] == ["posted", "attacked"]
    cast.control.do("undo")
    assert "Eat <em>this</em>" in cast.mox.get("table").text


def test_a_handout_for_one_player_is_served_to_nobody_else(cast):
    encoded = BytesIO()
    Image.new("RGB", (8, 8)).save(encoded, "PNG")
    picture = SimpleUploadedFile("plan.png", encoded.getvalue())
    cast.control.post("do", "handout", picture=picture, text="The vault", to=cast.kit.operator)
    number = Entry.objects.latest("number").number
    assert [one.get("handout", number).status_code for one in (cast.kit, cast.mox)] == [200, 404]
    assert cast.kit.notices == ["Control has a handout for you."]


def test_with_a_cast_only_scene_a_handout_must_say_where_it_goes(cast):
    cast.control.do("start_scene", name="Vault", operators=[cast.kit.operator], cast_only=True)
    assert '"undecided" selected' in cast.control.get("do", "handout").text
    reply = cast.control.post("do", "handout", text="The vault", scene="undecided")
    assert "say where this post goes" in reply.text


def test_an_edit_cannot_pass_for_a_whisper(cast):
    number = cast.kit.do("post", text="Hello").number
    assert "cannot whisper" in cast.kit.post("edit_post", number, text="/w Control: oops").text
    assert "oops" not in cast.mox.get("table").text


def test_control_pins_and_unpins(cast):
    number = cast.kit.do("post", text="The plan").number
    cast.control.post("pin", number)
    assert "1 pinned" in cast.mox.get("table").text
    cast.control.post("pin", number, unpin=True)
    assert "1 pinned" not in cast.mox.get("table").text


def test_since_you_were_here_sums_up_what_changed(clock, cast):
    cast.kit.read_to(1)
    cast.control.do("damage", operator=cast.kit.operator, amount=6)
    cast.control.do("apply_panic", operator=cast.kit.operator, row=11)
    assert "Since you were here" not in cast.kit.get("table").text
    clock(hours=9)
    assert "HP 20 → 14 · Healthy → Bloodied · gained Gutless" in cast.kit.get("table").text


def test_a_flood_of_posts_is_refused_until_a_minute_has_passed(clock, cast, monkeypatch):
    monkeypatch.setattr(throttle, "MOST_A_MINUTE", 5)
    replies = [cast.kit.say("Again") for _ in range(6)]
    assert [each.status_code for each in replies] == [200] * 5 + [422]
    assert "5 times a minute" in replies[-1].text
    assert cast.mox.say("Enough").status_code == 200
    clock(seconds=61)
    assert cast.kit.say("Again").status_code == 200


def test_the_table_page_and_posting_take_as_many_queries_in_a_long_log_as_in_a_short(cast):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            cast.kit.get("table")
            cast.kit.say("One more")
        return len(captured)

    cast.mox.do("post", text="First")
    queries()
    short = queries()
    for _ in range(PAGE * 3):
        cast.mox.do("post", text="More")
    assert queries() == short


@pytest.mark.parametrize(
    "query", ['"zeppelin password"', "“Zeppelin password”", "password, marigold", "marigold?"]
)
def test_search_takes_quotation_marks_and_commas(cast, query):
    cast.kit.say("The zeppelin password is marigold.")
    assert found(cast.mox, query) == ["The zeppelin password is marigold."]


def test_a_quoted_phrase_is_searched_as_a_phrase(cast):
    cast.kit.say("The password of the zeppelin.")
    assert found(cast.mox, '"zeppelin password"') == []


def test_a_post_to_every_scene_passes_the_turn_to_each_cast(cast):
    roof = str(cast.control.do("start_scene", operators=[cast.mox.operator]).scene)
    cast.kit.say("In the dock", speaker=cast.kit.operator)
    cast.mox.say("On the roof", thread=roof, speaker=cast.mox.operator)
    cast.control.say("Thunder for all")
    member = cast.control.member
    by_scene = floors(Viewer(member.campaign.game, member.seat))
    assert [len(floor.operators) for floor in by_scene.values()] == [1, 1]


@pytest.mark.parametrize("query", ["obrien", "O'Brien", '"dont trust obrien"'])
def test_search_ignores_apostrophes(cast, query):
    cast.kit.say("Don’t trust O'Brien.")
    assert len(found(cast.mox, query)) == 1


def test_a_post_under_an_ended_scenes_tab_can_go_to_the_story_if_its_writer_says(cast):
    vault = str(cast.control.do("start_scene", operators=[cast.mox.operator], cast_only=True).scene)
    cast.control.do("end_scene", scene=vault)
    assert "Post it in the story" in cast.mox.say("Late", thread=vault).text
    for_the_cast = {"meant_for[]": [cast.mox.operator]}
    assert cast.mox.say("Late", vault, in_the_story=True, **for_the_cast).status_code == 422
    assert "Late" not in cast.kit.get("table").text
    assert "Go to the story" in cast.mox.say("Late", vault, in_the_story=True).text
    assert "Late" in cast.kit.get("table").text
