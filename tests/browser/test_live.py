import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    composer,
    edit,
    operator_card,
    scrolls_sideways,
    submit_dialog,
    tap,
)


def start_fight(demo):
    demo.control.do("add_npc", name="Guard", hp=500)
    demo.control.do(
        "start_encounter", operators=[demo.kit.operator, demo.mox.operator], faces=[9, 6, 3]
    )


def commands(demo, tag):
    return [each for each in demo.control.log() if each["command"] == tag]


def test_text_focus_and_cursor_survive_the_turn_advancing(demo, page_of):
    start_fight(demo)
    page = page_of(demo.mox)
    page.get_by_label("Post", exact=True).press_sequentially("I lean and")
    for _ in "and":
        page.keyboard.press("ArrowLeft")
    demo.kit.do("end_turn", combatant=demo.kit.operator)
    expect(page.locator(".call")).to_contain_text("Your turn, Mox.")
    page.keyboard.type("out ")
    expect(page.get_by_label("Post", exact=True)).to_have_value("I lean out and")
    page.reload()
    expect(page.get_by_label("Post", exact=True)).to_have_value("I lean out and")


def test_choices_and_typing_inside_a_live_panel_survive_too(demo, page_of):
    start_fight(demo)
    demo.control.do("distort", operator=demo.kit.operator, faces=[6])
    page = page_of(demo.kit)
    page.get_by_label("Weapon", exact=True).select_option("katana")
    page.get_by_label("Your answer").press_sequentially("Halden")
    page.keyboard.press("Home")
    demo.kit.do("take_cover", combatant=demo.kit.operator)
    expect(page.locator(".call")).to_contain_text("2 AP left")
    page.keyboard.type("Old ")
    page.keyboard.press("Enter")
    expect(page.locator(".entry").last).to_contain_text("Old Halden")
    expect(page.get_by_label("Weapon", exact=True)).to_have_value("katana")


def test_a_reader_who_scrolled_back_is_not_pulled_down(demo, page_of):
    for number in range(45):
        demo.mox.do("post", text=f"Post {number}")
    page = page_of(demo.kit)
    tap(page, "Earlier entries")
    expect(page.locator("#entry-1")).to_be_attached()
    page.locator("#log").evaluate("log => log.scrollTop = 100")
    demo.mox.do("post", text="Latest")
    expect(page.locator(".entry").last).to_contain_text("Latest")
    assert page.locator("#log").evaluate("log => log.scrollTop") == 100


def test_a_post_whose_reply_was_lost_is_kept_and_sent_only_once(demo, page_of):
    page = page_of(demo.kit)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route(re.compile(r"/posts/\?"), lose_the_reply, times=1)
    composer(page).fill("I shoot.")
    tap(page, "Post")
    expect(page.locator("#composer")).to_contain_text("safe to try again")
    expect(composer(page)).to_have_value("I shoot.")
    tap(page, "Post")
    expect(composer(page)).to_have_value("")
    assert len(commands(demo, "post")) == 1


def test_a_double_click_is_one_attack_and_ends_one_turn(demo, page_of):
    demo.control.do("add_npc", name="Guard", count=3, hp=500)
    demo.control.do("add_npc", name="Hireling", hp=500, joins=True)
    demo.control.do("start_encounter", operators=[], faces=[9, 6, 3, 1])
    page = page_of(demo.control)
    page.get_by_role("button", name="Attack", exact=True).dblclick(delay=120)
    expect(page.locator(".piece[aria-current]")).to_contain_text("1 AP")
    expect(page.locator(".refusal")).to_have_count(0)
    page.get_by_role("button", name="End turn").dblclick(delay=120)
    expect(page.locator(".piece[aria-current]")).to_contain_text("Guard 2")
    assert (len(commands(demo, "attack")), len(commands(demo, "end_turn"))) == (1, 1)


def test_a_refusal_is_shown_and_control_can_override_it(demo, page_of):
    demo.control.do("damage", operator=demo.kit.operator, amount=20)
    page = page_of(demo.control, f"operators/{demo.kit.operator}/")
    page.locator("#roll-speed").click()
    expect(page.locator("#notice")).to_contain_text("Kit is Down")
    tap(page, "Override the rule")
    expect(page.locator("#notice")).to_contain_text("Control overrides")


def test_a_page_kept_live_equals_the_page_reloaded(demo, page_of):
    page = page_of(demo.mox)
    start_fight(demo)
    demo.control.do("attack", attacker=demo.kit.operator, target=demo.mox.operator, weapon="smg")
    demo.control.do("undo")
    demo.control.do("post", text="For Kit", whisper=[demo.kit.operator])
    demo.control.do("apply_panic", operator=demo.mox.operator, row=1, faces=[1])
    demo.kit.do("end_turn", combatant=demo.kit.operator)
    expect(page.locator(".piece[aria-current]")).to_contain_text("Guard")
    expect(page.locator("#panel-bell .count")).to_have_text("1 new")  # Reading the log clears one.
    expect(page.locator(".landing")).to_have_count(0)
    live = page.locator("body").inner_text()
    page.reload()
    expect(page.locator("#live[data-connected]")).to_be_attached()
    assert page.locator("body").inner_text() == live


