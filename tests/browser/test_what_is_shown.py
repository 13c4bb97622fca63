"""A page says what is so, and a button acts on what the page shows."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE, submit_dialog, tap_square
from tests.browser.test_board import duel


def test_a_throw_never_goes_to_a_square_that_is_no_longer_chosen(demo, page_of):
    duel(demo)
    page = page_of(demo.kit)
    page.get_by_label("Weapon").select_option("frag")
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
    page.locator("[hx-get*='/hp/']").first.click()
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
