"""A consequence keeps the audience of its cause."""

import pytest

from rulebook.pace.waits import waits
from rulebook.state import Prompt

CRITICAL_FAILURE = 88


def fail_a_save(game, *dice, visibility="secret"):
    game.check("Kit", "body_save", CRITICAL_FAILURE, *dice, visibility=visibility)


def readers(game):
    return {name for name in ("Control", "Kit", "Mox") if game.read_by(name)}


@pytest.mark.parametrize(
    ("visibility", "expected"),
    [
        ("secret", {"Control"}),
        ("control", {"Control", "Kit"}),
        ("public", {"Control", "Kit", "Mox"}),
    ],
)
@pytest.mark.parametrize("face", [2, 7, 16], ids=["holds", "a private row", "an open row"])
def test_an_offered_panic_check_is_for_those_who_saw_the_save(game, visibility, expected, face):
    game.given("Kit", conviction=5)
    fail_a_save(game, visibility=visibility)
    game.answer("panic_trigger", "roll", face)
    assert readers(game) == expected


def test_a_private_row_that_is_rolled_at_once_does_not_tell_its_player_of_a_secret_save(game):
    game.house(panic_triggers="auto")
    game.given("Kit", conviction=5)
    fail_a_save(game, 7)
    assert (game.effects("Kit"), readers(game)) == (["crushing_doubt"], {"Control"})


def test_a_private_effect_does_not_tell_its_player_of_a_secret_roll(game):
    game.given("Kit", conviction=5)
    game.panic("Kit", "crushing_doubt")
    game.check("Kit", "speed", 11, visibility="secret")
    assert "gains no Conviction" in game.read_by("Control")
    assert readers(game) == {"Control"}


def test_a_squadmate_on_the_edge_does_not_learn_of_a_private_save(game):
    game.panic("Mox", "on_the_edge")
    game.check("Kit", "fear_save", 80, 3, visibility="control", by="Kit")
    assert readers(game) == {"Control", "Kit"}
    assert "On the Edge" not in game.read_by("Kit")


def test_secrecy_lasts_through_one_prompt_after_another(game):
    game.given("Kit", conviction=1)
    fail_a_save(game)
    game.answer("panic_trigger", "roll", 2, 10)
    assert (game["Kit"].dead, readers(game)) == (True, {"Control"})
    game.answer("panic_trigger", "roll", 3)
    assert readers(game) == {"Control"}


def test_a_player_reads_their_own_choice_for_a_secret_distortion(game):
    game.given("Kit", skills={"tech": 2})
    game.check("Kit", "speed", 80, 8, burn=1, visibility="secret")
    game.answer("alteration", "tech", by="Kit")
    assert readers(game) == {"Control", "Kit"}
    game.answer("alteration_skill", "stealth", by="Kit")
    assert readers(game) == {"Control", "Kit"}


@pytest.mark.parametrize(
    ("visibility", "expected"), [("secret", {"Control"}), ("control", {"Control", "Kit"})]
)
def test_a_calamity_is_narrated_to_those_who_saw_the_roll(game, visibility, expected):
    game.skill("Kit", 1, kind="d20", visibility=visibility)
    game.answer("calamity", "The alarm trips")
    assert readers(game) == expected


def test_a_hidden_npcs_calamity_stays_secret_once_it_is_revealed(game):
    game.npc("Sniper", hidden=True)
    game.skill("Sniper", 1, kind="d20")
    game.do("hide_npc", npc="Sniper", hidden=False)
    game.answer("calamity", "Its scope cracks")
    assert readers(game) == {"Control"}


def test_the_stacks_from_a_hidden_npcs_secret_roll_are_not_told(game):
    game.npc("Sniper", hidden=True)
    game.skill("Sniper", 9, 8, difficulty=5, inflicts="Bane+", target="Kit", visibility="secret")
    assert (len(game["Kit"].stacks), readers(game)) == (1, {"Control"})


def test_a_panic_that_nobody_saw_is_not_one_of_several(game):
    game.add("Juno")
    game.house(panic_triggers="auto")
    game.given("Kit", conviction=5)
    fail_a_save(game, 18)
    game.house(panic_triggers="ask")
    game.panic("Mox", "grit")
    assert game.prompts == []


@pytest.mark.parametrize("panic_triggers", ["ask", "auto"])
def test_a_panic_check_from_trust_no_ones_save_does_not_give_the_save_away(game, panic_triggers):
    game.house(panic_triggers=panic_triggers)
    game.panic("Kit", "trust_no_one")
    if panic_triggers == "ask":
        game.do("appear", CRITICAL_FAILURE, joins=True)
        game.answer("panic_trigger", "roll", 3)
    else:
        game.do("appear", CRITICAL_FAILURE, 3, joins=True)
    assert "A Critical Failure on a Fear Save forces a Panic Check." in game.read_by("Kit")
    assert "Kit holds" in game.read_by("Mox")
    assert "Save" not in game.read_by("Mox")


@pytest.mark.parametrize("visibility", ["secret", "control"])
def test_the_post_with_a_request_across_scenes_keeps_its_audience(game, visibility):
    game.add("Juno")
    game.do("start_scene", operators=["Mox"])
    asking = {"operators": ["Kit", "Mox"], "score": "speed", "roll_now": True, "says": "A tripwire"}
    game.do("request_roll", 10, 10, visibility=visibility, **asking)
    told = {name for name in ("Kit", "Mox", "Juno") if "tripwire" in game.read_by(name)}
    assert told == ({"Kit", "Mox"} if visibility == "control" else set())


def test_a_newcomer_to_a_closed_scene_does_not_read_an_earlier_cause(game):
    game.do("start_scene", operators=["Kit"], cast_only=True)
    fail_a_save(game, visibility="public")
    game.do("move_operator", operator="Mox", scene=game["Kit"].scene)
    game.answer("panic_trigger", "roll", 3)
    assert readers(game) == {"Control", "Kit"}


def test_stable_or_dead_is_told_where_they_are_now(game):
    game.do("start_scene", operators=["Kit"], cast_only=True)
    closed = game["Kit"].scene
    game.do("start_encounter", 5, scene=closed)
    game.do("damage", operator="Kit", amount=20)
    game.do("end_scene", scene=closed)
    game.answer("stable_or_dead", "dead")
    assert "Kit is dead" in game.read_by("Mox")


def test_players_do_not_know_of_an_offer_that_waits_on_control(game):
    fail_a_save(game, visibility="public")
    assert [wait.room for wait, _ in waits(game.state)] == [{"control"}]


def test_a_stored_prompt_with_no_audience_is_answered_for_its_scene(game):
    fail_a_save(game, visibility="public")
    game.given(game.state.all(Prompt)[0].id, room=())
    game.answer("panic_trigger", "roll", 3)
    assert readers(game) == {"Control", "Kit", "Mox"}