def test_a_whisper_whose_reader_has_gone_is_refused_not_made_public(demo, page_of):
    page = page_of(demo.kit)
    composer(page).click()
    page.locator("#to").select_option(demo.mox.operator)
    page.get_by_label("Post", exact=True).fill("Just between us")
    demo.control.do("retire_operator", operator=demo.mox.operator)
    expect(operator_card(page, "Mox")).to_have_count(0)
    tap(page, "Post")
    expect(page.locator("#composer-errors")).to_contain_text("A whisper goes to")
    assert commands(demo, "post") == []


@pytest.mark.parametrize(("words", "voice"), [("", "Control"), ("Halt!", "(gone)")])
def test_a_speaker_who_leaves_is_kept_only_for_words_already_written(demo, page_of, words, voice):
    demo.control.do("add_npc", name="Porter")
    page = page_of(demo.control)
    composer(page).click()
    [porter] = page.get_by_label("Speak as").select_option(label="Porter")
    composer(page).fill(words)
    demo.control.do("remove_npc", npc=porter)
    expect(composer(page)).to_have_attribute("placeholder", f"Write as {voice}")
    expect(composer(page)).to_have_value(words)


def test_a_draft_for_a_scene_that_has_ended_is_refused_not_made_public(demo, page_of):
    scene = demo.control.do("start_scene", operators=[demo.kit.operator], cast_only=True)["scene"]
    page = page_of(demo.control)
    page.get_by_label("Post", exact=True).fill("The vault is open")
    tap(page, "Post")
    expect(page.locator("#composer-errors")).to_contain_text("say where this post goes")
    page.locator("#in-scene").select_option(scene)
    demo.control.do("end_scene", scene=scene)
    expect(page.locator("#in-scene")).to_contain_text("(gone)")
    page.reload()
    composer(page).click()
    tap(page, "Post")
    expect(page.locator("#composer-errors")).to_contain_text("no such Scene")
    assert commands(demo, "post") == []


def test_a_bad_portrait_is_refused_in_its_dialog(demo, page_of):
    page = page_of(demo.kit, "operators/mine/")
    edit(page, "portrait")
    page.locator("[name=portrait]").set_input_files(__file__)
    tap(page.locator("dialog"), "Save")
    expect(page.locator("dialog .error")).to_contain_text("not a JPEG")
    expect(page.locator("dialog form")).to_have_count(1)


def test_times_are_in_the_readers_zone(demo, page_of):
    at = demo.kit.do("post", text="Now")["at"]
    page = page_of(demo.kit, timezone_id="Asia/Dubai", locale="en-GB")
    hour = (int(at[11:13]) + 4) % 24
    expect(page.locator(".entry time").last).to_contain_text(f"{hour:02}:{at[14:16]}")


def test_a_sheet_rolls_in_one_tap_and_is_edited_while_it_changes(demo, page_of):
    page = page_of(demo.kit, "operators/mine/", viewport=PHONE, has_touch=True)
    page.locator("#untrained > summary").tap()
    for name, caption in (
        ("speed", "Speed Check"),
        ("body_save", "Body Save"),
        ("tech", "Tech check"),
    ):
        page.locator(f"#roll-{name}").tap()
        expect(page.locator("#notice")).to_contain_text(caption)
        page.get_by_label("Dismiss").tap()
    page.get_by_role("radio", name="Notes").tap()
    page.get_by_label("Edit notes").tap()
    page.locator("[name=notes]").fill("Owes Mox a drink")
    demo.control.do("damage", operator=demo.kit.operator, amount=6)
    expect(page.locator(".gauges")).to_contain_text("14/20")
    submit_dialog(page)
    expect(page.locator(".prose")).to_contain_text("Owes Mox a drink")
    expect(page.locator(".gauges")).to_contain_text("14/20")


def test_even_a_crowded_sheet_prints_on_one_page(demo, page_of):
    for face in (2, 4, 5, 6, 7, 8, 9):
        demo.control.do("distort", operator=demo.kit.operator, faces=[face])
    for number in range(12):
        demo.kit.do(
            "equip", operator=demo.kit.operator, item={"kind": "program", "name": f"P{number}"}
        )
    page = page_of(demo.kit, "operators/mine/", viewport=PHONE)
    page.get_by_role("radio", name="Notes").check()
    page.get_by_label("Edit bio").click()
    submit_dialog(page, bio="A long and eventful life. " * 80)
    expect(page.locator(".prose")).to_contain_text("eventful")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_no_page_scrolls_sideways_on_a_phone(demo, page_of):
    long_name = "W" * 60
    demo.control.do("add_npc", name=long_name)
    demo.control.do("start_encounter", faces=[1, 1, 1, 1, 9])
    demo.control.do("post", text="x" * 300)
    page = page_of(demo.control, viewport=PHONE)
    for path in (
        "",
        "map/",
        "squad/",
        "dashboard/",
        "people/",
        "operators/new/typed/",
        f"operators/{demo.kit.operator}/",
    ):
        page.goto(demo.url + path)
        assert not scrolls_sideways(page), path
