"""The composer, and who is at the table."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE, composer, from_the_menu, tap
from tests.browser.test_scrolling import is_uncovered

PASTE = """(field, html) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/html", html);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def height_of(part):
    return part.bounding_box()["height"]


def test_the_composer_grows_with_its_text_and_to_the_full_screen(demo, page_of):
    page = page_of(demo.kit, viewport=PHONE)
    at_rest = height_of(page.locator("#composer"))
    composer(page).fill("One line.\n" * 7)
    assert at_rest < 60 < 140 < height_of(composer(page))
    page.get_by_label("Full screen").click()
    assert height_of(page.locator("#composer")) == PHONE["height"]
    tap(page, "Post")
    expect(page.locator(".speech")).to_be_in_viewport()


def test_names_are_completed_and_the_toolbar_types_its_marks(demo, page_of):
    page = page_of(demo.kit)
    composer(page).press_sequentially("Run, @m")
    expect(page.locator("#completions button")).to_have_text(["Mox"])
    page.keyboard.press("Tab")
    page.get_by_label("Bold").click()
    page.keyboard.type("now")
    page.keyboard.press("End")
    from_the_menu(page, "Dice", "2d10")
    expect(composer(page)).to_have_value("Run, @Mox **now** [[2d10]]")
    expect(composer(page)).to_be_focused()


def test_pasted_italics_and_bold_are_kept(demo, page_of):
    page = page_of(demo.kit)
    composer(page).focus()
    composer(page).evaluate(
        PASTE,
        """<style>p { color: red }</style><b style="font-weight:normal">
        <p><span style="font-style:italic">Not again, </span><span>she thinks.</span></p>
        <p>It is <strong>awake</strong>.<img src="/nowhere"></p></b>""",
    )
    expect(composer(page)).to_have_value("*Not again,* she thinks.\n\nIt is **awake**.")


def test_control_speaks_as_an_npc_in_two_taps_and_a_whisper_looks_like_one(demo, page_of):
    demo.control.do("add_npc", name="Sable")
    page = page_of(demo.control, viewport=PHONE)
    narrator = page.locator("#speaker-face").get_attribute("src")
    page.get_by_label("Speak as").select_option(label="Sable")
    expect(composer(page)).to_be_focused()
    expect(composer(page)).to_have_attribute("placeholder", "Write as Sable")
    expect(page.locator("#speaker-face")).not_to_have_attribute("src", narrator)
    page.locator("#to").select_option(demo.kit.operator)
    expect(composer(page)).to_have_attribute("placeholder", "Whisper as Sable")
    expect(composer(page)).to_have_css("border-top-style", "dashed")


def test_people_see_who_is_here_and_who_is_writing_but_not_a_whisper(demo, page_of):
    kit, mox = page_of(demo.kit), page_of(demo.mox)
    for page, other in ((kit, "Mox"), (mox, "Kit")):
        expect(page.get_by_alt_text(f"{other} is here")).to_be_visible()
    said = []
    kit.on("request", lambda sent: "/presence/" in sent.url and said.append(sent.post_data))
    composer(kit).press_sequentially("/w Control: I lied")
    expect(kit.locator("#composer")).to_contain_text("Draft saved")
    assert "state=writing" not in said
    composer(kit).fill("I never lie.")
    expect(mox.locator("#writers")).to_have_text("Kit is writing…")
    kit.get_by_label("Menu").click()
    kit.get_by_label("Show that I am here").uncheck()
    expect(mox.get_by_alt_text("Kit is here")).to_have_count(0)


def test_post_stays_in_view_above_a_phones_keyboard(demo, page_of):
    page = page_of(demo.kit, viewport=PHONE)
    composer(page).fill("One line.\n" * 12)
    demo.mox.do("post", text="Meanwhile")
    page.set_viewport_size({"width": 360, "height": 340})
    expect(page.locator(".meanwhile")).to_be_visible()
    assert is_uncovered(page.get_by_role("button", name="Post", exact=True))
