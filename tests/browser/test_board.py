import re

from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    drag,
    point_of,
    scrolls_sideways,
    submit_dialog,
    tap,
    tap_square,
)

OPEN_FLOOR = ["." * 10] * 6


def piece(page, handle):
    return page.locator(".piece").filter(has=page.get_by_text(handle, exact=True))


def fight_of(login):
    return next(iter(login.table()["encounters"]), None)


def duel(demo, rows=OPEN_FLOOR):
    demo.control.do("add_npc", name="Guard", hp=500)
    places = {demo.kit.operator: "B2", demo.control.table()["npcs"][0]["id"]: "H2"}
    demo.control.do(
        "start_encounter", operators=[demo.kit.operator], map=rows, places=places, faces=[9, 3]
    )


def prepare_the_alley(control):
    tap(control, "Prepare an encounter")
    submit_dialog(control, name="Alley", width=10, height=6)
    expect(control.locator(".map")).to_be_visible()
    control.get_by_label("Block", exact=True).check()
    drag(control, point_of(control, "E5"), point_of(control, "G5"))
    expect(control.locator(".map-text")).to_contain_text("Wall squares: E5 to G5.")
    control.get_by_label("Cover", exact=True).check()
    tap_square(control, "D2")
    expect(control.locator(".map-text")).to_contain_text("Cover squares: D2.")
    control.get_by_label("NPC", exact=True).check()
    control.get_by_label("Which NPC").select_option("hired_gun")
    for count, square in enumerate(("I1", "I2", "I3", "I4"), 1):
        tap_square(control, square)
        expect(control.locator(".token")).to_have_count(count)


def has_a_shot(page, victim, touch):
    tap_square(page, victim["square"], touch=touch)
    page.get_by_label("Weapon", exact=True).select_option("smg")
    expect(page.locator(".plan")).to_contain_text(f"SMG 3d6 at {victim['handle']}")
    return "A wall is in the way" not in page.locator(".plan").inner_text()


def test_four_against_four_is_fought_on_a_map_to_its_end(demo, page_of):
    for player in demo.players:
        tough = {"max_hp": 500, "hp": 500, "body": 10, "skills": {"ranged": 4}}
        demo.control.do("adjust", operator=player.operator, set=tough)
    demo.control.do("change_settings", set={"panic_triggers": "off"})
    control = page_of(demo.control, "prep/")
    phone, desk = page_of(demo.kit, "map/", viewport=PHONE, has_touch=True), page_of(demo.mox)
    prepare_the_alley(control)
    tap(control, "Start it")
    submit_dialog(control, faces="10, 2, 2, 2, 10, 9, 1, 1")
    expect(phone.locator(".token")).to_have_count(8)
    control.goto(demo.url)

    tap_square(phone, "C2", touch=True)
    expect(phone.locator("#route")).to_contain_text("To C2: ")
    expect(phone.locator(".route")).to_have_attribute("d", re.compile("L100 60$"))
    tap(phone, "Move")
    expect(piece(desk, "Kit")).to_contain_text("C2")

    pages = {demo.kit.operator: phone, demo.mox.operator: desk}
    acting_for = None
    while standing := [each for each in demo.control.table()["npcs"] if each["conscious"]]:
        fight = fight_of(demo.control)
        places = {each["id"]: each for each in fight["combatants"]}
        active, page = places[fight["active"]], pages.get(fight["active"], control)
        if page is control and not active["npc"] and active["id"] != acting_for:
            tap(control, f"Act for {active['handle']}")
            acting_for = active["id"]
        expect(page.locator(f"#target-{fight['id']}-{fight['turn']}")).to_be_attached()
        if active["npc"]:
            tap(control, f"Play {active['handle']}’s turn")
        else:
            victims = (places[each["id"]] for each in reversed(standing))
            can_attack = active["ap"] >= active["attack_ap"]
            if can_attack and any(has_a_shot(page, each, page is phone) for each in victims):
                tap(page, "Attack")
                expect(page.locator(".piece[aria-current]")).not_to_contain_text(
                    f"{active['ap']} AP"
                )
            tap(page, "End turn")
        expect(page.locator(f"#target-{fight['id']}-{fight['turn']}")).to_have_count(0)

    assert not scrolls_sideways(phone)
    expect(phone.locator(".token.foe.fallen")).to_have_count(4)
    expect(phone.locator(".piece[aria-current]")).to_have_id(
        f"piece-{fight_of(demo.kit)['active']}"
    )
    live = phone.locator(".stage").inner_html()
    phone.reload()
    assert without_the_plan(phone.locator(".stage").inner_html()) == without_the_plan(live)
    tap(control, "End the fight")
    for page in (control, phone, desk):
        expect(page.locator(".piece")).to_have_count(0)
        expect(page.locator(".token")).to_have_count(8)
        expect(page.locator(".entry").last).to_contain_text("Aftermath")
        expect(page.locator(".entry").last).to_contain_text("Hired Gun 4")


