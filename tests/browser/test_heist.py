"""Maps in the browser: getting one in, editing it, and a heist with one player on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, drag, from_the_menu, point_of, submit_dialog, tap, tap_square
from tests.map_files import map_file, picture_of, points, portal

TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
# A yard in columns A to L, and a vault behind a door in columns M to T.
VAULT = map_file(
    20,
    6,
    picture=picture_of(20, 6),
    line_of_sight=[points((12, 0), (12, 2)), points((12, 3), (12, 6))],
    portals=[portal((12, 2), (12, 3))],
)


def import_map(page, name, content):
    tap(page, "Import a map")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Map file").set_input_files(file)
    submit_dialog(page)
    expect(page.locator(".map")).to_be_visible()


def take(page, tool):
    page.get_by_role("radio", name=tool, exact=True).check()


def corner(page, name):
    """The top left one of a square."""
    (x, y), (next_x, _) = point_of(page, name), point_of(page, f"{chr(ord(name[0]) + 1)}{name[1:]}")
    half = (next_x - x) / 2
    return x - half, y - half


def token(page, name):
    return page.locator(".token", has_text=name)


def walk(page, name, square, *, touch=False, ends_on=None):
    expect(page.locator(".walking")).to_be_visible()
    tap_square(page, square, touch)
    expect(page.locator(".walking .plan")).to_contain_text(f"To {square}")
    tap(page, "Move")
    expect(token(page, name)).to_have_attribute("data-square", ends_on or square)


def prepared(demo):
    return demo.control.table()["prepared"][0]


@pytest.fixture
def demo(demo):
    """No roll is in doubt: Kit cannot fail, and Mox cannot get past the keen Warden."""
    control = demo.control
    control.do("change_settings", set={"attribute_bonus": "score"})
    control.do("adjust", operator=demo.kit.operator, set={"body": 10, "skills": {"stealth": 3}})
    control.do("adjust", operator=demo.mox.operator, set={"body": 1, "skills": {"stealth": 0}})
    control.do("save_template", name="Dozer", mind=1)
    control.do("save_template", name="Warden", mind=10, hp=90, skills={"investigation": 4})
    if not control.table()["scenes"]:
        control.do("start_mission", name="The Vault")
    return demo


def test_a_squad_sneaks_in_picks_a_lock_is_spotted_fights_and_walks_on(demo, page_of):
    control = page_of(demo.control, "prep/")
    import_map(control, "vault.dd2vtt", VAULT)
    take(control, "Squad’s start")
    drag(control, point_of(control, "A2"), point_of(control, "A5"))
    take(control, "NPC")
    control.get_by_label("Unaware").check()
    for name, square in (("Dozer", "L6"), ("Warden", "T3")):
        control.get_by_label("Which NPC").select_option(label=name)
        tap_square(control, square)
        expect(token(control, name)).to_be_visible()
    take(control, "Patrol")
    for square in ("L6", "J6"):
        tap_square(control, square)
    expect(control.locator(".patrol")).to_be_attached()
    take(control, "Select")
    control.mouse.click(corner(control, "M3")[0], point_of(control, "M3")[1])
    control.get_by_role("radio", name="Locked").check()
    submit_dialog(control, tn="2")
    expect(control.locator(".door.locked")).to_be_attached()
    tap(control, "Show the map")
    submit_dialog(control)

    kit, mox = page_of(demo.kit, "map/", **TOUCH), page_of(demo.mox)
    expect(kit.locator(".ground image").first).to_be_attached()
    expect(token(kit, "Warden")).to_have_count(0)
    tap(control, "Advance patrols")
    expect(token(kit, "Dozer")).to_have_attribute("data-square", "J6")
    walk(kit, "Kit", "L3", touch=True)
    expect(kit.locator("#notice")).to_contain_text("Kit’s Stealth holds")
    tap(kit, "Unlock the door")
    tap(kit, "Open the door")
    expect(token(mox, "Warden")).to_be_visible()
    expect(mox.locator("#log")).to_contain_text("In sight: Warden on T3")

    dozer = next(npc["id"] for npc in demo.control.table()["npcs"] if npc["handle"] == "Dozer")
    demo.control.do("remove_npc", npc=dozer)
    demo.control.do("place", combatant=demo.kit.operator, to="L1")
    demo.control.do("place", combatant=demo.mox.operator, to="K3")
    expect(token(mox, "Mox")).to_have_attribute("data-square", "K3")
    walk(mox, "Mox", "P3", ends_on="L3")
    expect(mox.locator("#log")).to_contain_text("Mox is spotted")
    tap(control, "Fight, turn by turn")
    expect(mox.locator("#combatants")).to_contain_text("Round 1")
    while (active := demo.control.table()["encounters"][0]["active"]) != demo.mox.operator:
        demo.control.do("end_turn", combatant=active)
    expect(mox.locator("#ap")).to_have_text("3 AP")
    expect(mox.locator(".reach").first).to_be_attached()
    tap_square(mox, "N3")
    tap(mox, "Move")
    expect(token(kit, "Mox")).to_have_attribute("data-square", "N3")
    tap(mox, "Attack")
    expect(mox.locator("#log")).to_contain_text("attacks Warden")
    from_the_menu(control, "Run the fight", "End the fight")
    walk(kit, "Kit", "O3", touch=True)
    expect(token(control, "Mox")).to_have_attribute("data-square", "N3")


def test_a_map_is_drawn_by_dragging_and_its_edits_are_undone_and_redone(demo, page_of):
    demo.control.do("prepare_encounter", name="Yard", map=["." * 10] * 6)
    page = page_of(demo.control, f"prep/{prepared(demo)['id']}/")
    walls = page.locator(".walls path")
    take(page, "Room")
    drag(page, corner(page, "B2"), corner(page, "F5"))
    expect(walls).to_have_attribute(
        "d", "M1000 1000L5000 1000M5000 1000L5000 4000M5000 4000L1000 4000M1000 4000L1000 1000"
    )
    take(page, "Door")
    for end in ("C2", "D2"):
        page.mouse.click(*corner(page, end))
    expect(page.locator(".door")).to_have_count(1)
    page.get_by_label("Undo the last edit").click()
    expect(page.locator(".door")).to_have_count(0)
    page.keyboard.press("Control+Shift+z")
    expect(page.locator(".door")).to_have_count(1)
    take(page, "Erase")
    page.mouse.click(point_of(page, "C2")[0], corner(page, "C2")[1])
    expect(page.locator(".door")).to_have_count(0)

    take(page, "Window")
    page.locator(".map").focus()
    for key in [*["ArrowLeft"] * 9, *["ArrowUp"] * 9, "ArrowRight", "ArrowRight", "ArrowDown"]:
        page.keyboard.press(key)
    for key in ("Enter", "ArrowRight", "Enter", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator(".windows path")).to_have_attribute("d", "M2000 1000L3000 1000")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowUp")
    expect(page.locator("[data-says]")).to_have_text("C2: empty; window to the north")


def test_a_picture_is_lined_up_by_dragging_over_its_squares(demo, page_of):
    page = page_of(demo.control, "prep/")
    import_map(page, "dock_10x5.png", picture_of(20, 10))
    take(page, "Line up")
    drag(page, corner(page, "B2"), corner(page, "D4"))
    submit_dialog(page, squares="4")
    expect(page.locator(".map")).to_have_accessible_name(
        "Map, A1 to T10. Arrow keys choose a square, and Enter taps it."
    )


def test_a_move_fetches_only_the_tiles_that_it_changes(demo, page_of):
    control = page_of(demo.control, "prep/")
    import_map(control, "vault.dd2vtt", VAULT)
    demo.control.do("show_map", prepared=prepared(demo)["id"], places={demo.kit.operator: "L3"})
    kit = page_of(demo.kit)
    tiles = kit.locator(".ground image")
    expect(tiles).to_have_count(2)
    fetched = []
    kit.on("request", lambda request: "?v=" in request.url and fetched.append(request.url))
    tap(kit, "Open the door")
    expect(kit.locator('.ground image[data-own="2 0"]')).to_be_attached()
    expect(tiles).to_have_count(3)
    assert sorted(url.split("/")[-3] for url in fetched) == ["1", "2"]


def test_anyone_pings_and_measures_and_control_freezes_reveals_and_sees_as_they_do(demo, page_of):
    wall = {"from": [6, 0], "to": [6, 4]}
    demo.control.do("import_map", name="Yard", width=10, height=4, walls=[wall])
    demo.control.do("show_map", prepared=prepared(demo)["id"], places={demo.kit.operator: "B2"})
    demo.control.do("add_npc", name="Lurker", square="J2")
    control, kit = page_of(demo.control), page_of(demo.kit, "map/", **TOUCH)
    kit.get_by_label("Ping a square").tap()
    tap_square(kit, "D3", touch=True)
    expect(control.locator("[data-says]")).to_contain_text("points at D3")
    kit.get_by_label("Measure").tap()
    for square in ("B2", "F4"):
        tap_square(kit, square, touch=True)
    expect(kit.locator("[data-says]")).to_have_text("B2 to F4: 4 squares")
    tap(control, "Freeze")
    expect(kit.locator("#dock")).to_contain_text("Control has frozen the map")
    control.get_by_label("Edit the map").click()
    take(control, "Reveal")
    drag(control, point_of(control, "G1"), point_of(control, "H2"))
    kit.get_by_text("In sight", exact=True).tap()
    expect(kit.locator("#in-sight")).to_contain_text("sees 24 squares, and has explored 28")
    from_the_menu(control, "Run the map", "See it as the players do")
    expect(token(control.locator("dialog"), "Kit")).to_have_count(1)
    expect(token(control.locator("dialog"), "Lurker")).to_have_count(0)
