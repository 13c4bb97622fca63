import re

from playwright.sync_api import expect

from tests.browser.pages import PHONE, from_the_menu, scrolls_sideways, tap


def test_control_watches_a_forecast_firm_up_stops_it_and_tries_one_more(demo, page_of):
    demo.control.do("add_npc", template="corporate_blade", count=3)
    demo.control.do("start_encounter", map=["@" + "." * 19] * 14)
    page = page_of(demo.control, "map/", viewport=PHONE)
    from_the_menu(page, "Run the fight", "Forecast")
    first = page.locator("#forecasts article").first
    so_far = re.compile(r"Give or take \d+ points, from \d+ fights? so far")
    expect(first).to_contain_text(so_far, timeout=80_000)
    expect(first.get_by_role("rowheader")).to_have_text(["Anyone", "Kit", "Mox", "Juno", "Tallow"])
    first.get_by_role("button", name="Stop").press("Enter")
    expect(first).to_contain_text("Stopped")
    expect(page.locator("#forecasts article")).to_have_count(1)

    tap(page.locator("dialog"), "One more")
    expect(first).to_contain_text("One more: Corporate Blade 1")
    expect(first).to_contain_text("the squad wins", timeout=80_000)
    expect(page.locator("#forecasts article").last).to_contain_text("As it is")
    assert not scrolls_sideways(page)
    first.get_by_role("button", name="Stop").press("Enter")
    expect(page.get_by_text("Stopped")).to_have_count(2)
