"""A latecomer acts in this round only if the round has not come past their place."""

import pytest


@pytest.fixture
def game(game):
    """9, 8, 5 and 4 have acted, and Mox is acting on a reroll of 10. A Sniper on 1 is to come."""
    for handle in ("Guard", "Brute", "Drone", "Sniper"):
        game.npc(handle)
    game.do("start_encounter", 9, 2, 8, 5, 4, 1)
    for _ in range(3):
        game.end_turn()
    game.do("reroll_initiative", 10, combatant="Mox", by="Mox")
    game.end_turn()
    assert game.encounter.active == "Mox"
    return game


def who_follows_when_one_arrives_on(game, initiative):
    game.do("add_npc", initiative, name="Latecomer")
    game.end_turn()
    return game[game.encounter.active].handle


@pytest.mark.parametrize(
    ("initiative", "follows"), [(7, "Sniper"), (5, "Sniper"), (4, "Latecomer"), (3, "Latecomer")]
)
def test_a_reroll_does_not_bring_back_the_places_that_have_passed(game, initiative, follows):
    assert who_follows_when_one_arrives_on(game, initiative) == follows


def test_a_place_stays_passed_when_those_who_acted_have_left(game):
    for handle in ("Brute", "Drone"):
        game.do("leave_encounter", combatant=handle)
    assert who_follows_when_one_arrives_on(game, 7) == "Sniper"


def test_a_fight_that_was_stored_without_its_lowest_place_goes_by_who_has_acted(game):
    game.given(game.encounter.id, reached=None)
    assert who_follows_when_one_arrives_on(game, 7) == "Sniper"


def test_each_round_starts_again_from_the_top(game):
    game.do("damage", operator="Drone", amount=40)
    game.end_turn()
    game.end_turn(9, 2, 3, 3, 1)
    assert who_follows_when_one_arrives_on(game, 7) == "Latecomer"
