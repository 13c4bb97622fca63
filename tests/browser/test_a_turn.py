"""A whole turn on the map, under one thumb."""

import re

from playwright.sync_api import expect

from tests.browser.pages import PHONE, composer, drag, go_to, point_of, slow_down, tap, tap_square
from tests.browser.test_board import duel, piece
from tests.browser.test_scrolling import is_uncovered


def side_of_a_square(page):
    return page.locator(".floor").evaluate(
        "floor => 40 * floor.getBoundingClientRect().width / floor.getAttribute('width')"
    )


def played(demo):
    return [entry["command"] for entry in demo.control.log()]


def test_move_attack_and_end_turn_are_five_taps_from_the_story(demo, page_of):
    duel(demo)
    page = page_of(demo.kit, viewport=PHONE, has_touch=True)
    slow_down(page)

    def thumb(button):
        expect(button).to_be_in_viewport(ratio=1)
        assert is_uncovered(button)
        box = button.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    thumb(page.get_by_role("link", name="Take it"))
    tap_square(page, "D3", touch=True)
    thumb(page.get_by_role("button", name="Move", exact=True))
    expect(page.locator("#ap")).to_have_text("2 AP")
    expect(page.locator(".plan")).to_contain_text("at Guard, 4 squares")
    thumb(page.get_by_role("button", name="Attack", exact=True))
    expect(page.locator("#ap")).to_have_text("0 AP")
    thumb(page.get_by_role("button", name="End turn"))
    expect(page.locator("#dock")).to_contain_text("Guard’s turn")
    assert played(demo)[-3:] == ["move", "attack", "end_turn"]


def test_a_route_goes_round_a_wall_with_no_round_trip(demo, page_of):
    duel(demo, ["..#.......", "..#.......", *["." * 10] * 4])
    page = page_of(demo.kit)
    expect(page.locator(".reach").first).to_be_attached()
    page.route("**/aim/**", lambda route: route.abort())
    tap_square(page, "D2")
    expect(page.locator("#route")).to_have_text(re.compile(r"To D2: \d squares, 1 AP"))
    expect(page.locator(".route")).to_have_attribute("d", re.compile("^M60 60.*L100 100.*L140 60$"))


def test_a_dragged_token_moves_at_once_and_glides_back_if_it_is_refused(demo, page_of):
    duel(demo)
    page, watcher = page_of(demo.kit), page_of(demo.mox)
    token = f"#token-{demo.kit.operator}"
    expect(page.locator(".reach").first).to_be_attached()
    held = []
    page.route("**/commands/", lambda route: held.append(route), times=1)
    drag(page, point_of(page, "B2"), point_of(page, "D4"))
    expect(page.locator(token)).to_have_css("transform", "matrix(1, 0, 0, 1, 140, 140)")
    held[0].abort()
    expect(page.locator(token)).to_have_css("transform", "matrix(1, 0, 0, 1, 60, 60)")

    watcher.locator(token).evaluate("token => token.ontransitionrun = () => window.glided = true")
    drag(page, point_of(page, "B2"), point_of(page, "C4"))
    expect(piece(watcher, "Kit")).to_contain_text("C4")
    watcher.wait_for_function("() => window.glided")


def test_control_drags_any_token_and_a_player_only_their_own(demo, page_of):
    duel(demo)
    player, control = page_of(demo.kit), page_of(demo.control)
    drag(player, point_of(player, "H2"), point_of(player, "H4"))
    drag(control, point_of(control, "H2"), point_of(control, "J5"))
    expect(piece(player, "Guard")).to_contain_text("J5")
    assert played(demo)[-2:] == ["start_encounter", "place"]


def test_the_wheel_and_a_pinch_zoom_around_their_own_point(demo, page_of):
    duel(demo, ["." * 30] * 30)
    page = page_of(demo.kit, "map/", viewport=PHONE, has_touch=True)
    x, y = point_of(page, "E5")
    side = side_of_a_square(page)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -200)
    page.wait_for_function(
        "() => !document.querySelector('.world').style.transform.includes('(0.8)')"
    )
    assert side < (side := side_of_a_square(page))
    assert [round(each) for each in point_of(page, "E5")] == [round(x), round(y)]

    touches = page.context.new_cdp_session(page)
    for kind, span in (("touchStart", 30), ("touchMove", 45), ("touchEnd", None)):
        points = [{"x": x + span * way, "y": y} for way in (-1, 1)] if span else []
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert side_of_a_square(page) > 1.3 * side
    expect(page.locator("#move")).to_be_hidden()
    page.get_by_label("Whole map").tap()
    assert side_of_a_square(page) <= PHONE["width"] / 30


