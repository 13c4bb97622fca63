"""From sign-up to Downtime, with Control and two players in separate browsers."""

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


def make_by_the_rules(page, handle):
    tap(page, "Make your Operator")
    tap(page, "Roll my Stats")
    next_step(page)
    next_step(page)
    fill(page, mind=5, body=9, soul=5)
    fill(page, major_1="ranged", major_2="tech", minor_1="stealth", minor_2="empathy")
    tap(page, "Next")
    expect(page.locator(".prospect")).to_contain_text("yours make 19")
    expect(page.get_by_text("Step 3 of 5")).to_be_visible()
    fill(page, mind=4)
    next_step(page)
    fill(page, boon_1="tactics", boon_2="driving")
    next_step(page)
    fill(page, handle=handle)
    tap(page, "Join the squad")


def type_in(page, handle):
    tap(page, "Make your Operator")
    tap(page, "Type in an Operator")
    fill(page, handle=handle, strength=40, speed=40, intellect=40, combat=40, max_hp=20)
    fill(page, sanity_save=30, fear_save=40, body_save=30, mind=5, body=5, soul=5)
    tap(page, "Join the squad")


def test_a_campaign_is_played_from_sign_up_to_downtime(site, new_page):
    site.start()
    control, kit, mox = new_page(), new_page(), new_page(PHONE, has_touch=True)
    everyone = (control, kit, mox)

    control.goto(re.search(r"http\S+/setup/\S+", site.console)[0])
    sign_up(control, "gm")
    expect(control.get_by_role("button", name="Add the demo campaign")).to_be_visible()
    tap(control, "New campaign")
    fill(control, name="Night Shift")
    tap(control, "Create the campaign")
    tap(control, "Make an invitation link")
    invitation = control.get_by_label("Invitation link").input_value()

    for page, handle, make in ((kit, "Kit", make_by_the_rules), (mox, "Mox", type_in)):
        page.goto(invitation)
        tap(page, "Make an account and join")
        sign_up(page, handle.lower())
        make(page, handle)
        expect(page.get_by_role("heading", name=handle, exact=True)).to_be_visible()
        go_to(page, "Story")

    go_to(control, "Run")
    tap(control, "Approve")
    tap(control, "Start a Mission")
    submit_dialog(control, name="Cold Storage", scene_name="Loading Dock")
    tap(control, "Add NPCs")
    submit_dialog(control, template="", name="Guard", hp=200)
    tap(control, "Start an encounter")
    submit_dialog(control, faces="6, 3, 10")

    # The Guard goes first, before chance can leave it with a setback that changes its dice.
    expect(control.locator(".call")).to_contain_text("Your turn, Guard.")
    control.get_by_label("With extras").click()
    control.locator("dialog [name=target]").select_option("Mox · Healthy")
    submit_dialog(control, weapon="unarmed", faces="10, 9, 1, 2, 2, 2")
    for page in everyone:
        expect(operator_card(page, "Mox")).to_contain_text("16/20")
    tap(control, "End turn")
    for page, handle in ((kit, "Kit"), (mox, "Mox")):
        expect(page.locator(".call")).to_contain_text(f"Your turn, {handle}.")
        if page is mox:
            tap(page, "Take it")
        tap(page, "Attack")
        for watcher in everyone:
            expect(watcher.locator(".entry").last).to_contain_text(f"{handle} attacks Guard")
            expect(watcher.locator(".piece[aria-current]")).to_contain_text("1 AP")
        tap(page, "End turn")
    for page in everyone:
        expect(page.locator(".initiative h2")).to_have_text("Round 2")
    assert not scrolls_sideways(mox)

    act_on(control, "Mox", "Stress")
    submit_dialog(control, amount=20)
    for faces in ("11", "4", "2, 5"):
        act_on(control, "Mox", "Panic Check")
        submit_dialog(control, faces=faces)
    tags = {page: operator_card(page, "Mox").locator(".tag") for page in everyone}
    expect(tags[mox]).to_contain_text(["Dissonance", "Gutless", "Murderous Rage"])
    expect(tags[kit]).to_have_text(["◆ Dissonance", "Gutless · this Mission"])

    tap(control, "End the Mission")
    expect(control.locator("dialog[open]")).to_contain_text("Clears Gutless")
    submit_dialog(control)
    expect(tags[mox]).to_have_text([re.compile("Dissonance"), re.compile("Murderous Rage")])
    tap(control, "Start Downtime")
    submit_dialog(control, length=4, unit="second")
    expect(mox.locator(".call time").first).to_have_text(re.compile(r"00:00:0\d"))
    for page in everyone:
        expect(page.locator("#log")).to_contain_text("Downtime is complete")

    assert site.stop() == 0
    expect(kit.locator("#offline")).to_be_visible()
    site.start()
    assert "/setup/" not in site.console
    control.get_by_label("Post", exact=True).fill("The lights come back on.")
    tap(control, "Post")
    expect(kit.locator("#log")).to_contain_text("The lights come back on.")

    go_to(mox, "Me")
    expect(mox.locator(".record")).to_contain_text("◆ Dissonance")
    expect(mox.locator(".record")).to_contain_text("Cold Storage, Scene 1: Loading Dock")
    expect(mox.locator(".gauges b")).to_contain_text(["20/20", "19/19"])
    expect(mox.locator(".condition .tag")).to_have_count(0)
    expect(mox.locator("#roll-speed b")).to_have_text("30")
