"""Reading the story, and the shortcuts around it."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, composer, go_to, operator_card, submit_dialog, tap


def test_a_run_of_chores_is_one_line_and_the_story_can_be_read_alone(demo, page_of):
    page = page_of(demo.mox, viewport=PHONE)
    demo.control.do("post", text="Rain.")
    for hp in (19, 18, 17):
        demo.kit.do("adjust", operator=demo.kit.operator, set={"hp": hp})
    expect(page.locator(".chore:visible")).to_have_count(1)
    tap(page, "+2 more")
    expect(page.locator(".chore:visible")).to_have_count(3)
    page.get_by_label("Show the story alone").check(force=True)
    page.reload()
    expect(page.get_by_text("Rain.")).to_be_visible()
    expect(page.locator(".fold:visible")).to_have_count(0)


def test_dice_land_briefly_and_a_moment_reaches_its_victim_first(demo, page_of):
    kit, mox = page_of(demo.kit), page_of(demo.mox)
    for page in (kit, mox):
        page.evaluate(
            """window.played = [];
            addEventListener("animationstart", (event) => played.push(event.animationName))"""
        )
    demo.kit.do("check", operator=demo.kit.operator, score="speed")
    demo.control.do("apply_panic", operator=demo.kit.operator, row=11)
    for page, entrance in ((kit, "strike"), (mox, "surface")):
        page.wait_for_function(
            "names => names.every((name) => played.includes(name))", arg=["tumble", entrance]
        )
        expect(page.locator(".landing")).to_have_count(0)


def test_a_long_reports_details_come_when_it_is_opened(demo, page_of):
    demo.control.do("add_npc", name="Guard", count=12, weapons=["light_pistol"])
    demo.control.do("start_encounter", pace="orders")
    fight = demo.control.table()["encounters"][0]["id"]
    report = demo.control.do("run_round", encounter=fight, round=1)["number"]
    page = page_of(demo.kit, viewport=PHONE)
    fold = page.locator(f"#entry-{report} .fold")
    assert fold.bounding_box()["height"] < 120
    fold.locator("summary").click()
    expect(fold.locator(".line").nth(24)).to_be_attached()


def test_a_run_of_taps_on_a_stepper_is_one_change(demo, page_of):
    page = page_of(demo.kit, "me/", viewport=PHONE)
    expect(page.get_by_label("Edit HP")).to_be_hidden()
    page.get_by_label("Raise HP").click()
    page.get_by_label("Lower HP").click(click_count=3)
    expect(page.locator(".gauges")).to_contain_text("17/20")
    expect(page.locator("#pending-hp")).to_be_empty()
    assert [entry["command"] for entry in demo.kit.log()].count("adjust") == 1


def test_control_chooses_several_and_acts_on_all_from_a_phone(demo, page_of):
    page = page_of(demo.control, viewport=PHONE)
    go_to(page, "Squad")
    for handle in ("Kit", "Mox"):
        page.get_by_label(f"Select {handle}").check()
    tap(page.locator("#selection"), "Damage")
    submit_dialog(page, amount=3)
    for handle, hp in (("Kit", 17), ("Mox", 17), ("Juno", 20)):
        expect(operator_card(page, handle)).to_contain_text(f"{hp}/20 HP")


def test_the_palette_finds_an_action_a_speaker_and_a_rule(demo, page_of):
    demo.control.do("add_npc", name="Sable")
    page = page_of(demo.control, "people/")

    def find(words):
        page.keyboard.press("Control+k")
        expect(page.locator("[data-filter]")).to_be_focused()
        page.keyboard.type(words)
        page.keyboard.press("Enter")

    find("mox dam")
    submit_dialog(page, amount=4)
    assert demo.mox.sheet()["hp"] == 16
    find("speak sable")
    expect(composer(page)).to_have_attribute("placeholder", "Write as Sable")
    find("gutless")
    expect(page.locator("dialog .rule")).to_contain_text("Fear Save")


def test_the_rules_are_searched_as_one_types(demo, page_of):
    page = page_of(demo.kit, "rules/", viewport=PHONE)
    page.get_by_label("Search the rules").fill("gutless FEAR")
    expect(page.locator(".rule:visible h3").first).to_contain_text("Gutless")
    page.get_by_label("Search the rules").fill("unicorn")
    expect(page.get_by_text("No rule has all those words.")).to_be_visible()


def test_a_result_outlasts_a_later_change_and_goes_once_the_story_shows_it(demo, page_of):
    page = page_of(demo.kit, "me/", viewport=PHONE)
    page.locator("#roll-speed").click()
    expect(page.locator("#notice")).to_contain_text("Speed Check")
    page.get_by_label("Lower HP").click()
    expect(page.locator(".gauges")).to_contain_text("19/20")
    expect(page.locator("#pending-hp")).to_be_empty()
    expect(page.locator("#notice")).to_contain_text("Speed Check")
    go_to(page, "Story")
    expect(page.locator("#notice .toast")).to_have_count(0)


def test_someone_who_returns_starts_at_what_they_missed(demo, page_of):
    page = page_of(demo.kit, viewport=PHONE)
    with page.expect_response("**/read/*"):
        demo.control.do("post", text="Good night.")
    page.close()
    demo.control.do("post", text="Morning comes.")
    demo.control.do("damage", operator=demo.kit.operator, amount=12)
    for _ in range(45):
        demo.mox.do("post", text="And another thing.")
    program = f"""
from datetime import timedelta
from posts.models import LastVisit
from django.db.models import F
LastVisit.objects.filter(member__campaign="{demo.campaign}").update(at=F("at") - timedelta(hours=9))
"""
    assert demo.site.manage("shell", "--no-imports", "-c", program).returncode == 0
    page = page_of(demo.kit, viewport=PHONE)
    hit = page.locator(".news").get_by_role("link", name="12 damage")
    expect(hit).to_be_in_viewport()
    hit.click()
    expect(page.locator(".gist", has_text="12 damage")).to_be_in_viewport()


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_an_old_scene_opens_on_its_story_and_a_crowd_takes_one_row(demo, page_of, viewport):
    old = demo.kit.sheet()["scene"]
    demo.control.do("post", text="Long ago.")
    demo.control.do("start_scene", operators=[player.operator for player in demo.players])
    for _ in range(2):
        demo.control.do("add_npc", name="Guard", count=12, scene=demo.kit.sheet()["scene"])
    demo.control.do("start_encounter", map=["." * 12] * 8, scene=demo.kit.sheet()["scene"])
    demo.control.do("end_scene", scene=old)
    page = page_of(demo.kit, f"?thread={old}", viewport=viewport)
    expect(page.get_by_text("Long ago.")).to_be_in_viewport()
    expect(page.locator(".map")).to_be_hidden()
    page.goto(f"{demo.url}map/")
    assert page.locator("#panel-glance").bounding_box()["height"] < 60
    page.get_by_role("heading", name="Round 1").click()
    expect(page.locator(".piece:visible")).to_have_count(28)
