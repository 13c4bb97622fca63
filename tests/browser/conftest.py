import os
import shutil
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import DESKTOP

NO_CHROMIUM = (
    "Browser tests need Chromium. Install it (Debian: apt-get install chromium), "
    "or set CHROMIUM to its path."
)
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first has no toolbar to draw in each window, and so opens pages sooner."""
expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def launch():
    """Closed with this package: Django refuses the database while Playwright's loop is running."""

    @cache
    def first_of(browsers):
        names = [os.environ.get("CHROMIUM", ""), *browsers]
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)(NO_CHROMIUM)
        return playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])

    with sync_playwright() as playwright:
        yield first_of


@pytest.fixture(scope="package")
def chromium(launch):
    return launch(BROWSERS)


@pytest.fixture
def new_page(chromium, launch):
    """Opens a page in a browser of its own. A script error or a policy breach fails the test."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(viewport=DESKTOP, whole_browser=False, **options):
        """Only the whole browser shows notifications."""
        browser = launch(BROWSERS[1:]) if whole_browser else chromium
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", note)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page_of(new_page):
    """A page of a demo campaign, signed in and live."""

    def open_as(login, path="", **options):
        page = new_page(**options)
        with login.session() as session:
            cookie = {"name": "sessionid", "value": session.cookies["sessionid"]}
        page.context.add_cookies([cookie | {"url": login.demo.site.url}])
        page.goto(login.demo.url + path)
        expect(page.locator("#live[data-connected]")).to_be_attached()
        return page

    return open_as
