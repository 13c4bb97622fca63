from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    act_on,
    fill,
    from_the_menu,
    operator_card,
    scrolls_sideways,
    submit_dialog,
    tap,
)


def plus(page, name):
    page.locator(f"dialog .stepper:has([name={name}]) button").last.click()


def test_the_builder_names_its_sources_and_its_odds_follow_each_tap(demo, page_of):
    sheet = {"mind": 7, "skills": {"hacking": 2}, "rank": 5, "organization_skills": ["hacking"]}
    demo.control.do("adjust", operator=demo.kit.operator, set=sheet)
    kit, mox = page_of(demo.kit, "operators/mine/", viewport=PHONE), page_of(demo.mox)
    tap(kit, "Break one into 4d8")
    expect(kit.locator(".core-dice")).to_contain_text("4d8")
    kit.locator("#roll-skill").click()
    fill(kit.locator("dialog"), difficulty=14)
    odds = kit.locator("dialog .odds")
    expect(odds).to_contain_text("55% success")
    act_on(mox, "Mox", "Help")
    submit_dialog(mox)
    expect(odds).to_contain_text("+1 Mind · +2 Hacking · +2 Boost from Mox’s help")
    plus(kit, "boons")
    plus(kit, "boons")
    kit.get_by_text("Core dice: up to 5").click()
    plus(kit, "core_8")
    expect(odds).to_contain_text("2d10 + 1d6 + 1d8 + 5")
    assert not scrolls_sideways(kit)
    submit_dialog(kit)
    expect(mox.locator(".entry").last).to_contain_text("left: 3d8")
    expect(operator_card(mox, "Kit").locator(".tag")).to_have_count(0)


def test_the_board_shows_odds_and_an_attack_does_not_wait_for_them(demo, page_of):
    demo.control.do("add_npc", name="Guard", hp=500, mind=5, body=5, soul=5)
    demo.control.do("show_npc", npc=demo.control.table()["npcs"][0]["id"], shown=True)
    demo.control.do("start_encounter", operators=[demo.kit.operator], faces=[9, 1])
    page = page_of(demo.kit)
    page.get_by_label("Weapon", exact=True).select_option("unarmed")
    expect(page.locator(".plan")).to_contain_text("22.4% Critical Hit")
    page.route("**/aim/**", lambda route: None)
    page.get_by_label("Weapon", exact=True).select_option("smg")
    tap(page, "Attack")
    expect(page.locator(".entry").last).to_contain_text("Kit attacks Guard · SMG")


def test_control_asks_for_a_bluff_and_calls_the_lie(demo, page_of):
    control, kit = page_of(demo.control, "dashboard/"), page_of(demo.kit, viewport=PHONE)
    demo.control.do("change_settings", set={"physical_dice": True})
    act_on(control, "Kit", "Ask")
    submit_dialog(control, what="deception", kind="social", difficulty=12, stake="The guard shouts")
    kit.get_by_role("link", name="Odds and extras").click()
    expect(kit.locator("dialog .odds")).to_contain_text("45% success")
    submit_dialog(kit, faces=4)
    expect(kit.locator(".call")).to_contain_text("You rolled 4, sealed")
    kit.get_by_label("Your answer").fill("17")
    tap(kit.locator(".call"), "Answer")
    expect(control.locator(".call")).to_contain_text("Kit claims 17")
    expect(control.locator("#log .die")).to_have_count(0)
    tap(control, "Call it")
    expect(kit.locator(".entry").last).to_contain_text("claimed 17, rolled 4: a lie")
    expect(kit.locator(".entry").last).to_contain_text("The guard shouts")
    control.get_by_label("Your answer").fill("The guard is Kit’s cousin.")
    control.keyboard.press("Enter")
    expect(kit.locator(".entry").last).to_contain_text("Kit’s cousin")


def test_physical_dice_can_be_typed_in_for_a_roll_in_a_post(demo, page_of):
    page = page_of(demo.control)
    page.get_by_label("Post", exact=True).fill("Damage: [[2d6+3]]")
    page.get_by_label("Physical dice").fill("4 5")
    tap(page, "Post")
    expect(page.locator(".post")).to_have_text("Damage: 12")
    expect(page.locator(".entry").last).to_contain_text("entered by hand")
    expect(page.get_by_label("Physical dice")).to_be_hidden()


def test_a_refused_roll_keeps_the_draft_and_a_post_is_previewed_and_edited(demo, page_of):
    kit, mox = page_of(demo.kit), page_of(demo.mox)
    composer = kit.get_by_label("Post", exact=True)
    composer.fill("I leep [[4d6k3]]")
    tap(kit, "Post")
    expect(kit.locator("#composer-errors")).to_contain_text("Write kh3")
    expect(composer).to_have_value("I leep [[4d6k3]]")
    composer.fill("I leep [[4d6kh3]]")
    kit.get_by_label("Preview").click()
    expect(kit.locator(".preview")).to_contain_text("Nothing is rolled")
    expect(composer).to_have_value("I leep [[4d6kh3]]")
    tap(kit, "Post")
    total = mox.locator(".post b").inner_text()
    from_the_menu(kit, "More for post", "Edit")
    submit_dialog(kit, text="I leap [[4d6kh3]]")
    expect(mox.locator(".post")).to_have_text(f"I leap {total}")
