"""Control plans a Mission and runs it to its debrief, all on the dashboard."""

from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    act_on,
    from_the_menu,
    scrolls_sideways,
    submit_dialog,
    tap,
)


def test_a_mission_runs_from_brief_to_debrief_on_one_page(demo, page_of):
    if demo.control.table()["mission"]:
        demo.control.do("end_mission")
    demo.control.do("prepare_encounter", name="Ambush", map=["@@..", "@@.."])
    (prepared,) = (
        each["id"] for each in demo.control.table()["prepared"] if each["name"] == "Ambush"
    )
    demo.control.do("prepare_npc", prepared=prepared, template="guard", square="D1")
    control, player = page_of(demo.control, "dashboard/"), page_of(demo.players[0], viewport=PHONE)
    control.evaluate("window.neverLeft = true")
    dialog, first = control.locator("dialog[open]"), demo.players[0].sheet()

    tap(control, "Plan one")
    submit_dialog(control, name="Heist", brief="Steal the core.", notes="A trap", payout="900 each")
    tap(control, "Add a Scene")
    submit_dialog(control, name="Roof", opening="Rain on the roof.")
    tap(control, "Add a Scene")
    submit_dialog(control, name="Vault", opening="The door swings.", encounter=prepared)
    expect(control.get_by_text("Vault", exact=True)).to_be_visible()
    tap(control, "Start it")
    submit_dialog(control)
    expect(player.locator("#log")).to_contain_text("Steal the core.")

    act_on(control, first["handle"], "Damage")
    submit_dialog(control, amount=9)
    expect(control.locator(".entry").last).to_contain_text("9 damage")
    control.locator(".entry summary").last.click()
    tap(control.locator(".entry").last, "Undo")
    expect(dialog).to_contain_text(f"{first['hp'] - 9} → {first['hp']}")
    submit_dialog(control)
    act_on(control, first["handle"], "Damage")
    submit_dialog(control, amount=2)

    tap(control, "Begin it")
    submit_dialog(control)
    expect(player.locator("#log")).to_contain_text("The door swings.")
    tap(control, "Start Ambush")
    submit_dialog(control)
    expect(player.locator(".board")).to_contain_text("Guard")
    from_the_menu(control, "Run the fight", "End the fight")
    expect(player.locator(".walking")).to_be_attached()
    from_the_menu(control, "Run the map", "Put the map away")
    expect(player.locator(".board")).to_have_count(0)

    tap(control, "End the Mission")
    expect(dialog).to_contain_text(f"Stays HP {first['hp'] - 2}/")
    submit_dialog(control)
    expect(control.locator(".debrief")).to_contain_text("900 each")
    expect(control.locator(".debrief")).to_contain_text(f"HP {first['hp']} → {first['hp'] - 2}")
    assert control.evaluate("window.neverLeft")
    assert "A trap" not in player.content()
    control.set_viewport_size(PHONE)
    assert not scrolls_sideways(control)
