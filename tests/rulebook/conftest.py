import pytest

from tests.rulebook.scenario import Scenario


@pytest.fixture
def game():
    """Kit and Mox, both plain, in the first Scene of a Mission."""
    game = Scenario("Kit", "Mox")
    game.do("start_mission", name="Cold Storage")
    return game
