"""A command that is written without a thought for secrets still keeps them."""

from random import Random

import pytest

from rulebook.dice.rolls import Attempt, Roll
from rulebook.dice.source import Dice
from rulebook.events import Event, Fact, Line
from rulebook.refs import Ref
from rulebook.seat import EVERYONE
from rulebook.secrecy import witnesses
from rulebook.table import NoAudience, Occasion, Table
from tests.rulebook.scenario import CONTROL, NOW


class Glanced(Fact, tag="test_glanced"):
    who: Ref
    at: tuple[Ref, ...] = ()

    def line(self):
        return Line(text="glances")


class Weighed(Event, tag="test_weighed"):
    subject: str
    weight: int | Roll

    def line(self):
        return Line(text="is weighed")


@pytest.fixture
def game(game):
    game.npc("Sniper", hidden=True)
    game.npc("Guard")
    return game


def readers(game, careless):
    table = Table(game.state, Dice(Random()), Occasion(CONTROL, NOW, str), override=False)
    careless(table)
    game.told = table.told
    return {name for name in ("Control", "Kit", "Mox") if game.read_by(name)}


def told_to_all(event):
    return lambda table: table.tell(event, to=EVERYONE)


def test_telling_without_an_audience_raises(game):
    with pytest.raises(NoAudience):
        readers(game, lambda table: table.announce("sighting", "Something moves."))


def test_words_that_name_a_hidden_npc_reach_only_control(game):
    def careless(table):
        table.set_in(game["Sniper"].scene)
        table.announce("sighting", f"{game['Sniper'].handle} takes aim.")

    assert readers(game, careless) == {"Control"}


def test_a_fact_that_names_a_hidden_npc_anywhere_reaches_only_control(game):
    kit, guard, sniper = (game[name].ref for name in ("Kit", "Guard", "Sniper"))
    assert readers(game, told_to_all(Glanced(who=kit, at=(guard,)))) == {"Control", "Kit", "Mox"}
    assert readers(game, told_to_all(Glanced(who=kit, at=(guard, sniper)))) == {"Control"}


def test_a_hidden_npc_stays_a_secret_as_it_leaves_play(game):
    def careless(table):
        table.remove(game["Sniper"])
        table.tell(Glanced(who=game["Sniper"].ref), to=EVERYONE)

    assert readers(game, careless) == {"Control"}


@pytest.mark.parametrize("weight", [90, Roll("", (Attempt((), 90),))])
def test_a_number_about_an_npc_is_controls_until_its_numbers_are_shown(game, weight):
    careless = told_to_all(Weighed(subject="Guard", weight=weight))
    assert readers(game, careless) == {"Control"}
    game.do("show_npc", npc="Guard")
    assert readers(game, careless) == {"Control", "Kit", "Mox"}


def test_an_npc_in_a_cast_only_scene_is_named_only_to_that_cast(game):
    game.do("start_scene", operators=["Kit"], cast_only=True)
    game.given("Guard", scene=game["Kit"].scene)
    assert witnesses(game.state, game["Guard"]) == {"control", "Kit"}
    assert readers(game, told_to_all(Glanced(who=game["Guard"].ref))) == {"Control", "Kit"}


def test_a_post_is_its_writers_to_word(game):
    game.do("post", text="Sniper")
    assert game.read_by("Kit") == "Sniper"
