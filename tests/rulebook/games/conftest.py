import pytest

from tests.rulebook.scenario import Scenario


@pytest.fixture
def playing():
    """Kit and Mox, both plain, in the first Scene of a Mission of that game."""

    def playing(name, **settings):
        game = Scenario("Kit", "Mox")
        game.do("change_settings", set={"game": name, **settings})
        game.do("start_mission", name="Cold Storage")
        return game

    return playing
