import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = """
from rulebook.board.encounter import change_combatant
from rulebook.figures import Operator
from rulebook.table import Table

def slips(table: Table, operator: Operator) -> None:
    table.change(operator, conviction=3)
    table.change(operator, convicton=3)
    table.change(operator, conviction="3")
    change_combatant(table, operator.id, cvoer=True)
"""


@pytest.mark.long
def test_mypy_refuses_a_change_to_a_misspelt_field_or_of_the_wrong_type(tmp_path):
    settings = tmp_path / "mypy.ini"
    settings.write_text(
        f"[mypy]\nplugins = {ROOT / 'mypy_changes.py'}\nfollow_imports = silent\n"
        f"cache_dir = {tmp_path}\n[mypy-lark.*,markdown_it.*,pydantic.*]\nfollow_imports = skip\n"
    )
    result = subprocess.run(
        [sys.executable, "-m", "mypy", "--config-file", settings, "-c", PROGRAM],
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=False,
    )
    errors = [line for line in result.stdout.splitlines() if ": error:" in line]
    assert [error.split(":")[1] for error in errors] == ["8", "9", "10"], result.stdout
