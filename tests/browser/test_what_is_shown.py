"""A page says what is so, and a button acts on what the page shows."""

import re

from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    composer,
    edit,
    from_the_menu,
    submit_dialog,
    tap_square,
)
from tests.browser.test_board import duel


def test_a_throw_never_goes_to_a_square_that_is_no_longer_chosen(demo, page_of):
    duel(demo)
    page = page_of(demo.kit)
    page.get_by_label("Weapon", exact=True).select_option("frag")
    tap_square(page, "C5")
    expect(page.locator(".plan")).to_contain_text("at C5")
    page.route("**/aim/**", lambda route: route.abort())
    tap_square(page, "I6")
    with page.expect_request("**/aim/**"):
        page.get_by_role("button", name="Throw").click()
    page.unroute("**/aim/**")
    page.get_by_role("button", name="Throw").click()
    expect(page.locator(".plan")).to_contain_text("at I6")
    assert "attack" not in [entry["command"] for entry in demo.kit.log()]
    page.get_by_role("button", name="Throw").click()
    expect(page.locator(".entry").last).to_contain_text("I6")


def test_a_signed_hp_shows_what_it_comes_to_before_it_is_saved(demo, page_of):
    demo.control.do("adjust", operator=demo.kit.operator, set={"hp": 15})
    page = page_of(demo.kit, f"operators/{demo.kit.operator}/", viewport=PHONE)
    edit(page, "HP")
    page.locator("dialog [name=hp]").fill("-4")
    expect(page.locator("dialog output")).to_have_text("15 → 11")
    submit_dialog(page)
    assert demo.kit.sheet()["hp"] == 11


def test_a_tab_that_was_signed_out_in_the_background_says_to_sign_in(demo, page_of):
    page = page_of(demo.kit)
    page.context.clear_cookies()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".offline:visible")).to_contain_text("Sign in")


def test_an_open_page_is_told_of_a_restore_and_shows_the_log_as_it_was(site, page_of, tmp_path):
    site.start()
    demo = site.demo("--plain")
    page = page_of(demo.kit)
    site.manage("backup", tmp_path / "site.zip")
    demo.mox.do("post", text="After the backup")
    expect(page.locator("#log")).to_contain_text("After the backup")
    site.manage("restore", tmp_path / "site.zip")
    expect(page.locator("#restored")).to_be_visible()
    expect(page.locator("#log")).not_to_contain_text("After the backup")


def test_a_spoiler_is_covered_until_it_is_tapped(demo, page_of):
    demo.mox.do("post", text="It was ||the butler||")
    spoiler = page_of(demo.kit, viewport=PHONE, has_touch=True).locator(".spoiler")
    expect(spoiler).to_have_css("color", "rgba(0, 0, 0, 0)")
    spoiler.tap()
    expect(spoiler).not_to_have_css("color", "rgba(0, 0, 0, 0)")


def test_quoting_a_post_does_not_uncover_its_spoiler(demo, page_of):
    demo.mox.do("post", text="It was ||the butler|| all along")
    page = page_of(demo.kit)
    from_the_menu(page, "More for post", "Quote")
    expect(composer(page)).to_have_value(re.compile(r"It was \(spoiler\) all along"))


def test_the_hp_preview_has_its_own_line_and_follows_the_form(demo, page_of):
    page = page_of(demo.kit, f"operators/{demo.kit.operator}/", viewport=PHONE)
    edit(page, "HP")
    page.locator("dialog [name=hp]").fill("-60")
    page.locator("dialog .go").click()
    expect(page.get_by_role("button", name="Yes, Kit dies")).to_be_visible()
    page.locator("dialog [name=hp]").fill("+15")
    expect(page.get_by_role("button", name="Yes, Kit dies")).to_have_count(0)
    page.locator("dialog [name=max_hp]").fill("30")
    expect(page.locator("dialog .help output")).to_have_text("20 → 30")


def test_a_post_under_the_tab_of_a_scene_that_has_ended_finds_its_way_out(demo, page_of):
    demo.control.do("start_scene", operators=[demo.mox.operator], cast_only=True)
    vault = demo.mox.sheet()["scene"]
    page = page_of(demo.mox, f"?thread={vault}")
    composer(page).fill("The vault is empty.")
    demo.control.do("end_scene", scene=vault)
    page.get_by_role("button", name="Let them read it").click()
    page.get_by_role("button", name="Post", exact=True).click()
    page.get_by_role("button", name="Post it in the story").click()
    page.get_by_role("link", name="Go to the story").click()
    expect(page.locator("#log")).to_contain_text("The vault is empty.")
    expect(page.locator(".offer")).to_have_count(0)


def test_a_button_takes_no_tap_until_the_scripts_that_send_it_have_arrived(demo, page_of):
    page = page_of(demo.kit)
    held = []
    page.route("**/js/requests*.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/js/requests*.js"):
        page.goto(f"{demo.url}operators/new/", wait_until="commit")
    button = page.get_by_role("button", name="Roll my Stats")
    expect(button).to_have_css("pointer-events", "none")
    expect(button).to_have_css("opacity", "0.5")
    held[0].continue_()
    button.click()
    expect(page.get_by_role("heading", name="Make your Operator")).to_be_visible()
