import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, composer, go_to, slow_down, submit_dialog, tap
from tests.browser.test_accessibility import faults_of
from tests.map_files import SQUARE, picture_of


def page_called(login, title):
    return next(
        page["id"] for page in login.api("GET", "/pages")["pages"] if page["title"] == title
    )


def post(page, text, to=""):
    composer(page).fill(text)
    page.locator("#to").select_option(to)
    page.get_by_role("button", name="Post", exact=True).click()
    expect(composer(page)).to_have_value("")


def search(page, words):
    """The words of each page and post that is found."""
    go_to(page, "World")
    page.get_by_label("Search the campaign").fill(words)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Search")).to_be_visible()
    return [
        " ".join(text.split()) for text in page.locator("main .quote, main .post").all_inner_texts()
    ]


def quoted_under(page, heading):
    quotes = page.get_by_role("region", name=heading).locator(".quote").all_inner_texts()
    return [quote.split("\n")[-1].strip() for quote in quotes]


def test_a_fixer_with_a_secret_over_two_missions_and_a_downtime(demo, page_of):
    control = page_of(demo.control, "world/")
    kit, mox = (page_of(player, viewport=PHONE) for player in (demo.kit, demo.mox))
    tap(control, "New page")
    control.get_by_label("Reveal the page to the squad now").check()
    submit_dialog(control, name="Sable", text="A fixer.", secret="She sold the ledger to Halden.")
    tap(control, "Speak as Sable")
    expect(control.locator("#in-mind")).to_contain_text("She sold the ledger")
    post(control, "Bring me the ledger.")
    demo.control.do("end_mission")
    demo.control.do("start_downtime", seconds=3600)
    post(control, "Rest now.")
    post(control, "Only you saw [[Sable|me]] with the ledger.", to=demo.kit.operator)
    demo.control.do("complete_downtime")
    demo.control.do("start_mission", name="Second Sale")
    post(control, "One more job.")
    expect(mox.locator(".speech[data-name=Sable]")).to_have_count(3)

    composer(mox).press_sequentially("I trust [[sá")
    mox.get_by_role("group", name="Pages").get_by_role("button", name="Sable").click()
    post(mox, composer(mox).input_value() + ".")
    kit.locator("#log .page-link", has_text="Sable").click()
    expect(kit.locator("dialog .post")).to_have_text(["A fixer."])
    kit.keyboard.press("Escape")

    go_to(control, "World")
    tap(control, "Sable")
    tap(control, "Reveal this secret")
    control.get_by_label("Kit alone").check()
    submit_dialog(control)
    expect(control.locator(".secret")).to_contain_text("revealed to Kit")
    expect(kit.locator("#log .moment.reveal").last).to_contain_text("A secret is revealed to Kit")

    assert search(mox, "LEDGER") == ["Bring me the ledger."]
    assert search(kit, "LEDGER") == [
        "Sable in a secret She sold the ledger to Halden.",
        "Only you saw me with the ledger.",
        "Bring me the ledger.",
    ]
    for player in (kit, mox):
        go_to(player, "World")
        tap(player, "Sable")
        expect(player.get_by_role("heading", name="Sable")).to_be_visible()
    whisper = "Only you saw me with the ledger."
    assert quoted_under(mox, "Mentioned in") == ["I trust Sable."]
    assert quoted_under(kit, "Mentioned in") == ["I trust Sable.", whisper]
    assert quoted_under(mox, "What they said") == [
        "One more job.",
        "Rest now.",
        "Bring me the ledger.",
    ]
    assert quoted_under(kit, "What they said") == [
        "One more job.",
        whisper,
        "Rest now.",
        "Bring me the ledger.",
    ]
    assert [player.locator(".secret").count() for player in (kit, mox)] == [1, 0]
    assert "Halden" not in mox.content()


def test_a_missing_page_is_made_from_its_link_and_an_open_table_gets_the_link(demo, page_of):
    control, kit = page_of(demo.control), page_of(demo.kit)
    post(control, "Ask [[Vex]].")
    expect(kit.locator("#log .post").last).to_have_text("Ask [[Vex]].")
    control.locator(".page-link.missing").click()
    expect(control.get_by_label("Title")).to_have_value("Vex")
    control.get_by_label("Reveal the page to the squad now").check()
    submit_dialog(control)
    expect(kit.locator("#log .page-link")).to_have_text("Vex")


def test_a_link_is_completed_by_keyboard_on_a_slow_link_and_a_picture_put_in(demo, page_of):
    demo.control.api("POST", "/pages", json={"title": "Sable", "kind": "person"})
    control = page_of(demo.control, "world/")
    slow_down(control)
    tap(control, "New page")
    text = control.get_by_label("What players read")
    text.press_sequentially("Owned by [[sa")
    expect(control.get_by_role("group", name="Pages")).to_have_text("Sable hidden")
    control.keyboard.press("Enter")
    expect(text).to_have_value("Owned by [[Sable|]]")
    picture = {"name": "bar.png", "mimeType": "image/png", "buffer": picture_of(4, 3)}
    control.locator(".adding-picture [type=file]").first.set_input_files(picture)
    expect(text).to_have_value(re.compile(r"\.webp\)$"))
    submit_dialog(control, name="The Eel", kind="place")
    expect(control.locator("section .post img")).to_have_js_property("naturalHeight", 3 * SQUARE)


def test_two_players_write_in_the_notebook_at_once(demo, page_of):
    leads = demo.kit.api("POST", "/pages", json={"title": "Leads", "kind": "note", "text": "- A"})
    kit, mox = (
        page_of(player, f"world/{leads['id']}/", viewport=PHONE) for player in demo.players[:2]
    )
    for player in (kit, mox):
        tap(player, "Edit")
        expect(player.locator("dialog[open]")).to_be_visible()
    submit_dialog(kit, text="- A\n- Kit’s")
    submit_dialog(mox, text="- A\n- Mox’s")
    expect(kit.locator("section .post li")).to_have_text(["A", "Kit’s", "Mox’s"])


@pytest.mark.parametrize(("theme", "viewport"), [("dark", PHONE), ("light", DESKTOP)])
def test_axe_finds_nothing_in_the_world(shared_site, page_of, theme, viewport):
    demo = shared_site.demo()
    control = page_of(demo.control, viewport=viewport, color_scheme=theme)
    sable, halden = (page_called(demo.control, name) for name in ("Sable", "Halden Cryogenics"))
    faults = []
    of_sable = [f"world/{sable}/{part}" for part in ("", "edits/", "said/", "edit/", "stats/")]
    for path in ("world/", "timeline/", "search/?q=halden", f"world/{halden}/", *of_sable):
        assert control.goto(demo.url + path).ok, path
        faults += faults_of(control)
    control.goto(demo.url)
    control.locator(".page-link").first.click()
    expect(control.locator("dialog[open] .secret")).to_be_visible()
    assert faults + faults_of(control) == []
