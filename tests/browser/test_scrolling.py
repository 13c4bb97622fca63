"""An update leaves what a reader is looking at where it is, in view, and with the focus.

The log is long and the link is slow.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    DESKTOP,
    PHONE,
    composer,
    go_to,
    slow_down,
    submit_dialog,
    tap,
)

on_both_screens = pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])


@pytest.fixture
def fight(demo):
    """Kit acts first, next to a guard, with a crowd that makes every column long."""
    demo.control.do("change_settings", set={"panic_triggers": "off"})
    for number in range(12):
        demo.control.do("post", text=f"Part {number}." + "\n\nThe rain goes on." * 5)
    demo.control.do("add_npc", name="Guard", hp=500, count=8)
    guard = demo.control.table()["npcs"][0]["id"]
    places = {demo.kit.operator: "B2", guard: "D2"}
    demo.control.do("start_encounter", map=["." * 12] * 12, places=places, faces=[10] + [1] * 11)
    return guard


def top_of(part):
    """After two frames, by when the browser has done any scrolling of its own."""
    return part.evaluate(
        """async (part) => {
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
            return part.getBoundingClientRect().top;
        }"""
    )


def look_at(part):
    part.evaluate("part => part.scrollIntoView({ block: 'center' })")
    return top_of(part)


def is_uncovered(part):
    """All of it is on the screen, and a tap at its middle or near a corner would reach it."""
    return part.evaluate(
        """(part) => {
            const { x, y, width, height } = part.getBoundingClientRect();
            return [0.1, 0.5, 0.9].every((share) =>
                part.contains(document.elementFromPoint(x + share * width, y + share * height)));
        }"""
    )


def wait_for(page, entry):
    expect(page.locator(f"#entry-{entry['number']}")).to_be_attached()
    expect(page.locator(".htmx-request")).to_have_count(0)


@pytest.mark.parametrize(
    ("who", "path", "viewport", "selector"),
    [
        ("kit", "map/", PHONE, "#end-turn"),
        ("kit", "map/", PHONE, ".floor"),
        ("kit", "", PHONE, "#composer"),
        ("kit", "me/", PHONE, "#roll-skill"),
        ("mox", "", PHONE, "p:text-is('Part 6.')"),
        ("mox", "", DESKTOP, "p:text-is('Part 6.')"),
        ("mox", "", DESKTOP, ".floor"),
        ("control", "squad/", PHONE, ".npc:has-text('Guard 6')"),
        ("control", "dashboard/", DESKTOP, ".npc:has-text('Guard 6')"),
    ],
)
def test_play_does_not_move_a_scrolled_page(demo, page_of, fight, who, path, viewport, selector):
    kit = demo.kit.operator
    page = page_of(getattr(demo, who), path, viewport=viewport)
    slow_down(page)
    part = page.locator(selector)
    top = look_at(part)
    for tag, fields in [
        ("move", {"combatant": kit, "to": "C2"}),
        ("stress", {"operator": kit, "amount": 1}),
        ("attack", {"attacker": kit, "target": fight, "weapon": "katana"}),
        ("set_stacks", {"operator": fight, "condition": "Burning", "count": 1}),
        ("set_stacks", {"operator": kit, "condition": "Burning", "count": 1}),
    ]:
        wait_for(page, demo.control.do(tag, **fields))
        assert top_of(part) == pytest.approx(top, abs=1), tag


@on_both_screens
def test_a_prompt_and_a_new_turn_do_not_move_someone_who_is_writing(demo, page_of, fight, viewport):
    page = page_of(demo.kit, viewport=viewport)
    slow_down(page)
    composer(page).fill("I lean")
    top = top_of(composer(page))
    wait_for(page, demo.control.do("request_roll", score="speed"))
    wait_for(page, demo.kit.do("end_turn", combatant=demo.kit.operator))
    assert top_of(composer(page)) == pytest.approx(top, abs=1)
    expect(composer(page)).to_be_focused()
    assert is_uncovered(composer(page))


@on_both_screens
def test_a_prompt_is_in_view_on_every_page_however_it_is_scrolled(demo, page_of, fight, viewport):
    page = page_of(demo.mox, viewport=viewport)
    for path in (
        "",
        "map/",
        "me/",
        "squad/",
        "rules/",
        "rolls/",
        f"operators/{demo.kit.operator}/",
    ):
        page.goto(demo.url + path)
        expect(page.locator("#live[data-connected]")).to_be_attached()
        page.locator("html, [data-scrolls]").evaluate_all(
            "panes => panes.forEach((pane) => pane.scrollTo(0, 500))"
        )
        demo.control.do("request_roll", score="speed", operators=[demo.mox.operator])
        button = page.locator(".call").get_by_role("button", name="Roll")
        expect(button).to_be_in_viewport(ratio=1)
        assert is_uncovered(button), path
        button.click()
        expect(button).to_have_count(0)


def test_everyone_sees_a_result_and_it_covers_nothing(demo, page_of, fight):
    attacker, watcher = (page_of(each, "map/", viewport=PHONE) for each in (demo.kit, demo.mox))
    elsewhere = page_of(demo.players[2], "rules/", viewport=PHONE)
    slow_down(attacker)
    top = top_of(attacker.locator("#end-turn"))
    tap(attacker, "Attack")
    for page in (attacker, watcher, elsewhere):
        expect(page.locator("#notice .gist")).to_contain_text("Kit attacks Guard")
        expect(page.locator("#notice .gist")).to_be_in_viewport()
    assert top_of(attacker.locator("#end-turn")) == top
    assert is_uncovered(attacker.locator("#end-turn"))
    assert is_uncovered(attacker.get_by_label("Whole map"))


def test_a_panic_strikes_its_victim_wherever_they_are_looking(demo, page_of, fight):
    page = page_of(demo.mox, "me/", viewport=PHONE)
    demo.control.do("apply_panic", operator=demo.mox.operator, row=11)
    expect(page.locator("#notice .moment.panic")).to_contain_text("Gutless")
    wait_for(page, demo.kit.do("check", operator=demo.kit.operator, score="speed"))
    expect(page.locator("#notice .moment.panic")).to_be_in_viewport()


@on_both_screens
def test_the_focus_stays_after_end_turn_and_returns_with_the_turn(demo, page_of, viewport):
    both = [demo.kit.operator, demo.mox.operator]
    demo.control.do("start_encounter", operators=both, map=["." * 8] * 6, faces=[9, 1])
    page = page_of(demo.kit, "map/", viewport=viewport)
    slow_down(page)
    page.get_by_role("button", name="End turn").press("Enter")
    expect(page.locator("#dock")).to_contain_text("Mox’s turn")
    expect(page.locator("#dock")).to_be_focused()
    demo.control.do("end_turn", combatant=demo.mox.operator, faces=[9, 1])
    expect(page.locator(".map")).to_be_focused()


def test_a_dialog_and_a_visit_to_another_tab_leave_a_pane_where_it_was(demo, page_of, fight):
    page = page_of(demo.control, "squad/", viewport=PHONE)
    guard = page.locator(".npc:has-text('Guard 6')")
    top = look_at(guard)
    tap(page.locator("#selection"), "Stress")
    submit_dialog(page, amount=2)
    wait_for(page, demo.control.log()[-1])
    page.evaluate("window.neverLeft = true")
    go_to(page, "Story")
    expect(page).to_have_url(demo.url)
    expect(guard).to_be_hidden()
    page.go_back()
    expect(guard).to_be_visible()
    assert page.evaluate("window.neverLeft")
    assert top_of(guard) == pytest.approx(top, abs=1)


def test_the_jumps_stay_above_the_roster_as_it_scrolls_away(demo, page_of, fight):
    page = page_of(demo.control)
    page.locator(".run").evaluate("run => run.style.minHeight = '200vh'")
    bar, jumps = page.locator(".selection"), page.locator(".jumps")
    bar.evaluate("bar => bar.parentElement.scrollIntoView({ block: 'end' })")
    page.locator(".side").evaluate(
        "(side, by) => side.scrollBy(0, by)", top_of(bar) - top_of(jumps)
    )
    assert top_of(bar) == pytest.approx(top_of(jumps), abs=20)
    assert is_uncovered(jumps)


def test_a_phones_map_keeps_its_room_while_orders_are_given(demo, page_of):
    demo.control.do("start_encounter", pace="orders", map=["." * 12] * 12)
    page = page_of(demo.kit, viewport={"width": 360, "height": 520})
    tap(page, "Give them")
    offer = page.locator("#push-offer")
    offer.evaluate("offer => offer.hidden = false")
    expect(offer).to_be_hidden()
    frame, tools = (page.locator(part).bounding_box() for part in (".map-frame", ".zoom"))
    assert frame["y"] <= tools["y"]
    tap(page, "Defense")
    tap(page, "Hand in")
    expect(offer).to_be_visible()
