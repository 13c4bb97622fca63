import pytest

from rulebook.checks.degrees import Degree


def degree(game):
    return game.event("skill_rolled").degree


@pytest.mark.parametrize(
    ("face", "expected"),
    [
        *[(1, Degree.CALAMITY), (7, Degree.FAILURE), (8, Degree.SUCCESS), (12, Degree.SUCCESS)],
        *[
            (13, Degree.STRONG_SUCCESS),
            (17, Degree.STRONG_SUCCESS),
            (18, Degree.EXCEPTIONAL_SUCCESS),
        ],
    ],
)
def test_a_d20_check_adds_attribute_and_rank_and_has_five_degrees(game, face, expected):
    game.given("Kit", mind=7, skills={"tech": 1})
    game.skill("Kit", face, kind="d20", difficulty=10)
    assert degree(game) is expected


def test_a_natural_one_is_a_calamity_whatever_the_total_and_prompts_control(game):
    game.skill("Kit", 1, kind="d20", boosts=20, difficulty=5)
    assert (degree(game), game.prompts) == (Degree.CALAMITY, [("calamity", "Kit")])
    assert "twist" in game.questions[0].text(game.state)
    game.answer("calamity", "The lift stops between floors.")
    assert "The lift stops" in game.read_by("Mox")


def test_an_npc_has_calamities_too_and_the_prompt_goes_with_the_scene(game):
    game.npc("Guard")
    game.skill("Guard", 1, kind="d20")
    assert game.prompts == [("calamity", "Guard")]
    game.do("end_scene")
    assert game.prompts == []


@pytest.mark.parametrize(
    ("rule", "faces", "calamity"),
    [("highest", (1, 15), False), ("highest", (1, 1), True), ("kept", (1, 15), True)],
)
def test_with_disadvantage_every_d20_must_be_one_unless_the_kept_die_decides(
    game, rule, faces, calamity
):
    game.house(calamity_on=rule)
    game.skill("Kit", *faces, kind="d20", disadvantage=1)
    assert (game.event("skill_rolled").roll.total, degree(game) is Degree.CALAMITY) == (1, calamity)


def test_a_core_check_has_no_calamity(game):
    game.skill("Kit", 1, 1, difficulty=14)
    assert (degree(game), game.prompts) == (Degree.FAILURE, [])


def test_subversion_feeds_on_an_allys_calamity(game):
    game.distort("Mox", "subversion")
    game.given("Mox", conviction=5)
    game.skill("Kit", 1, kind="d20")
    assert game["Mox"].conviction == 7
