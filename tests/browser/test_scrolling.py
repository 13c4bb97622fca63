"""An update leaves what a reader is looking at where it is."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, submit_dialog, tap


@pytest.fixture
def fight(demo):
    """Kit acts first, next to a guard, with a crowd that makes every column long."""
    demo.control.do("change_settings", set={"panic_triggers": "off"})
    demo.control.do("add_npc", name="Guard", hp=500, count=8)
    guard = demo.control.table()["npcs"][0]["id"]
    places = {demo.kit.operator: "B2", guard: "D2"}
    demo.control.do("start_encounter", map=["." * 12] * 12, places=places, faces=[10] + [1] * 11)
    return guard


def top_of(page, selector):
    """After two frames, by when the browser has done any scrolling of its own."""
    return page.evaluate(
        """async (selector) => {
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
            return document.querySelector(selector).getBoundingClientRect().top;
        }""",
        selector,
    )


def look_at(page, selector, block="center"):
    page.locator(selector).evaluate("(part, block) => part.scrollIntoView({ block })", block)
    return top_of(page, selector)


def wait_for(page, entry):
    expect(page.locator(f"#entry-{entry['number']}")).to_be_attached()
    expect(page.locator(".htmx-request")).to_have_count(0)


@pytest.mark.parametrize(
    ("who", "path", "viewport", "part"),
    [
        ("kit", "", PHONE, ".actions"),
        ("kit", "", PHONE, "#composer"),
        ("mox", "", PHONE, ".order"),
        ("mox", "", PHONE, "#panel-squad"),
        ("control", "dashboard/", PHONE, "#panel-roster"),
        ("control", "dashboard/", DESKTOP, ".order"),
    ],
)
def test_play_does_not_move_a_scrolled_page(demo, page_of, fight, who, path, viewport, part):
    kit = demo.kit.operator
    page = page_of(getattr(demo, who), path, viewport=viewport)
    top = look_at(page, part, "start" if part == ".order" else "center")
    for tag, fields in [
        ("move", {"combatant": kit, "to": "C2"}),
        ("stress", {"operator": kit, "amount": 1}),
        ("attack", {"attacker": kit, "target": fight, "weapon": "katana"}),
        ("set_stacks", {"operator": fight, "condition": "Burning", "count": 1}),
    ]:
        wait_for(page, demo.control.do(tag, **fields))
        assert top_of(page, part) == pytest.approx(top, abs=1), tag


def test_a_prompt_and_a_new_turn_do_not_move_someone_who_is_writing(demo, page_of, fight):
    page = page_of(demo.kit, viewport=PHONE)
    top = look_at(page, "#composer")
    wait_for(page, demo.control.do("request_roll", score="speed"))
    wait_for(page, demo.kit.do("end_turn", combatant=demo.kit.operator))
    assert top_of(page, "#composer") == pytest.approx(top, abs=1)


def test_a_dialog_leaves_the_page_where_it_was_opened(demo, page_of, fight):
    page = page_of(demo.control, "dashboard/", viewport=PHONE)
    top = look_at(page, "#panel-roster", "start")
    tap(page.locator("#panel-roster"), "Stress")
    submit_dialog(page, amount=2)
    wait_for(page, demo.control.log()[-1])
    assert top_of(page, "#panel-roster") == pytest.approx(top, abs=1)
