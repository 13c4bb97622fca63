import pytest

from rulebook.refusal import NotYours, Refusal
from rulebook.squad.fields import SetField


@pytest.fixture
def game(game):
    game.do("define_field", name="Ghost")
    game.do("define_field", name="Ghost Debt")
    game.do("define_field", name="Grit", kind="counter", maximum=3)
    game.do("define_field", name="Origin", kind="text")
    for name, value in (("Ghost", -2), ("ghost debt", 40)):
        game.do("set_field", by="Kit", operator="Kit", field=name, value=value)
    return game


def roll(game, *dice, **definition):
    game.do("define_field", name="Test", kind="roll", **definition)
    game.do("roll_field", *dice, by="Kit", operator="Kit", field="Test")
    return game.told[0].event.line()


@pytest.mark.parametrize(
    ("formula", "total"),
    [
        ("1d6 + Ghost Debt", 44),
        ("1d6+GHOST", 2),
        ("1d6 - Ghost * 2 + ghost  debt / 10", 12),
        ("1d6 + Grit", 4),
    ],
)
def test_a_formula_names_fields(game, formula, total):
    assert roll(game, 4, formula=formula).verdict == str(total)


def test_a_formula_can_name_a_roll(game):
    game.do("define_field", name="Sting", kind="roll", formula="1d4 + 1")
    assert roll(game, 3, formula="Sting * 2").verdict == "8"


@pytest.mark.parametrize(
    ("way", "die", "verdict"),
    [
        ("under", 39, "Success"),
        ("under", 40, "Failure"),
        ("over", 40, "Failure"),
        ("over", 41, "Success"),
    ],
)
def test_a_roll_goes_under_or_over_a_field(game, way, die, verdict):
    assert roll(game, die, formula="1d100", **{way: "Ghost Debt"}).verdict == verdict


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        ({"formula": "1d6 + Gost"}, "“Gost” is no field"),
        ({"formula": "1d6 Gost"}, "“Gost” is no field"),
        ({"formula": "1d6 + Ghost Det"}, "“Det” is no field"),
        ({"formula": "1d6 + Origin"}, "no number"),
        ({"formula": "1d6 + Test"}, "circle: Test → Test"),
        ({"formula": "__import__('os')"}, "Test: "),
        ({"formula": ""}, "No roll"),
        ({"formula": "1d6", "under": "Luck"}, "“Luck” is no number"),
    ],
)
def test_a_bad_formula_is_refused_as_it_is_saved(game, definition, cause):
    with pytest.raises(Refusal, match=cause):
        game.do("define_field", name="Test", kind="roll", **definition)


def test_a_circle_through_others_and_a_doubling_chain_are_refused(game):
    game.do("define_field", name="R0", kind="roll", formula="1d6")
    game.do("define_field", name="R1", kind="roll", formula="R0")
    with pytest.raises(Refusal, match="R0 → R1 → R0"):
        game.do("define_field", replaces="R0", name="R0", kind="roll", formula="R1")

    def double_each():
        for n in range(2, 50):
            game.do("define_field", name=f"R{n}", kind="roll", formula=f"R{n - 1}+R{n - 1}")

    with pytest.raises(Refusal, match="500 characters"):
        double_each()


@pytest.mark.parametrize("name", ["d6", "Boon", "2nd", "A+B", "GRIT"])
def test_a_name_that_a_formula_could_not_tell_apart_is_refused(game, name):
    with pytest.raises(Refusal):
        game.do("define_field", name=name)


def test_there_are_sixty_at_most(game):
    for number in range(56):
        game.do("define_field", name=f"Field {number}")
    with pytest.raises(Refusal, match="60 fields"):
        game.do("define_field", name="One more")


def test_a_counter_stays_in_its_range_and_each_change_is_logged(game):
    game.play(SetField(operator="Kit", field="Grit", by=5))
    assert "Grit 0 → 3" in game.read_by("Mox")
    with pytest.raises(Refusal, match="0 to 3"):
        game.do("set_field", operator="Kit", field="Grit", value=4)
    with pytest.raises(NotYours):
        game.do("set_field", by="Mox", operator="Kit", field="Grit", value=1)


def test_values_outlast_a_renaming_and_a_removal(game):
    game.do("define_field", replaces="Ghost Debt", name="Dues")
    game.do("remove_field", field="Dues")
    game.do("define_field", name="Dues")
    assert roll(game, 1, formula="1d6 + Dues").verdict == "41"
    with pytest.raises(Refusal, match="A roll needs Dues"):
        game.do("remove_field", field="Dues")


def test_formulas_follow_a_field_that_is_renamed(game):
    game.do(
        "define_field", name="Test", kind="roll", formula="1d6+ghost + Ghost Debt", over="Ghost"
    )
    game.do("change_settings", set={"initiative": "1d20 + Ghost"})
    game.do("define_field", replaces="Ghost", name="Old Shade")
    settings = game.state.settings
    test = settings.field_called("Test")
    assert (test.formula, test.over) == ("1d6+Old Shade + Ghost Debt", "Old Shade")
    assert settings.initiative == "1d20 + Old Shade"
    with pytest.raises(Refusal, match=r"A roll needs Old Shade\. Change Test first"):
        game.do("remove_field", field="Old Shade")
