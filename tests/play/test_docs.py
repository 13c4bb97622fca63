import re
from importlib import import_module
from pathlib import Path

import pytest
from django.utils.text import slugify

from play import manual
from rulebook.house_rules import SETTINGS
from rulebook.table import Command

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(("page", "names"), [("api.md", Command.family), ("rules.md", SETTINGS)])
def test_the_manual_has_every_command_and_setting(page, names):
    text = (DOCS / page).read_text()
    assert [name for name in names if f"`{name}`" not in text] == []


def test_the_pages_that_come_from_the_code_are_up_to_date():
    for page, text in manual.brought_up_to_date(DOCS).items():
        assert page.read_text() == text, "Run `make docs`."


def test_the_fixed_python_names_are_where_the_manual_says():
    section = (DOCS / "api.md").read_text().split("## Python")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (`.*?) \| (.*?) \|$", section, re.M)
    assert len(rows) > 20
    for modules, names in rows:
        for module in map(import_module, re.findall(r"`(.*?)`", modules)):
            assert [
                name for name in re.findall(r"`(.*?)`", names) if not hasattr(module, name)
            ] == []


def test_every_link_between_pages_leads_to_a_heading():
    pages = [*DOCS.glob("*.md"), DOCS.parent / "README.md"]
    for page in pages:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            path = page.parent / target if target else page
            assert path.exists(), (page.name, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
                assert anchor in map(slugify, headings), (page.name, target, anchor)
