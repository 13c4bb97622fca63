"""From a new Operator, through pay and shopping, to a roll with what was bought."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE, fill, go_to, next_step, scrolls_sideways, submit_dialog, tap
from tests.sites import eventually


def without_an_operator(demo):
    demo.control.do("change_settings", set={"priced_projects": True, "loadouts": True})
    demo.control.do("retire_operator", operator=demo.kit.sheet()["id"])
    return demo.kit


def sheet_of(login, handle):
    return next(one for one in login.table()["operators"] if one["handle"] == handle)


def make_a_tech(page):
    tap(page, "Make your Operator")
    tap(page, "Roll my Stats")
    page.get_by_label("Opens locks").check()
    expect(page.locator(".prospect")).to_contain_text("Shock baton")
    next_step(page)
    next_step(page)
    fill(page, minor_2="athletics")
    expect(page.locator(".prospect")).to_contain_text("Athletics")
    page.reload()
    expect(page.get_by_text("Step 3 of 5")).to_be_visible()
    expect(page.locator("[name=minor_2]")).to_have_value("athletics")
    next_step(page)
    next_step(page)
    fill(page, handle="Wren")
    assert not scrolls_sideways(page)
    tap(page, "Join the squad")
    expect(page.get_by_role("heading", name="Wren", exact=True)).to_be_visible()


def test_a_newcomer_is_paid_shops_installs_over_a_restart_and_rolls_with_it(site, page_of):
    site.start()
    demo = site.demo("--plain")
    phone = page_of(without_an_operator(demo), viewport=PHONE, has_touch=True)
    control = page_of(demo.control, "dashboard/")
    make_a_tech(phone)

    tap(control, "End the Mission")
    submit_dialog(control, amount="5k")
    expect(phone.locator(".wallet")).to_contain_text("5,500")
    tap(control, "Start Downtime")
    submit_dialog(control, length=1, unit="hour")

    tap(phone, "Plan and shop")
    for shelf, button in (("Armor", "Buy Kevlar vest"), ("CyberTech", "Buy Spring heels")):
        phone.locator(".shelf summary").filter(has_text=shelf).click()
        phone.get_by_role("button", name=button).click()
    expect(phone.locator(".means")).to_contain_text("2,300")
    expect(phone.locator(".ware").filter(has_text="Combat armor")).to_contain_text("700 short")
    assert not scrolls_sideways(phone)

    # A short Downtime, so that the project's own timer runs out while the site is down.
    demo.control.do("cut_downtime")
    demo.control.do("start_downtime", seconds=16)
    phone.get_by_role("button", name="Plan: Install Spring heels").click()
    expect(phone.get_by_text("Half of this Downtime is left")).to_be_visible()
    assert site.stop() == 0
    site.start()
    eventually(lambda: "Spring heels" in str(sheet_of(demo.control, "Wren")["items"]))
    eventually(lambda: demo.control.table()["downtime_ends"] is None)

    demo.control.do("start_mission", name="Low Tide")
    go_to(phone, "Me")
    expect(phone.locator(".loadout")).to_contain_text("Kevlar vest DR 2/2")
    phone.locator("#roll-athletics").click()
    roll = control.locator(".entry").last
    expect(roll).to_contain_text("Athletics")
    expect(roll).to_contain_text("Spring heels")


def test_a_ready_made_operator_takes_two_taps(demo, page_of):
    phone = page_of(without_an_operator(demo), viewport=PHONE, has_touch=True)
    tap(phone, "Make your Operator")
    tap(phone, "Play Velvet")
    phone.wait_for_url(lambda url: "/new/" not in url)
    expect(phone.get_by_role("heading", name="Velvet", exact=True)).to_be_visible()
    assert sheet_of(demo.kit, "Velvet")["credits"] == 500


def test_a_double_tap_buys_once_and_the_shelf_stays_open(demo, page_of):
    kit = demo.kit.sheet()["id"]
    demo.control.do("change_settings", set={"shopping": "always"})
    demo.control.do("pay", operator=kit, amount=1000, reason="A tip")
    phone = page_of(demo.kit, "downtime/", viewport=PHONE)
    phone.locator(".shelf summary").filter(has_text="Drug").click()
    phone.get_by_role("button", name="Buy Edge").dblclick()
    expect(phone.get_by_text("1 carried")).to_be_visible()
    demo.control.do("pay", operator=kit, amount=1, reason="A coin")
    expect(phone.locator(".means")).to_contain_text("851")
    expect(phone.get_by_role("button", name="Buy Edge")).to_be_visible()