def without_the_plan(html):
    """What the reader has chosen and pointed at is theirs, and no part of the board."""
    found = re.findall(r'<g id="token-.*?</g>|<li id="piece-.*?</li>', html, re.DOTALL)
    assert len(found) == 16
    return [re.sub(r' (style|aria-current)="[^"]*"', "", each) for each in found]


def test_control_goes_on_acting_for_an_operator_at_their_next_turn(demo, page_of):
    duel(demo)
    control = page_of(demo.control)
    tap(control, "Act for Kit")
    tap(control, "End turn")
    expect(control.locator("#stance")).to_be_visible()
    demo.control.do("end_turn", combatant=fight_of(demo.control)["active"], faces=[9, 3])
    expect(control.locator(f"#actions-{demo.kit.operator}")).to_be_visible()


def test_a_move_and_an_attack_are_made_by_keyboard(demo, page_of):
    duel(demo)
    page = page_of(demo.kit)
    page.locator(".map").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[data-says]")).to_have_text("D3: empty")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Move")).to_be_focused()
    page.keyboard.press("Enter")
    expect(piece(page, "Kit")).to_contain_text("D3")
    page.get_by_label("Weapon", exact=True).select_option("frag")
    page.locator("#more-actions > summary").press("Enter")
    page.get_by_label("Square", exact=True).fill("j2")
    page.keyboard.press("Enter")
    expect(page.locator(".plan")).to_contain_text("Catches Guard.")
    expect(page.locator(".blast")).to_have_count(1)
    page.get_by_role("button", name="Throw").press("Enter")
    expect(page.locator(".entry").last).to_contain_text("Guard defends with")


def test_an_action_that_is_not_possible_says_why_when_tapped(demo, page_of):
    duel(demo)
    page = page_of(demo.kit, "map/", viewport=PHONE, has_touch=True)
    page.get_by_label("Weapon", exact=True).select_option("unarmed")
    expect(page.locator(".plan")).to_contain_text("6 squares away, and Unarmed reaches 1")
    page.get_by_role("button", name="Take Cover").tap(force=True)
    expect(page.locator("#notice")).to_contain_text("Move next to a cover square first.")


def test_a_large_map_is_dragged_and_an_update_leaves_it_where_it_was(demo, page_of):
    duel(demo, ["." * 40] * 40)
    page = page_of(demo.kit, "map/", viewport=PHONE, has_touch=True)
    tap_square(page, "AD30", touch=True)
    expect(page.locator("#route")).to_have_text("To AD30")
    where = point_of(page, "AD30")
    demo.control.do("place", combatant=demo.kit.operator, to="AC30")
    expect(page.locator("#route")).to_have_text("To AD30: 1 square, 1 AP")
    assert point_of(page, "AD30") == where
    for label in ("AD", "30"):
        expect(page.locator(".axes").get_by_text(label, exact=True)).to_be_in_viewport()
    assert not scrolls_sideways(page)


def test_control_places_a_token_with_two_taps(demo, page_of):
    duel(demo)
    page = page_of(demo.control)
    page.get_by_label("Edit the map").click()
    page.get_by_label("Place", exact=True).check()
    tap_square(page, "H2")
    tap_square(page, "J6")
    expect(piece(page, "Guard")).to_contain_text("J6")
    expect(page.get_by_label("Place", exact=True)).to_be_checked()


def test_a_board_says_that_it_is_offline_and_catches_up_by_itself(demo, page_of):
    duel(demo)
    page = page_of(demo.mox)
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    demo.kit.do("move", combatant=demo.kit.operator, to="E4")
    page.context.set_offline(False)
    expect(piece(page, "Kit")).to_contain_text("E4")
    expect(page.locator("#offline")).to_be_hidden()
