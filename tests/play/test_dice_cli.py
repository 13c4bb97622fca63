import json

import pytest
from django.core.management import call_command

from tests.sites import Site


@pytest.fixture
def manage(tmp_path):
    return Site(tmp_path).from_scratch().manage


def test_roll_prints_the_total_and_label(manage):
    result = json.loads(manage("roll", "/r 2d6 dodge", "--faces", "3,5", "--json").stdout)
    assert (result["total"], result["label"]) == (8, "dodge")
    assert manage("roll", "-1d4", "--faces", "3").stdout.startswith("-3\n")


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["roll", "4d6k3"], "4d6k3\n   ^\nAt “k3”"),
        (["roll", "1d6", "--faces", "7"], "has no 7"),
        (["roll", "1d6", "--faces", "1,2"], "left over"),
        (["odds", "100d100", "--json"], "would take too long"),
    ],
)
def test_a_refusal_exits_two_with_its_reason(manage, args, reason):
    result = manage(*args)
    assert (result.returncode, result.stdout, reason in result.stderr) == (2, "", True)


def test_odds_prints_the_mean_and_the_chance(manage):
    result = json.loads(manage("odds", "2d10+3", "--at-least", "14", "--json").stdout)
    assert (result["mean"], result["probability"]) == (14.0, 0.55)
    assert "At least 14: 55%" in manage("odds", "2d10+3", "--at-least", "14").stdout


def test_both_are_management_commands_too():
    assert call_command("roll", "7/2").startswith("3")
    assert call_command("odds", "1d6").startswith("Mean 3.5")


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_a_console_with_few_characters_still_gets_its_roll(tmp_path, encoding):
    site = Site(tmp_path).from_scratch()
    site.env["PYTHONIOENCODING"] = encoding
    result = site.manage("roll", "2d6dl1 回避", "--faces", "1,5")
    assert (result.returncode, result.stdout.splitlines()[0]) == (0, "5  ??")
    assert "[1 dropped]" in result.stdout
