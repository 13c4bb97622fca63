from random import Random

import pytest

from rulebook.dice.source import Dice
from rulebook.forecast.squad_play import play_sensibly
from rulebook.table import Occasion, Table
from tests.rulebook.scenario import CONTROL, NOW


@pytest.fixture
def game(game):
    game.house(panic_triggers="off")
    game.given("Kit", weapons=("light_pistol", "smg", "frag"))
    game.npc("Guard")
    game.npc("Thug")
    return game


def kits_turn(game):
    table = Table(game.state, Dice(Random(1)), Occasion(CONTROL, NOW, str), override=False)
    table.open_to_all()
    play_sensibly(table, game["Kit"])
    game.state, game.told = table.state, table.told


def test_they_shoot_the_worst_wounded_and_throw_nothing_at_a_friend(game):
    game.given("Thug", hp=12)
    game.fight_on("K.G...MT  ........", 9, 3, 2, 1)
    kits_turn(game)
    attack = game.event("attacked")
    assert (attack.target, attack.weapon) == ("Thug", "smg")


def test_they_take_the_cover_at_hand_or_step_to_some(game):
    game.fight_on("K..+..MGT  .........", 9, 3, 2, 1)
    kits_turn(game)
    assert game.drawn[0].startswith("..K+")
    game.do("adjust_combatant", combatant="Kit", ap=3)
    kits_turn(game)
    assert game.place("Kit").cover


def test_without_medicine_they_fight_on_while_a_squadmate_can_wait(game):
    game.fight_on("KM.....GT  .........", 9, 3, 2, 1)
    game.given("Mox", hp=-2)
    kits_turn(game)
    assert "skill_rolled" not in [told.event.tag for told in game.told]
    assert game["Kit"].last_weapon


@pytest.mark.parametrize(("skills", "hp"), [({"medicine": 1}, -2), ({}, -16)])
def test_first_aid_comes_first_for_a_medic_or_for_the_dying(game, skills, hp):
    game.given("Kit", skills=skills)
    game.fight_on("K...M..GT  .........", 9, 3, 2, 1)
    game.given("Mox", hp=hp)
    kits_turn(game)
    assert game.place("Kit").square.distance(game.place("Mox").square) == 1
    assert game.event("skill_rolled").skill == "medicine"
    assert game.place("Kit").ap == 0


def test_with_nobody_in_reach_they_close_in(game):
    game.fight_on(f"K{'.' * 40}GT  M{'.' * 42}", 9, 3, 2, 1)
    kits_turn(game)
    assert game.place("Kit").square.x == 3 * game.state.settings.move_squares
