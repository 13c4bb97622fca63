from pathlib import Path

import pytest

from rulebook.house_rules import SETTINGS
from rulebook.table import Command

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(("page", "names"), [("api.md", Command.family), ("rules.md", SETTINGS)])
def test_the_manual_has_every_command_and_setting(page, names):
    text = (DOCS / page).read_text()
    assert [name for name in names if f"`{name}`" not in text] == []
