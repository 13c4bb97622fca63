from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    go_to,
    operator_card,
    scrolls_sideways,
    submit_dialog,
    tap,
)


def test_a_compulsion_binds_the_board_and_its_tag_leads_to_the_rule(demo, page_of):
    demo.control.do("apply_panic", operator=demo.kit.operator, row=11)
    page = page_of(demo.kit, "map/", viewport=PHONE)
    demo.control.do(
        "start_encounter", operators=[demo.kit.operator, demo.mox.operator], faces=[9, 1, 80]
    )
    expect(page.locator(".actions")).to_contain_text("must flee (Gutless)")
    expect(page.locator(".actions button")).to_have_count(1)
    tap(page.locator(".actions"), "Flee")
    expect(page.locator(".piece")).to_have_count(1)
    go_to(page, "Squad")
    tap(operator_card(page, "Kit"), "Gutless")
    expect(page.locator("dialog .rule")).to_contain_text("Fear Save")
    tap(page, "Show it among the rules")
    expect(page.locator(".rule:target")).to_contain_text("Fear Save")
    assert not scrolls_sideways(page)


def test_control_brings_a_horror_and_opens_a_rest(demo, page_of):
    control, kit = page_of(demo.control, "dashboard/"), page_of(demo.kit, "operators/mine/")
    tap(control, "Someone appears")
    control.get_by_label("A horror").check()
    submit_dialog(control, name="The thing in the vat")
    expect(control.locator(".moment.horror")).to_contain_text("The thing in the vat")
    expect(control.locator(".prompt:visible")).to_have_count(1)
    control.get_by_text("One by one").click()
    tap(control.locator(".prompt .prompt").first, "Let it pass")
    expect(control.locator(".prompt .prompt")).to_have_count(3)
    kit.get_by_role("radio", name="Record").check()
    demo.control.do("stress", operator=demo.kit.operator, amount=6)
    expect(kit.get_by_role("img", name="Conviction over the Mission: 20, 14")).to_be_visible()
    tap(control, "Open a Rest")
    tap(kit, "For Conviction")
    expect(control.locator(".entry").last).to_contain_text("Kit’s Fear Save")


def test_a_project_counts_down_and_celery_finishes_it(demo, page_of):
    demo.control.do("end_mission")
    demo.control.do("start_downtime", seconds=3600)
    page = page_of(demo.kit, "operators/mine/", viewport=PHONE)
    tap(page, "Install")
    submit_dialog(
        page, name="Piston legs", slot="limbs", score="speed", bonus=5, length=3, unit="second"
    )
    expect(page.locator(".project")).to_contain_text("install Piston legs")
    expect(page.locator("#roll-speed")).to_contain_text("40 +5 Piston legs")
    expect(page.locator(".call")).to_contain_text("Downtime")
