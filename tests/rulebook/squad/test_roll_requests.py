import pytest

from rulebook.refusal import NotYours, Refusal
from rulebook.state import Prompt


def ask_kit(game, *dice, **fields):
    game.do("request_roll", *dice, operators=["Kit"], **fields)


def test_the_whole_squad_is_asked_and_each_answers_alone(game):
    game.do("request_roll", score="fear_save", stake="You scream", stake_stress=2, stake_damage=1)
    assert game.read_by("Mox") == "Kit, Mox · Fear Save. At stake: You scream, 2 Stress, 1 damage."
    game.answer("requested_roll", "roll", 80, by="Kit")
    assert (game["Kit"].conviction, game["Kit"].hp, game.prompts) == (
        18,
        19,
        [("requested_roll", "Mox")],
    )
    game.answer("requested_roll", "roll", 10, by="Mox")
    assert (game["Mox"].conviction, game["Mox"].hp) == (20, 20)


def test_a_tap_on_the_sheet_answers_the_request_and_counts_even_in_practice(game):
    game.house(unasked_rolls="practice")
    ask_kit(game, score="speed", bothers=1)
    game.check("Kit", "strength", 90, by="Kit")
    game.check("Kit", "speed", 39, by="Kit")
    assert (game["Kit"].conviction, game.event("check_rolled").mark, game.prompts) == (19, "", [])
    assert game.timers == []


def test_a_player_builds_on_a_request_but_cannot_change_its_terms(game):
    ask_kit(game, skill="tech", kind="d20", difficulty=15, banes=1)
    game.skill("Kit", 10, 2, boons=2, difficulty=2, kind="core", by="Kit")
    assert "Failure · 12 against DC 15" in game.read_by("Kit")


def test_a_hidden_difficulty_is_told_to_control_alone(game):
    ask_kit(game, skill="tech", difficulty=137, hidden=True)
    assert "137" not in game.read_by("Kit") + game.questions[0].text(game.state)
    game.answer("requested_roll", "roll", 6, 5, by="Kit")
    assert (game.read_by("Kit"), "137" in game.read_by("Control")) == (
        "Failure · with 11 · entered by hand",
        True,
    )


def test_unanswered_it_is_rolled_plain(game):
    ask_kit(game, score="speed")
    game.fire_timer(60)
    assert game["Kit"].conviction == 19


def test_control_can_roll_for_them_and_one_held_roll_holds_no_other(game):
    game.given("Kit", prophecy_dice=1)
    game.do("request_roll", 45, 90, score="speed", roll_now=True)
    assert (game["Kit"].conviction, game["Mox"].conviction) == (20, 19)


def test_a_request_goes_when_withdrawn_or_when_it_cannot_be_rolled(game):
    game.do("request_roll", score="speed")
    game.do("withdraw_request", prompt=game.state.all(Prompt)[0].id)
    game.do("damage", operator="Mox", amount=20)
    assert (game.prompts, game.timers) == ([], [])


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "Name a score or a Skill"),
        ({"score": "speed", "difficulty": 9}, "its own score"),
        ({"skill": "tech", "stake": "Alarm"}, "Give the TN"),
    ],
)
def test_a_request_that_cannot_be_decided_is_refused(game, fields, reason):
    with pytest.raises(Refusal, match=reason):
        ask_kit(game, **fields)


@pytest.mark.parametrize(
    ("visibility", "readers"),
    [
        ("public", ["Kit", "Mox", "Control"]),
        ("control", ["Kit", "Control"]),
        ("secret", ["Control"]),
    ],
)
def test_a_roll_and_its_consequences_are_told_to_those_who_may_see_it(game, visibility, readers):
    game.check("Kit", "speed", 90, visibility=visibility)
    assert [each for each in ("Kit", "Mox", "Control") if game.read_by(each)] == readers


def test_a_private_roll_stays_private_across_a_prompt_and_asks_no_outsider(game):
    game.given("Kit", prophecy_dice=1)
    game.given("Mox", prophecy_dice=1)
    game.check("Kit", "speed", 45, visibility="control", by="Kit")
    game.answer("prophecy", 0, by="Kit")
    assert (game.read_by("Mox"), game.prompts, game["Kit"].conviction) == ("", [], 19)


@pytest.mark.parametrize(
    "fields", [{"visibility": "secret"}, {"hidden": True}, {"inflicts": "Boon+"}]
)
def test_some_terms_are_for_control_to_set(game, fields):
    with pytest.raises(NotYours):
        game.skill("Kit", difficulty=2, by="Kit", **fields)


HIDDEN_STAKE = {"stake": "It sees you", "stake_stress": 2, "stake_hidden": True}


def test_a_request_with_a_hidden_stake_reads_as_one_with_none(game):
    ask_kit(game, score="fear_save", **HIDDEN_STAKE)
    assert game.read_by("Kit") == "Kit · Fear Save."
    assert game.questions[0].text(game.state) == "Kit: Fear Save."
    assert "Hidden stake: It sees you, 2 Stress." in game.read_by("Control")


@pytest.mark.parametrize(("face", "conviction"), [(80, 18), (10, 20)])
@pytest.mark.parametrize("how", ["prompt", "sheet", "deadline"])
def test_a_hidden_stake_is_told_with_the_roll_however_it_is_made(game, how, face, conviction):
    ask_kit(game, score="fear_save", **HIDDEN_STAKE)
    if how == "prompt":
        game.answer("requested_roll", "roll", face, by="Kit")
    elif how == "sheet":
        game.check("Kit", "fear_save", face, by="Kit")
    else:
        game.fire_timer(face)
    assert "At stake · It sees you, 2 Stress." in game.read_by("Mox")
    assert game["Kit"].conviction == conviction


def test_a_hidden_stake_goes_no_further_than_its_roll(game):
    ask_kit(game, score="fear_save", visibility="control", **HIDDEN_STAKE)
    game.answer("requested_roll", "roll", 10, by="Kit")
    assert "It sees you" in game.read_by("Kit")
    assert game.read_by("Mox") == ""


def test_a_hidden_stake_is_told_once_when_control_rolls_now(game):
    ask_kit(game, 10, score="fear_save", roll_now=True, **HIDDEN_STAKE)
    assert game.read_by("Kit").count("It sees you") == 1


def test_a_withdrawn_request_never_tells_its_hidden_stake(game):
    ask_kit(game, score="fear_save", **HIDDEN_STAKE)
    game.do("withdraw_request", prompt=game.state.all(Prompt)[0].id)
    assert "It sees you" not in game.read_by("Kit")


@pytest.mark.parametrize("face", [10, 80])
def test_one_roll_does_not_tell_a_hidden_stake_to_those_who_have_yet_to_roll(game, face):
    game.do("request_roll", score="fear_save", **HIDDEN_STAKE)
    game.answer("requested_roll", "roll", face, by="Kit")
    assert "It sees you" in game.read_by("Kit")
    assert "It sees you" not in game.read_by("Mox")
    game.answer("requested_roll", "roll", face, by="Mox")
    assert "It sees you" in game.read_by("Mox")
    assert "It sees you" in game.read_by("Kit")
