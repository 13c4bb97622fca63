import pytest


@pytest.fixture
def fight(game):
    """Kit, then Mox, then a Guard."""
    game.npc("Guard")
    game.do("start_encounter", 9, 6, 3)
    return game