def test_a_blast_is_never_in_moves_place_and_warns_of_ones_own_side(demo, page_of):
    duel(demo)
    page = page_of(demo.kit, "map/", viewport=PHONE, has_touch=True)
    page.get_by_label("Weapon", exact=True).select_option("frag")
    tap_square(page, "C2", touch=True)
    expect(page.locator(".plan")).to_contain_text("Kit (your side)")
    expect(page.locator(".actions .go:visible")).to_have_text(["Move"])
    with page.expect_event("dialog") as warning:
        tap(page, "Throw")
    assert "your own side: Kit" in warning.value.message


def test_a_report_is_replayed_step_by_step(demo, page_of):
    kit = demo.kit.operator
    fight = {"operators": [kit], "map": ["." * 8] * 4, "places": {kit: "A1"}}
    demo.control.do("add_npc", name="Guard", hp=500, stance="hold")
    demo.control.do("start_encounter", pace="orders", faces=[9, 1], **fight)
    demo.kit.do(
        "submit_orders", combatant=kit, actions=[{"type": "move", "combatant": kit, "to": "C3"}]
    )
    page = page_of(demo.mox, viewport=PHONE)
    tap(page, "Replay on the map")
    token = page.locator(f"#token-replayed-{kit}")
    expect(token).to_have_attribute("data-square", "A1")
    tap(page.locator("dialog"), "Play")
    expect(token).to_have_css("transform", "matrix(1, 0, 0, 1, 100, 100)")
    expect(token).to_be_in_viewport()
    for _ in range(3):
        tap(page.locator("dialog"), "Back")
    expect(token).to_have_attribute("data-square", "A1")


def by_orders(demo):
    kit, mox = demo.kit.operator, demo.mox.operator
    demo.control.do("add_npc", name="Guard", hp=500)
    places = {kit: "A1", mox: "A6", demo.control.table()["npcs"][0]["id"]: "J6"}
    fight = {"operators": [kit, mox], "map": ["." * 10] * 6, "places": places}
    demo.control.do("start_encounter", pace="orders", **fight)


def test_closing_say_keeps_a_draft_out_of_the_orders(demo, page_of):
    by_orders(demo)
    page = page_of(demo.kit, viewport=PHONE)
    composer(page).fill("Not for sending.\n" * 20)
    go_to(page, "Map")
    tap(page, "Say")
    assert is_uncovered(page.locator("#hand-in"))
    assert page.locator(".map").bounding_box()["height"] > 60
    tap(page, "Say")
    tap(page, "Hand in")
    expect(page.locator(".orders")).to_contain_text("Handed in")
    expect(page.locator(".orders")).not_to_contain_text("With your post")
    expect(composer(page)).to_have_value(re.compile("Not for sending"))


def test_a_blast_that_has_been_ordered_is_drawn_where_it_will_land(demo, page_of):
    by_orders(demo)
    page = page_of(demo.kit)
    page.get_by_label("Weapon", exact=True).select_option("frag")
    tap_square(page, "F2")
    expect(page.locator(".plan")).to_contain_text("at F2")
    aimed = page.locator(".blast").get_attribute("d")
    tap(page, "Add: Throw")
    expect(page.locator(".blast.ordered")).to_have_attribute("d", aimed)
    expect(page.locator(".blast")).to_have_count(1)


def test_ending_a_turn_asks_about_a_move_that_was_chosen_and_not_made(demo, page_of):
    duel(demo)
    page = page_of(demo.kit)
    tap_square(page, "D3")
    expect(page.locator("#route")).to_contain_text("1 AP")
    with page.expect_event("dialog") as question:
        tap(page, "End turn")
    assert "move to D3" in question.value.message
