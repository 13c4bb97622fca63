import pytest

from rulebook.checks.degrees import Degree
from rulebook.refusal import NotYours, Refusal
from rulebook.state import Prompt


def bluff(game, *dice, **fields):
    game.skill(
        "Kit", *dice, skill="deception", kind="social", by="Kit", **{"difficulty": 10, **fields}
    )


@pytest.mark.parametrize(
    ("face", "claim", "expected"),
    [
        (7, 7, Degree.SUCCESS),
        (12, 12, Degree.STRONG_SUCCESS),
        (15, 15, Degree.EXCEPTIONAL_SUCCESS),
        (20, 20, Degree.EXCEPTIONAL_SUCCESS),
        (1, 1, Degree.FAILURE),
        (7, 15, Degree.CALAMITY),
        (19, 12, Degree.CALAMITY),
    ],
)
def test_a_called_truth_is_a_degree_better_and_a_called_lie_a_calamity(game, face, claim, expected):
    bluff(game, face)
    game.answer("social_claim", claim, by="Kit")
    game.answer("social_call", "call")
    assert game.event("called").degree is expected
    assert f"rolled {face}" in game.read_by("Mox")
    assert game.prompts == [("calamity", "Kit")] * (expected is Degree.CALAMITY)


def test_an_accepted_claim_stands_and_nothing_reacts_to_the_sealed_one(game):
    game.distort("Mox", "subversion")
    game.given("Mox", conviction=5)
    bluff(game, 1)
    game.answer("social_claim", 16, by="Kit")
    game.answer("social_call", "accept")
    assert game.read_by("Control").startswith("Strong success")
    assert (game.prompts, game["Mox"].conviction, bool(game.final)) == ([], 5, True)


def test_only_the_roller_reads_the_roll_or_makes_the_claim(game):
    bluff(game, 17)
    assert ["17" in game.read_by(each) for each in ("Kit", "Mox", "Control")] == [
        True,
        False,
        False,
    ]
    (prompt,) = game.state.all(Prompt)
    for fields in ({"choice": 5}, {"by_default": True}, {"choice": 5, "override": True}):
        with pytest.raises(NotYours):
            game.do("answer", prompt=prompt.id, **fields)


@pytest.mark.parametrize(
    ("claim", "allowed"), [(3, False), (4, True), (26, True), (27, False), ("lots", False)]
)
def test_a_claim_is_any_total_that_the_check_could_have_made(game, claim, allowed):
    bluff(game, 9, 2, boons=1, boosts=1)
    if allowed:
        game.answer("social_claim", claim, by="Kit")
        assert game.prompts == [("social_call", "Kit")]
    else:
        with pytest.raises(Refusal, match="from 4 to 26"):
            game.answer("social_claim", claim, by="Kit")


def test_the_defaults_are_the_truth_and_accept(game):
    bluff(game, 13)
    game.fire_timer()
    assert "claims 13" in game.read_by("Control")
    game.fire_timer()
    assert "Control accepts 13" in game.read_by("Mox")


def test_ending_the_scene_does_not_force_the_truth_out(game):
    bluff(game, 17)
    game.do("end_scene")
    assert ("17" in game.read_by("Control"), game.prompts, game.timers) == (False, [], [])


def test_a_requested_bluff_pays_its_stake_by_the_outcome_that_stands(game):
    game.do(
        "request_roll",
        operators=["Kit"],
        skill="deception",
        kind="social",
        difficulty=10,
        stake_stress=2,
    )
    game.answer("requested_roll", "roll", 3, by="Kit")
    game.answer("social_claim", 14, by="Kit")
    assert game["Kit"].conviction == 20
    game.answer("social_call", "call")
    assert game["Kit"].conviction == 18


def test_rolled_by_anyone_but_its_player_it_is_an_open_d20_check(game):
    game.skill("Kit", 12, kind="social", difficulty=10)
    assert (game.event("skill_rolled").degree, game.prompts) == (Degree.SUCCESS, [])


@pytest.mark.parametrize("choice", ["accept", "call"])
@pytest.mark.parametrize(("setting", "mark"), [("count", "unasked"), ("practice", "practice")])
def test_each_step_of_a_bluff_that_nobody_asked_for_is_marked(game, setting, mark, choice):
    game.house(unasked_rolls=setting)
    bluff(game, 7)
    assert game.event("sealed").line().mark == mark
    assert mark in game.read_by("Mox")
    game.answer("social_claim", 7, by="Kit")
    assert mark in game.read_by("Mox")
    game.answer("social_call", choice)
    assert mark in game.read_by("Mox")


def test_a_lie_in_practice_fails_and_is_no_calamity(game):
    game.house(unasked_rolls="practice")
    bluff(game, 7)
    game.answer("social_claim", 15, by="Kit")
    assert "Calamity" not in game.questions[0].text(game.state)
    game.answer("social_call", "call")
    assert (
        game.read_by("Mox") == "Failure · claimed 15, rolled 7: a lie · practice · entered by hand"
    )
    assert game.prompts == []


def test_a_bluff_that_was_asked_for_counts_and_has_no_mark(game):
    game.house(unasked_rolls="practice")
    game.do("request_roll", operators=["Kit"], skill="deception", kind="social", difficulty=10)
    bluff(game, 7)
    game.answer("social_claim", 15, by="Kit")
    game.answer("social_call", "call")
    assert game.read_by("Mox") == "Calamity · claimed 15, rolled 7: a lie · entered by hand"


def test_an_open_natural_one_in_practice_is_no_calamity_either(game):
    game.house(unasked_rolls="practice")
    odds = game.odds("skill_check", operator="Kit", skill="tech", kind="d20", by="Kit")
    game.skill("Kit", 1, kind="d20", difficulty=10, by="Kit")
    assert game.read_by("Mox") == "Failure · 1 against DC 10 · practice · entered by hand"
    assert "calamity" not in odds.chances
