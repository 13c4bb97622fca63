"""Draws static/icon.svg as the PNG files that phones need: `python docs/draw_icons.py`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

STATIC = Path(__file__).parent.parent / "static"
ICON = (STATIC / "icon.svg").read_text()
# A launcher cuts its own shape, so these fill their square and keep the mark in the middle.
FILLING = ICON.replace('viewBox="0 0 32 32"', 'viewBox="-3 -3 38 38" style="background:#0b0e13"')
# Android shows only the opacity of a badge.
BADGE = ICON.replace('fill="#0b0e13"', 'fill="none"').replace("#3ee0d0", "#fff")
PICTURES = {
    "180": (180, FILLING),
    "192": (192, FILLING),
    "512": (512, FILLING),
    "badge": (96, BADGE),
}

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    for name, (side, svg) in PICTURES.items():
        page.set_content(f'<div style="display:grid;width:{side}px">{svg}</div>')
        page.locator("svg").screenshot(path=STATIC / "icons" / f"{name}.png", omit_background=True)
