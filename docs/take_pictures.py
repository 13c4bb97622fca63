"""Plays the first session on a new site, and takes the manual's pictures: `make pictures`."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Locator, Page, ViewportSize, expect, sync_playwright

HERE = Path(__file__).parent
PICTURES = HERE / "pictures"
DESKTOP: ViewportSize = {"width": 1360, "height": 820}
PHONE: ViewportSize = {"width": 360, "height": 700}
GAP = 16


@contextmanager
def new_site() -> Iterator[str]:
    """Yields the link that makes its first account."""
    with TemporaryDirectory() as folder:
        env = os.environ | {"CHROME_TABLE_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        command = [sys.executable, str(HERE.parent / "manage.py"), "up", "--port", "0"]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                yield next(line.strip() for line in server.stdout if "/setup/" in line)
            finally:
                server.kill()


def tap(scope: Page | Locator, name: str) -> None:
    scope.locator("button:visible, a:visible").filter(has_text=name).first.click()


def confirm(page: Page) -> None:
    page.locator("dialog[open] button.go").click()
    expect(page.locator("dialog[open]")).to_have_count(0)


def look_at(page: Page) -> Image.Image:
    page.wait_for_timeout(1500)  # Until faces have loaded and nothing is moving.
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def save(name: str, *screens: Image.Image) -> None:
    """Side by side."""
    width = sum(screen.width + GAP for screen in screens) - GAP
    picture = Image.new("RGB", (width, screens[0].height), "#2b3445")
    left = 0
    for screen in screens:
        picture.paste(screen, (left, 0))
        left += screen.width + GAP
    picture.save(PICTURES / f"{name}.webp", quality=88)


def signed_up(browser: Browser, link: str, name: str, viewport: ViewportSize) -> Page:
    page = browser.new_context(viewport=viewport, color_scheme="dark").new_page()
    page.goto(link)
    if "/setup/" not in link:
        tap(page, "Make an account and join")
    page.locator("[name=username]").fill(name)
    page.locator("[name=password1]").fill("rain on neon glass")
    tap(page, "Sign up")
    return page


def go_to(page: Page, tab: str) -> None:
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name=tab).click()


def prepare(control: Page) -> str:
    """Returns the invitation."""
    tap(control, "New campaign")
    control.locator("[name=name]").fill("The Night Shift")
    control.locator("main button.go").click()
    tap(control, "Add the starter")
    control.locator("dialog[open] button.go").click()
    expect(control.get_by_role("heading", name="Cold Storage")).to_be_visible()
    control.goto(re.sub("plans/.*", "people/", control.url))
    tap(control, "Make an invitation link")
    invitation = control.get_by_label("Invitation link").input_value()
    save("checklist", look_at(control))
    return invitation


def join(browser: Browser, invitation: str, name: str) -> Page:
    player = signed_up(browser, invitation, name, PHONE)
    welcome = look_at(player)
    tap(player, "Make your Operator")
    choice = look_at(player)
    player.get_by_role("button", name=re.compile("^Play ")).first.click()
    player.wait_for_url(lambda url: "/new/" not in url)
    save("joining", welcome, choice, look_at(player))
    go_to(player, "Story")
    return player


def talk(control: Page, player: Page) -> None:
    tap(control, "Start Cold Storage")
    control.locator("dialog[open] button.go").click()
    expect(player.locator("#log")).to_contain_text("The noodle bar")
    player.get_by_label("Post", exact=True).fill(
        "I take the seat that faces the door. “Who is in it?”"
    )
    tap(player, "Post")
    expect(control.locator("#log")).to_contain_text("faces the door")
    go_to(control, "Run")
    save("first-scene", look_at(control))


def sneak(control: Page, player: Page) -> None:
    tap(control, "Begin it")
    confirm(control)
    tap(control, "Show its map")
    tap(player, "Not now")
    player.reload()
    story = look_at(player)
    go_to(player, "Map")
    save("fog", story, look_at(player))
    tap(control, "Forecast")
    expect(control.get_by_text(re.compile(r"from \d{3,} fights"))).to_be_visible(timeout=90_000)
    save("forecast", look_at(control))


def fight(control: Page) -> None:
    """The demo, as its Control and then in a player's seat."""
    control.goto(re.sub("/campaigns/.*", "/", control.url))
    tap(control, "Add the demo campaign")
    save("table", look_at(control))
    tap(control, "Try it as")
    expect(control.get_by_text("Back to Control")).to_be_visible()
    control.set_viewport_size(PHONE)
    screens = []
    for tab in ("Story", "Map", "Me"):
        go_to(control, tab)
        screens.append(look_at(control))
    save("phone", *screens)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with new_site() as setup, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        control = signed_up(browser, setup, "control", DESKTOP)
        invitation = prepare(control)
        *_, player = [join(browser, invitation, f"player{n + 1}") for n in range(4)]
        talk(control, player)
        sneak(control, player)
        fight(control)


if __name__ == "__main__":
    main()
