from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    composer,
    from_the_menu,
    go_to,
    scrolls_sideways,
    submit_dialog,
    tap,
    tap_square,
)


def test_orders_are_written_on_the_map_revised_and_read_in_one_report(demo, page_of):
    kit, mox = demo.kit.operator, demo.mox.operator
    demo.control.do("add_npc", name="Guard", hp=500, weapons=["light_pistol"], stance="hold")
    places = {kit: "A1", mox: "A4", demo.control.table()["npcs"][0]["id"]: "F1"}
    fight = {"operators": [kit, mox], "map": ["." * 10] * 4, "places": places, "faces": [9, 6, 3]}
    demo.control.do("start_encounter", pace="orders", **fight)
    page = page_of(demo.kit, viewport=PHONE, has_touch=True)
    expect(page.locator(".call")).to_contain_text("Round 1 needs Kit’s orders.")
    tap(page, "Give them")
    tap(page, "Defense")
    expect(page.locator(".orders li")).to_have_text(["Full Defense"])
    tap(page, "Start over")
    expect(page.locator("#ap")).to_have_text("3 AP")
    tap_square(page, "E1", touch=True)
    tap(page, "Add: Move")
    expect(page.locator(".orders li")).to_have_text(["Move to E1"])
    page.get_by_label("Weapon", exact=True).select_option("katana")
    expect(page.locator(".plan")).to_contain_text("Katana 1d12+2 at Guard, 1 square")
    tap(page, "Add: Attack")
    expect(page.locator("#ap")).to_have_text("0 AP")
    expect(page.locator(".actions > :first-child")).to_have_class("orders")
    tap(page, "Say")
    page.keyboard.type("I come in low.")
    for part in (composer(page), page.locator(".orders"), page.locator("#hand-in")):
        expect(part).to_be_in_viewport(ratio=1)
    tap(page, "Hand in")
    expect(page.locator(".call")).to_contain_text("when orders are in from Mox")
    expect(composer(page)).to_have_value("")
    go_to(page, "Story")
    assert not scrolls_sideways(page)

    other = page_of(demo.mox)
    from_the_menu(other.locator(".options"), "More", "Skill")
    submit_dialog(other, skill="tactics")
    expect(other.locator(".orders li")).to_have_text(["Use Tactics"])
    tap(other, "Hand in")
    report = page.locator(".entry").last
    report.locator(".fold > summary").click()
    for words in (
        "I come in low.",
        "Kit moves from A1 to E1",
        "attacks Guard · Katana",
        "Tactics check",
    ):
        expect(report).to_contain_text(words)
    expect(page.locator(".call")).to_contain_text("Round 2")
    from_the_menu(report, "More for post", "Quote")
    expect(composer(page)).to_have_value("> Kit: I come in low.\n\n")


def test_a_link_to_a_post_is_not_hidden_by_the_bar_that_says_it_is_your_turn(demo, page_of):
    linked = demo.control.do("post", text="Look here")["number"]
    for _ in range(8):
        demo.control.do("post", text="More.\n\n" * 4)
    demo.control.do("start_encounter", faces=[9, 1, 1, 1])
    page = page_of(demo.kit, f"posts/{linked}/", viewport=PHONE)
    bar, post = (page.locator(each).bounding_box() for each in (".call", f"#entry-{linked}"))
    assert page.locator("#log").bounding_box()["y"] <= post["y"] <= bar["y"] - post["height"]


def test_a_draft_follows_its_writer_and_warns_of_posts_meanwhile(demo, page_of):
    desk = page_of(demo.kit)
    composer(desk).click()
    desk.locator("#to").select_option(demo.mox.operator)
    composer(desk).fill("Half a thought")
    expect(desk.locator("#composer")).to_contain_text("Draft saved")
    expect(desk.get_by_text("Control reads all whispers.")).to_be_visible()
    demo.mox.do("post", text="Meanwhile", speaker=demo.mox.operator)
    expect(desk.locator(".meanwhile")).to_have_text("Mox posted while you were writing.")

    phone = page_of(demo.kit, viewport=PHONE)
    expect(composer(phone)).to_have_value("Half a thought")
    expect(phone.locator("#to")).to_have_value(demo.mox.operator)
    composer(phone).click()
    expect(phone.locator(".meanwhile")).to_be_visible()
    composer(phone).press("Control+Enter")
    expect(desk.locator(".entry").last).to_contain_text("Whispered to Mox")
    desk.evaluate("dispatchEvent(new Event('focus'))")
    expect(composer(desk)).to_have_value("")


def test_a_misspelled_whisper_keeps_its_draft_and_a_quote_tells_nobody(demo, page_of):
    demo.mox.do("post", text="@Juno, I rolled [[1d1]]", speaker=demo.mox.operator)
    page = page_of(demo.kit)
    composer(page).fill("/w Moxx: Psst")
    composer(page).press("Control+Enter")
    expect(page.locator("#composer-errors")).to_contain_text("Nobody is called “Moxx”")
    expect(composer(page)).to_have_value("/w Moxx: Psst")
    composer(page).fill("")
    from_the_menu(page, "More for post", "Quote")
    expect(composer(page)).to_have_value("> Mox: @Juno, I rolled 1\n\n")


def test_unread_is_counted_live_jumped_to_and_cleared_by_reading(demo, page_of):
    page = page_of(demo.kit)
    for number in range(45):
        demo.mox.do("post", text=f"Aside {number}.", ooc=True)
    tab = page.get_by_role("link", name="Out of character")
    expect(tab).to_contain_text("45")
    tab.click()
    tap(page, "First unread")
    expect(page.locator("[data-own-new]")).to_contain_text("Aside 0.")
    expect(page.locator("[data-own-new]")).to_be_in_viewport()
    tap(page, "Later entries")
    page.get_by_text("Aside 44.").scroll_into_view_if_needed()
    expect(page.locator(".threads .count")).to_have_count(0)


def test_a_player_pauses_the_scene_unnamed_and_control_resumes_it(demo, page_of):
    control, kit = page_of(demo.control), page_of(demo.kit, viewport=PHONE)
    tap(kit, "Safety pause")
    expect(control.locator(".entry").last).to_contain_text("Someone")
    assert demo.kit.username not in control.locator(".entry").last.inner_html()
    tap(control, "Resume the Scene")
    expect(kit.locator(".entry").last).to_contain_text("The Scene goes on")
