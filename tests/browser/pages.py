"""Things that a person does on a page."""

from playwright.sync_api import expect

from rulebook.maps.grid import Square

DESKTOP = {"width": 1360, "height": 820}
PHONE = {"width": 360, "height": 740}


def tap(scope, name):
    """The button, or the link that looks like one, whose name starts so."""
    scope.locator("button:visible, a:visible").filter(has_text=name).first.click()


def composer(page):
    return page.get_by_label("Post", exact=True)


def fill(scope, **fields):
    for name, value in fields.items():
        field = scope.locator(f"[name={name}]")
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))


def submit_dialog(page, **fields):
    dialog = page.locator("dialog[open]")
    fill(dialog, **fields)
    dialog.locator("button.go").click()
    expect(dialog).to_have_count(0)


def point_of(page, name):
    """The middle of a square of the map, scrolled into view."""
    return page.locator(".map").evaluate(
        """(map, [x, y]) => {
            const at = () => new DOMPoint(x * 40 + 20, y * 40 + 20)
                .matrixTransform(map.querySelector("svg").getScreenCTM());
            map.scrollIntoView({ block: "center" });
            const frame = map.getBoundingClientRect();
            map.scrollBy(at().x - frame.x - frame.width / 2, at().y - frame.y - frame.height / 2);
            return [at().x, at().y];
        }""",
        list(Square.named(name)),
    )


def tap_square(page, name, touch=False):
    (page.touchscreen.tap if touch else page.mouse.click)(*point_of(page, name))


def operator_card(page, handle):
    return page.locator(".operator").filter(has=page.get_by_role("link", name=handle, exact=True))


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
