"""One turn in Debian's Firefox. Playwright drives only its own build, so this uses Marionette."""

import os
import shutil

import pytest
from marionette_driver import By
from marionette_driver.marionette import Marionette

from tests.browser.test_board import duel
from tests.sites import eventually


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)("needs firefox-esr")
    browser = Marionette(
        bin=path, port=0, headless=True, workspace=str(tmp_path), gecko_log=str(tmp_path / "log")
    )
    browser.start_session()
    browser.timeout.implicit = 20
    browser.set_window_rect(width=1360, height=900)
    yield browser
    browser.cleanup()


def test_a_turn_is_played_in_firefox(demo, firefox):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def wait_for(selector, words):
        eventually(lambda: words in find(selector).text, lambda: find("main").text)

    duel(demo)
    firefox.navigate(demo.url)
    find("[name=login]").send_keys(demo.kit.username)
    find("[name=password]").send_keys(demo.kit.password)
    find("main button").click()
    find("#live[data-connected]")
    find("[data-ways]")

    floor = find(".floor").rect
    side = floor["width"] / 10
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.pointer_move(int(floor["x"] + 3.5 * side), int(floor["y"] + 2.5 * side)).click().perform()
    wait_for("#route", "To D3: 2 squares, 1 AP")
    find("#move").click()
    wait_for(".plan", "at Guard, 4 squares")
    find("#attack").click()
    wait_for("#log", "Kit attacks Guard")
    find("#end-turn").click()
    wait_for("#dock", "Guard’s turn")
    find("#composer textarea").send_keys("Your move.")
    find("#composer .go").click()
    wait_for("#log", "Your move.")
    played = [entry["command"] for entry in demo.kit.log()]
    assert played[-4:] == ["move", "attack", "end_turn", "post"]
