import re

from playwright.sync_api import expect

from tests.archive.files import long_archive, zipped
from tests.browser.pages import (
    PHONE,
    scrolls_sideways,
    tap,
)


def send(page, content):
    file = {"name": "campaign.zip", "mimeType": "application/zip", "buffer": content}
    page.get_by_label("The archive").set_input_files(file)
    tap(page, "Import")


def test_an_import_shows_its_refusal_and_then_its_progress(demo, page_of):
    archive = zipped(long_archive(demo.control, 3_000)).read()
    page = page_of(demo.control, viewport=PHONE)
    page.goto(f"{demo.site.url}/campaigns/import/")
    send(page, b"no zip")
    expect(page.locator("main form")).to_contain_text("That is not a zip file")
    send(page, archive)
    expect(page.locator(".uploading")).to_have_text(re.compile(r"Importing: [1-9]\d?%"))
    assert not scrolls_sideways(page)
    page.wait_for_url("**/people/", timeout=120_000)
    expect(page.get_by_text("Imported. Send each person")).to_be_visible()
