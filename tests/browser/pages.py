"""Things that a person does on a page."""

from playwright.sync_api import expect

from rulebook.maps.grid import Square

DESKTOP = {"width": 1360, "height": 820}
PHONE = {"width": 360, "height": 640}


def tap(scope, name):
    """The button, or the link that looks like one, whose name starts so."""
    scope.locator("button:visible, a:visible").filter(has_text=name).first.click()


def next_step(page):
    count = page.locator("[data-count]")
    before = count.text_content()
    tap(page, "Next")
    expect(count).not_to_have_text(before)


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
    """The middle of a square of the map, which is dragged into view if need be."""
    where = """(map, [x, y]) => {
        const floor = map.querySelector(".floor");
        const [drawn, frame] = [floor.getBoundingClientRect(), map.getBoundingClientRect()];
        const side = 40 * drawn.width / floor.getAttribute("width");
        const at = [drawn.x + (x + 0.5) * side, drawn.y + (y + 0.5) * side];
        const middle = [frame.x + frame.width / 2, frame.y + frame.height / 2];
        return { at, middle, inView: Boolean(document.elementFromPoint(...at)?.closest(".map")) };
    }"""
    board = page.locator(".map")
    board.scroll_into_view_if_needed()
    for _ in range(30):
        found = board.evaluate(where, list(Square.named(name)))
        if found["inView"]:
            return found["at"]
        start = [side + 2 for side in found["middle"]]
        pull = [
            max(-100, min(one - other, 100)) for one, other in zip(start, found["at"], strict=True)
        ]
        drag(page, start, [one + other for one, other in zip(start, pull, strict=True)])
    raise AssertionError(f"{name} cannot be brought into view")


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def tap_square(page, name, touch=False):
    (page.touchscreen.tap if touch else page.mouse.click)(*point_of(page, name))


def operator_card(page, handle):
    return page.locator(".operator").filter(has=page.locator(f".handle:text-is('{handle}')"))


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def go_to(page, tab):
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name=tab).click()


def from_the_menu(scope, menu, choice):
    """`menu` is the name of its button, or the start of that."""
    named = f"summary[aria-label^='{menu}']:visible, summary:text-is('{menu}'):visible"
    button = scope.locator(named).last
    button.click()
    tap(button.locator(".."), choice)


def act_on(page, handle, choice):
    page.get_by_role("link", name=f"More for {handle}", exact=True).first.click()
    tap(page.locator("dialog"), choice)
    expect(page.locator("dialog .choices-of-action")).to_have_count(0)


def edit(page, part):
    page.get_by_label("Edit the sheet").check(force=True)
    page.get_by_label(f"Edit {part}", exact=True).click()


def slow_down(page):
    """A poor mobile link: 400 ms there and back, and 50 KB a second."""
    link = {
        "offline": False,
        "latency": 400,
        "downloadThroughput": 50_000,
        "uploadThroughput": 50_000,
    }
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", link)


def sign_up(page, username):
    fill(page, username=username, password1="rain on neon glass")
    tap(page, "Sign up")
