from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    composer,
    fill,
    go_to,
    scrolls_sideways,
    sign_up,
    submit_dialog,
    tap,
)


def test_from_an_empty_campaign_to_the_starters_map_and_its_forecast(demo, page_of, new_page):
    control = page_of(demo.control)
    control.goto(demo.site.url)
    tap(control, "New campaign")
    fill(control, name="Day Shift")
    control.locator("main button.go").click()
    tap(control, "Add the starter")
    submit_dialog(control)
    expect(control.get_by_role("heading", name="Cold Storage")).to_be_visible()
    go_to(control, "People")
    tap(control, "Make an invitation link")

    player = new_page(PHONE)
    player.goto(control.get_by_label("Invitation link").input_value())
    tap(player, "Make an account and join")
    sign_up(player, "first-timer")
    tap(player, "Make your Operator")
    tap(player, "Play Anvil")
    expect(player.get_by_role("heading", name="Anvil", exact=True).first).to_be_visible()
    player.wait_for_url(lambda url: "/new/" not in url)
    go_to(player, "Story")
    expect(control.locator(".first-steps .done")).to_have_count(3)

    tap(control, "Start Cold Storage")
    submit_dialog(control)
    story = player.locator("#log")
    expect(story.get_by_role("link", name="Pell")).to_be_visible()
    expect(story.locator(".moment")).to_have_count(0)
    composer(player).fill("Who is in it?")
    tap(player, "Post")
    expect(control.locator("#log")).to_contain_text("Who is in it?")
    expect(control.get_by_text("This Scene is talk")).to_be_in_viewport()

    tap(control, "Begin it")
    submit_dialog(control)
    tap(control, "Show its map")
    go_to(player, "Map")
    expect(player.locator(".map .token")).to_have_count(1)
    assert not scrolls_sideways(player)
    notes = control.get_by_text("Tap Show its map")
    tap(control.locator(".jumps"), "Squad")
    expect(notes).not_to_be_in_viewport()
    go_to(control, "Run")
    expect(notes).to_be_in_viewport()
    tap(control, "Forecast")
    expect(control.locator("dialog")).to_contain_text("the squad wins", timeout=80_000)
    expect(control.locator("dialog article")).to_have_count(1)
    tap(control.locator("dialog"), "Stop")
    expect(control.locator("dialog article")).to_contain_text("Stopped")
