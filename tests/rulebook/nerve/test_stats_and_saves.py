import pytest

from rulebook.nerve.traits import Outcome
from rulebook.refusal import NotYours, Refusal


def outcome(game):
    return game.event("check_rolled").outcome


@pytest.mark.parametrize(
    ("face", "expected", "conviction"),
    [
        (39, Outcome.SUCCESS, 10),
        (40, Outcome.FAILURE, 9),
        (0, Outcome.CRITICAL_SUCCESS, 12),
        (33, Outcome.CRITICAL_SUCCESS, 12),
        (44, Outcome.CRITICAL_FAILURE, 8),
        (99, Outcome.CRITICAL_FAILURE, 8),
    ],
)
def test_a_stat_check_passes_strictly_under_and_doubles_are_critical(
    game, face, expected, conviction
):
    game.given("Kit", conviction=10)
    game.check("Kit", "speed", face)
    assert (outcome(game), game["Kit"].conviction) == (expected, conviction)


def test_disadvantage_keeps_the_worse_outcome_not_the_higher_number(game):
    game.check("Kit", "speed", 55, 81, disadvantage=1)
    assert (outcome(game), game["Kit"].conviction) == (Outcome.CRITICAL_FAILURE, 18)


def test_advantage_keeps_the_better_outcome_and_then_the_lower_result(game):
    game.check("Kit", "speed", 5, 33, advantage=1)
    assert game.event("check_rolled").roll.total == 33
    game.check("Kit", "speed", 25, 5, advantage=1)
    assert game.event("check_rolled").roll.total == 5


def test_doubles_are_read_on_the_natural_die_whichever_way_it_goes(game):
    game.check("Kit", "speed", 44, boosts=3)
    assert outcome(game) is Outcome.CRITICAL_SUCCESS
    game.check("Kit", "speed", 35, boosts=1)
    assert outcome(game) is Outcome.SUCCESS


def test_a_failed_save_costs_no_stress(game):
    game.check("Kit", "body_save", 70)
    assert (game["Kit"].conviction, game.prompts) == (20, [])


def test_a_critical_failure_on_a_save_is_a_panic_trigger(game):
    game.check("Kit", "body_save", 77)
    assert (game["Kit"].conviction, game.prompts) == (20, [("panic_trigger", "Kit")])


def test_conviction_stays_between_zero_and_its_maximum(game):
    game.given("Kit", conviction=19)
    game.given("Mox", conviction=1)
    game.check("Kit", "speed", 11)
    game.check("Mox", "speed", 88)
    assert (game["Kit"].conviction, game["Mox"].conviction) == (20, 0)


def test_a_trained_skill_adds_five_a_rank_and_passing_with_it_gives_conviction(game):
    game.given("Kit", conviction=10, skills={"stealth": 2})
    game.check("Kit", "speed", 49, skill="stealth")
    assert game["Kit"].conviction == 11
    game.check("Kit", "speed", 12, skill="driving")
    assert game["Kit"].conviction == 11


def test_the_prime_save_gives_conviction_on_top_of_a_critical(game):
    game.given("Kit", conviction=10)
    game.check("Kit", "fear_save", 22)
    assert game["Kit"].conviction == 13


def test_burning_raises_the_score_but_never_past_ninety(game):
    game.check("Kit", "strength", 89, burn=15)
    assert (game.event("check_rolled").target.value, game["Kit"].conviction) == (90, 5)
    assert game.distortions("Kit") == []


def test_failing_while_burning_inflicts_a_distortion_after_the_stress(game):
    game.distort("Kit", "dissonance")
    game.check("Kit", "strength", 50, 5, 2, burn=2)
    assert game["Kit"].conviction == 17
    assert game.distortions("Kit") == ["dissonance", "corruption"]
    assert game.score("Kit", "body_save") == 30


def test_nobody_burns_conviction_that_they_lack(game):
    game.given("Kit", conviction=1)
    with pytest.raises(Refusal, match="has 1 Conviction"):
        game.check("Kit", "speed", burn=2)


def test_a_player_rolls_only_for_their_own_operator(game):
    with pytest.raises(NotYours):
        game.check("Kit", "speed", by="Mox")


def test_an_unasked_roll_is_marked_and_counts(game):
    game.check("Kit", "speed", 60, by="Kit")
    assert (game.event("check_rolled").mark, game["Kit"].conviction) == ("unasked", 19)


def test_a_practice_roll_has_no_consequences(game):
    game.house(unasked_rolls="practice")
    game.panic("Kit", "adrenaline_boost")
    before = game.state
    game.check("Kit", "speed", 88, 99, burn=2, by="Kit")
    game.do("panic_check", 20, operator="Kit", by="Kit")
    assert game.state == before


def test_the_down_cannot_roll(game):
    game.given("Kit", hp=0)
    with pytest.raises(Refusal, match="Kit is Down"):
        game.check("Kit", "speed")


def test_a_core_check_adds_attribute_and_rank_and_meeting_the_tn_succeeds(game):
    game.given("Kit", mind=7, skills={"hacking": 2})
    game.do("skill_check", 6, 5, operator="Kit", skill="hacking", difficulty=14)
    assert game.read_by("Mox").startswith("Success · 14 against TN 14")


def test_a_core_check_with_no_difficulty_shows_its_total(game):
    game.given("Kit", mind=2)
    game.do("skill_check", 6, 5, operator="Kit", skill="tech")
    assert game.read_by("Mox").startswith("Total 9")


def test_a_campaign_can_add_the_whole_attribute(game):
    game.house(attribute_bonus="score")
    game.do("skill_check", 6, 5, operator="Kit", skill="tech")
    assert game.event("skill_rolled").roll.total == 16


@pytest.mark.parametrize(("hp", "tn"), [(10, 14), (9, 15), (4, 17)])
def test_wounds_raise_the_tn_and_leave_the_d100_alone(game, hp, tn):
    game.given("Kit", hp=hp)
    game.do("skill_check", 6, 5, operator="Kit", skill="tech", difficulty=14)
    assert game.event("skill_rolled").target.value == tn
    game.check("Kit", "speed", 39)
    assert outcome(game) is Outcome.SUCCESS


def test_a_background_cybertech_and_a_talent_each_help_their_skill_by_name(game):
    game.given("Kit", background_skills=("hacking",))
    deck = {
        "kind": "cybertech",
        "name": "Deck",
        "slot": "headware",
        "skill": "hacking",
        "boosts": 1,
    }
    game.do("equip", operator="Kit", item=deck)
    knack = {"kind": "talent", "name": "Knack", "wild_die": 6, "skill": "hacking"}
    game.do("equip", operator="Kit", item=knack)
    game.do("skill_check", 1, 2, 3, 4, operator="Kit", skill="hacking")
    roll = game.event("skill_rolled").roll
    assert roll.total == 12
    assert roll.notes == ("Boon from Street Background", "wild d6 from Knack")
    assert list(map(str, roll.modifiers)) == ["+2 Boost from Deck"]
