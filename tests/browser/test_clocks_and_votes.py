from playwright.sync_api import expect

from tests.browser.pages import PHONE, fill, submit_dialog, tap


def test_a_clock_ticks_by_a_tap_and_then_by_the_worker_until_it_prompts_control(demo, page_of):
    control, kit = page_of(demo.control), page_of(demo.kit, "squad/", viewport=PHONE)
    tap(control, "New clock")
    submit_dialog(control, name="Lockdown", segments=3, note="The shutters drop.")
    control.get_by_label("Tick Lockdown").click()
    expect(kit.locator(".clock")).to_contain_text("1 of 3")
    tap(control.locator(".clock"), "Lockdown")
    fill(control.locator("dialog"), ticks="time")
    submit_dialog(control, every=1, unit="second")
    expect(control.locator(".call")).to_contain_text("Lockdown is full. The shutters drop.")
    expect(kit.locator(".clock .filled")).to_have_count(3)
    assert "shutters" not in kit.content()
    tap(control, "Put it away")
    expect(kit.locator(".clock")).to_have_count(0)


def test_a_player_on_a_phone_calls_a_vote_and_the_third_tap_settles_it(demo, page_of):
    kit, mox = page_of(demo.kit, "squad/", viewport=PHONE), page_of(demo.mox)
    tap(kit, "Call a vote")
    submit_dialog(kit, question="Which way in?", options="Roof\n\nSewer\n")
    tap(kit.locator(".vote"), "Sewer")
    expect(mox.locator(".vote")).to_contain_text("Sewer Kit")
    tap(mox.locator(".vote"), "Sewer")
    expect(kit.locator(".vote summary")).to_contain_text("Waiting on Juno, Tallow")
    demo.players[2].do("cast_vote", vote=demo.kit.table()["votes"][0]["id"], option="Sewer")
    expect(mox.locator("#log summary").last).to_contain_text("Decided: Sewer")
    expect(kit.locator(".vote")).to_have_count(0)
