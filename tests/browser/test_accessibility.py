import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.pages import (
    DESKTOP,
    PHONE,
    composer,
    from_the_menu,
    scrolls_sideways,
)

EVERYONES = [
    "",
    "map/",
    "me/",
    "squad/",
    "?thread=ooc",
    "memorial/",
    "threads/",
    "rolls/",
    "rules/",
    "people/",
    "ledger/",
    "downtime/",
    "search/?q=dock",
]
CONTROLS = [
    "",
    "map/",
    "squad/",
    "dashboard/",
    "prep/",
    "do/change_settings/",
    "operators/new/",
    "charter/",
]
OF_THE_SITE = ["/", "/notices/", "/accounts/", "/campaigns/import/"]


def faults_of(page):
    found = Axe().run(page).response["violations"]
    faults = [f"{each['id']}: {each['nodes'][0]['html'][:150]}" for each in found]
    return [f"{page.url} {each}" for each in faults + ["scrolls sideways"] * scrolls_sideways(page)]


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(
    shared_site, page_of, new_page, theme, viewport
):
    demo, options = shared_site.demo(), {"viewport": viewport, "color_scheme": theme}
    kit, control = page_of(demo.kit, **options), page_of(demo.control, **options)
    stranger, faults = new_page(**options), []
    for page, urls in [
        (kit, [demo.url + path for path in (*EVERYONES, f"operators/{demo.kit.operator}/")]),
        (control, [demo.url + path for path in CONTROLS]),
        (control, [shared_site.url + path for path in OF_THE_SITE]),
        (stranger, [f"{shared_site.url}/accounts/login/"]),
    ]:
        for url in urls:
            assert page.goto(url).ok, url
            faults += faults_of(page)
    for page, opener in [(control, "Find a page"), (control, "More for Mox")]:
        page.goto(f"{demo.url}squad/")
        page.get_by_role("link", name=opener).first.click()
        expect(page.locator("dialog[open]")).to_be_visible()
        faults += faults_of(page)
    kit.goto(demo.url)
    composer(kit).fill("@")
    faults += faults_of(kit)
    from_the_menu(kit, "Dice", "Stat or Save")
    expect(kit.locator("dialog[open] .odds")).to_be_visible()
    assert faults + faults_of(kit) == []
