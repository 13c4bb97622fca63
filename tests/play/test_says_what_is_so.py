"""Small things that a card or a sheet could leave its reader wrong about."""

import pytest

from tests.markup import each_of, words_in

GREMLINS = 3


def test_a_total_follows_the_attempt_that_was_kept(cast):
    cast.control.do(
        "skill_check", operator=cast.kit.operator, skill="tech", advantage=1, faces=[9, 8, 1, 2]
    )
    [roll] = each_of(cast.kit.get("table"), ".roll")
    kept, _, dropped = roll.partition("not kept:")
    assert ("= 17" in kept, "=" in dropped) == (True, False)


def test_the_sheet_has_gremlins_die_for_today(cast):
    cast.control.do("distort", operator=cast.kit.operator, faces=[GREMLINS, 3])
    assert "Today’s die is 3" in words_in(cast.kit.get("sheet", cast.kit.operator), ".scars")


@pytest.mark.parametrize(("lost", "words"), [(0, "has no HP to regain"), (4, "regains no HP")])
def test_a_rest_that_regains_nothing_says_why(cast, lost, words):
    kit = cast.kit.operator
    cast.control.do("adjust", operator=kit, set={"hp": 20 - lost})
    cast.control.do("open_rest")
    [prompt] = cast.kit.table()["prompts"]
    cast.control.do("answer", prompt=prompt["id"], choice="hp", faces=[29])
    assert words in each_of(cast.kit.get("table"), ".entry")[-1]


def test_the_aftermath_tells_the_bleeding_from_the_stable(cast):
    cast.control.do("change_settings", set={"panic_triggers": "off"})
    cast.fight()
    for player in (cast.kit, cast.mox):
        cast.control.do("damage", operator=player.operator, amount=26)
    cast.control.do(
        "first_aid",
        combatant=cast.figure("Guard").id,
        patient=cast.mox.operator,
        faces=[10, 9, 1],
        override=True,
    )
    cast.control.do("end_encounter")
    lines = each_of(cast.kit.get("table"), ".entry .line")
    told = {
        handle: next(line for line in lines[::-1] if f"{handle} " in line and "Down" in line)
        for handle in ("Kit", "Mox")
    }
    assert ("bleeding" in told["Kit"], "stable" in told["Mox"]) == (True, True)
