"""Typed text outlives a Cancel, a reload, a closed tab and the end of its Scene."""

import io
from random import Random

from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    composer,
    from_the_menu,
    submit_dialog,
    tap,
)

BIO = "Born under the flyover, and never quite left."


def open_the_bio(page):
    page.get_by_role("radio", name="Notes").check()
    page.get_by_label("Edit bio").click()
    return page.locator("dialog[open] textarea")


def test_a_long_field_is_offered_again_after_a_cancel_or_a_reload_until_it_is_saved(demo, page_of):
    page = page_of(demo.kit, f"operators/{demo.kit.operator}/", viewport=PHONE)
    open_the_bio(page).fill(BIO)
    tap(page.locator("dialog"), "Cancel")
    expect(open_the_bio(page)).to_have_value(BIO)
    page.reload()
    expect(open_the_bio(page)).to_have_value(BIO)
    expect(page.locator(".kept")).to_contain_text("what you typed and did not send")
    submit_dialog(page)
    expect(page.locator("main")).to_contain_text(BIO)
    expect(open_the_bio(page)).to_have_value(BIO)
    expect(page.locator(".kept")).to_have_count(0)


def test_unsent_text_does_not_replace_what_someone_has_saved_since(demo, page_of):
    sheet = f"operators/{demo.kit.operator}/"
    page, control = page_of(demo.kit, sheet), page_of(demo.control, sheet)
    open_the_bio(page).fill(BIO)
    page.keyboard.press("Escape")
    open_the_bio(control)
    submit_dialog(control, bio="Wanted in three districts.")
    bio = open_the_bio(page)
    expect(bio).to_have_value("Wanted in three districts.")
    tap(page, "Use mine")
    expect(bio).to_have_value(BIO)


def test_what_is_written_offline_is_there_in_a_new_tab_and_goes_at_signing_out(demo, page_of):
    page = page_of(demo.kit)
    context = page.context
    context.set_offline(True)
    composer(page).fill("Written in the tunnel")
    expect(page.locator("#composer")).to_contain_text("Draft kept on this device")
    page.close()
    context.set_offline(False)
    context.route("**/draft/*", lambda route: route.abort())
    page = context.new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(demo.url)
    expect(composer(page)).to_have_value("Written in the tunnel")
    page.goto(demo.site.url)
    from_the_menu(page, "Menu", "Sign out")
    expect(page.get_by_label("Password")).to_be_visible()
    assert "tunnel" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_word_changed_on_each_of_two_devices_is_a_choice(demo, page_of):
    desk = page_of(demo.kit)
    composer(desk).fill("We take the red door.")
    expect(desk.locator("#composer")).to_contain_text("Draft saved")
    phone = page_of(demo.kit, viewport=PHONE)
    composer(phone).fill("We take the blue door.")
    expect(phone.locator("#composer")).to_contain_text("Draft saved")
    composer(desk).fill("We kick the red door.")
    expect(desk.locator(".offer")).to_contain_text("We take the blue door.")
    expect(composer(desk)).to_have_value("We kick the red door.")
    tap(desk, "Use this one")
    expect(composer(desk)).to_have_value("We take the blue door.")
    expect(desk.locator(".offer")).to_have_count(0)


def test_a_draft_for_a_cast_reaches_everyone_only_when_its_writer_says_so(demo, page_of):
    scene = demo.control.do("start_scene", operators=[demo.kit.operator], cast_only=True)["scene"]
    page = page_of(demo.kit, viewport=PHONE)
    composer(page).fill("I pocket the chip.")
    expect(page.locator("#composer")).to_contain_text("Draft saved")
    demo.control.do("end_scene", scene=scene)
    page.reload()
    composer(page).press("Control+Enter")
    expect(page.locator("#composer-errors")).to_contain_text("now everyone would read it")
    assert "pocket" not in str(demo.mox.log())
    tap(page, "Let them read it")
    composer(page).press("Control+Enter")
    expect(composer(page)).to_have_value("")
    assert "pocket" in str(demo.mox.log())


def test_a_draft_from_a_scene_that_has_ended_is_offered_in_the_story(demo, page_of):
    scene = demo.control.do("start_scene", operators=[demo.kit.operator], cast_only=True)["scene"]
    page = page_of(demo.kit, f"?thread={scene}")
    composer(page).fill("I pocket the chip.")
    expect(page.locator("#composer")).to_contain_text("Draft saved")
    demo.control.do("end_scene", scene=scene)
    page.goto(demo.url)
    expect(page.locator(".offer")).to_contain_text("for the Scene’s cast only")
    tap(page, "Use this one")
    expect(composer(page)).to_have_value("I pocket the chip.")
    expect(page.locator(".widened")).to_be_visible()


def test_a_slow_upload_shows_its_progress_and_is_not_cut_off(demo, page_of):
    noise = Image.frombytes("RGB", (500, 500), Random(0).randbytes(750_000))
    noise.save(picture := io.BytesIO(), "PNG")
    page = page_of(demo.control)
    composer(page).click()
    page.get_by_role("link", name="Handout", exact=True).click()
    file = {"name": "noise.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    page.locator("dialog [type=file]").set_input_files(file)
    # The limit on other requests is cut down, so that this takes three times as long as that.
    page.evaluate("htmx.config.timeout = 1000")
    link = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 250_000}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", link)
    page.locator("dialog [name=text]").fill("Static")
    page.locator("dialog button.go").click()
    expect(page.locator(".uploading")).to_contain_text("%")
    expect(page.locator(".entry img.handout")).to_be_attached()
