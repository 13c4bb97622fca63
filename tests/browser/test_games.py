"""Each game played alone, from a new campaign, by people who never meet another game's words."""

import re

from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    act_on,
    fill,
    go_to,
    next_step,
    operator_card,
    scrolls_sideways,
    sign_up,
    submit_dialog,
    tap,
)

LISTEN_FOR = """
new MutationObserver(() => {
    const found = document.body?.textContent.match(/.{0,30}\\b(WORDS)\\b.{0,30}/);
    if (found) window.met(found[0]);
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


def found_and_join(site, new_page, game, foreign):
    """Control's page, a player's phone, and a list of where either meets a foreign word."""
    site.start()
    control, phone, met = new_page(), new_page(PHONE, has_touch=True), []
    control.goto(re.search(r"http\S+/setup/\S+", site.console)[0])
    sign_up(control, "gm")
    tap(control, "New campaign")
    fill(control, name="Alone")
    control.locator(f"[name=game][value={game}]").check()
    tap(control, "Create the campaign")
    for page in (control, phone):
        page.expose_function("met", lambda text: met.append(text))
        page.add_init_script(LISTEN_FOR.replace("WORDS", foreign))
    tap(control, "Make an invitation link")
    phone.goto(control.get_by_label("Invitation link").input_value())
    tap(phone, "Make an account and join")
    sign_up(phone, "kit")
    tap(phone, "Make your Operator")
    control.reload()
    go_to(control, "Run")
    return control, phone, met


def start_a_fight(control, faces):
    tap(control, "Start a Mission")
    submit_dialog(control, name="Cold Storage", scene_name="Loading Dock")
    tap(control, "Add NPCs")
    submit_dialog(control, template="", name="Guard", hp=200)
    tap(control, "Start an encounter")
    submit_dialog(control, faces=faces)


def attack_with(page, faces, **fields):
    page.get_by_label("With extras").click()
    submit_dialog(page, faces=faces, **fields)


def test_a_chrome_mission_from_creation_to_downtime(site, new_page):
    control, phone, met = found_and_join(site, new_page, "chrome", "AP|Boons?|Core dice")
    tap(phone, "Roll my Stats")
    expect(phone.get_by_text("Step 1 of 4")).to_be_visible()
    # The Stats could suggest one with bulky armor, which rolls its Speed Check twice.
    phone.locator("[name=loadout][value=tech]").check(force=True)
    for _ in range(3):
        next_step(phone)
    fill(phone, handle="Kit")
    tap(phone, "Join the squad")
    expect(operator_card(control, "Kit")).to_contain_text("12/12")
    expect(phone.locator("main")).to_contain_text("Health")
    go_to(phone, "Story")

    # The Guard goes first, before chance can leave it unable to.
    start_a_fight(control, faces="89")
    expect(phone.locator("#log")).to_contain_text("entered by hand")
    expect(control.locator(".call")).to_contain_text("Your turn, Guard")
    attack_with(control, "89")
    expect(control.locator(".entry").last).to_contain_text("Body Save")
    expect(operator_card(control, "Kit")).to_contain_text("11/12")
    tap(control, "End turn")
    tap(phone, "Take it")
    expect(phone.locator("#ap")).to_have_text("2 Major Actions")
    assert not scrolls_sideways(phone)
    tap(phone, "Attack")
    expect(control.locator("#log")).to_contain_text("Kit attacks Guard")
    go_to(phone, "Story")

    tap(control, "End the Mission")
    submit_dialog(control, amount="1k")
    tap(control, "Start Downtime")
    submit_dialog(control, length=1, unit="hour")
    tap(phone, "Plan and shop")
    phone.locator(".shelf summary").filter(has_text="Armor").click()
    expect(phone.locator(".ware").filter(has_text="Kevlar vest")).to_contain_text("Soak")
    assert met == []


def test_a_covenant_fight_has_no_conviction(site, new_page):
    control, phone, met = found_and_join(site, new_page, "covenant", "Conviction")
    tap(phone, "Play Velvet")
    phone.get_by_role("link", name="Humanity").click()
    submit_dialog(phone, value=8)
    expect(phone.locator(".own-field").filter(has_text="Humanity")).to_contain_text("8")
    go_to(phone, "Story")

    start_a_fight(control, faces="1, 10")
    expect(control.locator(".call")).to_contain_text("Your turn, Guard")
    attack_with(control, "10, 9, 1, 2, 2, 2")
    expect(phone.locator("#log")).to_contain_text("Guard attacks Velvet")
    tap(control, "End turn")
    tap(phone, "Take it")
    tap(phone, "Attack")
    expect(control.locator("#log")).to_contain_text("Velvet attacks Guard")
    tap(control, "End the fight")
    expect(control.locator(".piece")).to_have_count(0)
    assert met == []


def test_a_tracker_keeps_the_order_and_a_field_rolls_in_one_tap(site, new_page):
    control, phone, met = found_and_join(site, new_page, "cybercore", "AP|Conviction")
    tap(phone, "Play Hush")
    phone.get_by_role("link", name="Reflex").click()
    submit_dialog(phone, value=300)
    tap(control, "New field")
    submit_dialog(control, name="Dodge", kind="roll", formula="1d1 + Reflex")
    tap(phone, "Dodge")
    expect(control.locator(".entry").last).to_contain_text("301")
    control.get_by_role("link", name="Reflex", exact=True).click()
    control.get_by_label("Take it off the sheets").check()
    tap(control.locator("dialog[open]"), "Save")
    expect(control.locator("dialog[open] form")).to_contain_text(["Change Dodge first"])
    tap(control.locator("dialog[open]"), "Cancel")
    phone.get_by_label("Raise Stress").click()
    expect(control.locator(".entry").last).to_contain_text("Stress")
    assert not scrolls_sideways(phone)
    go_to(phone, "Story")

    start_a_fight(control, faces="20, 1")
    expect(phone.locator(".call")).to_contain_text("Your turn, Hush")
    tap(phone, "Take it")
    expect(phone.get_by_role("button", name="Attack")).to_have_count(0)
    act_on(control, "Guard", "Damage")
    submit_dialog(control, amount=3)
    tap(phone, "End turn")
    expect(control.locator(".call")).to_contain_text("Your turn, Guard")
    assert met == []
